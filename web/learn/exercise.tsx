import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";
import { readAssignment } from "../../harness/grading/assignment.ts";
import type { MachineBlock } from "../../harness/lessons/lesson.ts";
import { markExercise } from "../../harness/lessons/marking.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import type { Job } from "../../harness/program/job.ts";
import { backendOf } from "../../harness/program/machines.ts";
import type { ScenarioResult } from "../../harness/scenario/results.ts";
import { Cancelled } from "../../harness/slices.ts";
import type { Spec, SpecHost } from "../../harness/spec/spec.ts";
import { buildInBackground } from "../machine/builder.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { addOpened } from "../programs/bench.ts";
import { openEntry } from "../programs/entry.ts";
import { linkTo } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import { Markdown } from "./markdown.tsx";

interface ExerciseProps {
  spec: Spec;
  /** The spec's job with the student's source, which is `text`. */
  job: Job;
  text: string;
  exercise: NonNullable<MachineBlock["exercise"]>;
  host: SpecHost;
  /** What the student wrote for earlier editions of it. */
  earlierCode: readonly string[];
  onPassed(): void;
}

const UNCHECKED = { path: "M5 8h6" };

/** Of one text: it is not shown once that has been edited. */
interface Marks {
  text: string;
  results?: readonly ScenarioResult[];
  error?: string;
}

/** An exercise's checks, with its hint and its solution. */
export function ExerciseCard({
  spec,
  job,
  text,
  exercise: { hint, solution, explore },
  host,
  earlierCode,
  onPassed,
}: ExerciseProps): JSX.Element {
  const [latest, setMarks] = useState<Marks>();
  const checking = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => checking.current?.abort(), []);
  const marks = latest?.text === text ? latest : undefined;

  const check = async (): Promise<void> => {
    checking.current?.abort();
    checking.current = new AbortController();
    const { signal } = checking.current;
    setMarks({ text });
    try {
      await buildInBackground(job, signal);
      const results = await markExercise({ ...spec, job }, text, host, signal);
      setMarks({ text, results });
      if (results.every(({ passed }) => passed)) onPassed();
    } catch (error) {
      if (!(error instanceof Cancelled)) setMarks({ text, error: messageOf(error) });
    }
  };

  const { scenarios } = spec;
  const passes = marks?.results?.filter(({ passed }) => passed).length;
  const verdict = (): string => {
    if (marks?.error) return "Your program has errors, so it cannot be checked.";
    if (passes === undefined) return marks ? "Checking…" : "";
    return passes === scenarios.length ? "Solved." : `${passes} of ${scenarios.length} pass.`;
  };
  return (
    <div class="exercise panel rows">
      <div class="toolbar">
        <Button shape="tick" label="Check" class="primary" onClick={check} />
        {explore && <Button label="Explore it" onClick={() => openInExplore(spec, text, host)} />}
        <strong role="status" class={passes === scenarios.length ? "good" : undefined}>
          {verdict()}
        </strong>
      </div>
      <ul>
        {scenarios.map(({ name }, index) => {
          const result = marks?.results?.[index];
          return (
            <li key={name} class={result && (result.passed ? "good" : "bad")}>
              <Icon shape={!result ? UNCHECKED : result.passed ? "tick" : "close"} />
              <span>
                {name}
                {result?.failure?.mismatches.map(({ message }) => (
                  <small key={message}>
                    <Prose text={message} />
                  </small>
                ))}
              </span>
            </li>
          );
        })}
      </ul>
      {hint && (
        <details>
          <summary>Hint</summary>
          <Markdown text={hint} inline />
        </details>
      )}
      <FoldedCode title="One solution" code={solution} />
      {earlierCode.map((code, index) => (
        <FoldedCode key={index} title="This exercise has changed. Your code for the earlier one" code={code} />
      ))}
    </div>
  );
}

/** The exercise's spec and the files that it reads, with the student's source as its program. */
async function openInExplore({ path, job }: Spec, text: string, host: SpecHost): Promise<void> {
  const read = [...readAssignment(path, host).assignment.contents];
  const files = new Map(read.flatMap(([name, content]) => (content === undefined ? [] : [[name, content] as const])));
  const source = isSpecPath(job.path) ? `${path}${backendOf(job.machine).extensions[0]}` : undefined;
  files.set(source ?? job.path, text);
  const entry = await loadInBackground(() => openEntry({ path, files, overrides: { program: source } }));
  addOpened(entry, false);
  location.hash = linkTo("explore", { entry: entry.id });
}

function FoldedCode({ title, code }: { title: string; code: string }): JSX.Element {
  return (
    <details>
      <summary>{title}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <pre tabIndex={0}>{code}</pre>
    </details>
  );
}
