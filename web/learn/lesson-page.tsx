import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { baseName } from "../../cores/support/files.ts";
import { UsageError } from "../../harness/errors.ts";
import type { Lesson, Part } from "../../harness/lessons/lesson.ts";
import { ExerciseCard } from "./exercise.tsx";
import { LessonMachine } from "./lesson-machine.tsx";
import { type Listing, openLesson } from "./library.ts";
import { Markdown } from "./markdown.tsx";
import { PredictionCard } from "./prediction.tsx";
import { answerTo, StudiedProgram } from "./studied-program.ts";

interface LessonProps {
  listing: Listing;
  onPassed(): void;
}

export function LessonPage({ listing, onPassed }: LessonProps): JSX.Element {
  const lesson = useMemo(() => {
    try {
      return openLesson(listing);
    } catch (error) {
      if (error instanceof UsageError) return error;
      throw error;
    }
  }, [listing]);
  if (lesson instanceof UsageError) return <pre class="problem">{lesson.message}</pre>;
  return (
    <article>
      {lesson.parts.map((part, index) => (
        <LessonPart key={part} lesson={lesson} part={part} index={index} listing={listing} onPassed={onPassed} />
      ))}
    </article>
  );
}

/** In one column the machine stands where the lesson has it; in two, beside all of the text. */
function LessonPart({
  lesson,
  part,
  index,
  listing,
  onPassed,
}: LessonProps & { lesson: Lesson; part: Part; index: number }): JSX.Element {
  const { blocks, machine } = part;
  const program = useMemo(() => {
    if (!machine) return undefined;
    const { spec, view, exercise } = machine;
    return new StudiedProgram(
      answerTo(spec.job, exercise && `${listing.name}/${baseName(spec.path)}`),
      spec.controls,
      view,
    );
  }, [machine]);
  const texts = (some: Part["blocks"]): (JSX.Element | false)[] =>
    some.map((block) =>
      block.kind === "prose" ? (
        <Markdown key={block} text={block.markdown} />
      ) : (
        block.kind === "predict" && <PredictionCard key={block} prediction={block} />
      ),
    );
  const split = machine ? blocks.indexOf(machine) : blocks.length;
  return (
    <div class="lesson-part">
      <div class="reading">
        {index === 0 && <h2>{lesson.title}</h2>}
        {texts(blocks.slice(0, split))}
      </div>
      {program && (
        <LessonMachine
          program={program}
          label={machine?.exercise ? `Exercise, part ${index + 1}` : `Machine, part ${index + 1}`}
        />
      )}
      <div class="reading">
        {program && machine?.exercise && (
          <ExerciseCard
            spec={machine.spec}
            text={program.text.value ?? ""}
            exercise={machine.exercise}
            host={lesson.host}
            onPassed={onPassed}
          />
        )}
        {texts(blocks.slice(split))}
      </div>
    </div>
  );
}
