import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Lesson, Part } from "../../harness/lessons/lesson.ts";
import { useWork } from "../ui/use-work.ts";
import { ExerciseCard } from "./exercise.tsx";
import { LessonMachine } from "./lesson-machine.tsx";
import { type Listing, openLesson } from "./library.ts";
import { Markdown } from "./markdown.tsx";
import { PredictionCard } from "./prediction.tsx";
import { Progress } from "./progress.ts";
import { answerTo, StudiedProgram } from "./studied-program.ts";

interface PartProps {
  lesson: Lesson;
  part: Part;
  index: number;
  progress: Progress;
}

export function LessonPage({ listing }: { listing: Listing }): JSX.Element {
  const { value: opened, error } = useWork(async () => {
    const lesson = await openLesson(listing);
    return { lesson, progress: new Progress(listing.name, lesson) };
  }, listing);
  if (error) return <pre class="problem">{error}</pre>;
  return (
    <article>
      {!opened && listing.added && <p class="quiet">Opening {listing.title}…</p>}
      {opened?.lesson.parts.map((part, index) => (
        <LessonPart key={part} {...opened} part={part} index={index} />
      ))}
    </article>
  );
}

/** In one column the machine stands where the lesson has it; in two, beside all of the text. */
function LessonPart({ lesson, part, index, progress }: PartProps): JSX.Element {
  const { blocks, machine } = part;
  const program = useMemo(() => {
    if (!machine) return undefined;
    const { spec, view } = machine;
    return new StudiedProgram(answerTo(spec.job, progress.keyOf(machine)), spec.controls, view);
  }, [machine]);
  const texts = (some: Part["blocks"]): (JSX.Element | false)[] =>
    some.map((block) =>
      block.kind === "prose" ? (
        <Markdown key={block} text={block.markdown} />
      ) : (
        block.kind === "predict" && <PredictionCard key={block} prediction={block} progress={progress} />
      ),
    );
  const split = machine ? blocks.indexOf(machine) : blocks.length;
  return (
    <div class="lesson-part rows">
      <div class="reading rows">
        {index === 0 && <h2>{lesson.title}</h2>}
        {texts(blocks.slice(0, split))}
      </div>
      {program && (
        <LessonMachine
          program={program}
          label={machine?.exercise ? `Exercise, part ${index + 1}` : `Machine, part ${index + 1}`}
        />
      )}
      <div class="reading rows">
        {program && machine?.exercise && (
          <ExerciseCard
            spec={machine.spec}
            job={program.typing.typed.value}
            text={program.text.value ?? ""}
            exercise={machine.exercise}
            host={lesson.host}
            earlierCode={progress.earlierCode(machine)}
            onPassed={() => progress.solve(machine)}
          />
        )}
        {texts(blocks.slice(split))}
      </div>
    </div>
  );
}
