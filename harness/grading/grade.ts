import { baseName } from "../../cores/files.ts";
import { encodePng } from "../picture.ts";
import { explainFailure, printable } from "../scenario/explain.ts";
import { type Failure, type ScenarioResult, type Score, scoreOf } from "../scenario/results.ts";
import type { Spec } from "../spec/spec.ts";

export interface GradedScenario extends Score {
  name: string;
  task: string;
  passed: boolean;
  /** What went wrong in a line, and then the evidence. */
  explanation?: string;
  /** A PNG, for the first failure of each task. */
  screenshot?: Uint8Array;
}

export interface Grade extends Score {
  student: string;
  /** The course system's number for the student. */
  id?: string;
  /** The file that was graded, inside the submission. */
  file?: string;
  /** Why nothing could be run. */
  error?: string;
  note?: string;
  tasks: (Score & { name: string })[];
  scenarios: GradedScenario[];
}

const MESSAGE_CHARACTERS = 6000;

/** Without `results`, every scenario counts as failed. In a spec with no points, each scenario is worth one. */
export function gradeOf(
  spec: Spec,
  {
    results,
    error,
    ...who
  }: Pick<Grade, "student" | "id" | "note" | "file" | "error"> & { results?: readonly ScenarioResult[] },
): Grade {
  const weighted = spec.scenarios.some(({ points }) => points > 0);
  const outcomes = spec.scenarios.map(({ name, task = "Scenarios", points }, index) => ({
    name,
    task,
    points: weighted ? points : 1,
    passed: results?.[index].passed ?? false,
    failure: results?.[index].failure,
  }));
  const scenarios = outcomes.map((outcome): GradedScenario => {
    const { name, task, passed, failure } = outcome;
    const pictured = failure?.screenshot && outcome === outcomes.find((each) => each.task === task && each.failure);
    return {
      name,
      task,
      passed,
      ...scoreOf([outcome]),
      explanation: failure && explain(failure, who.file),
      screenshot: pictured && failure.screenshot ? encodePng(failure.screenshot) : undefined,
    };
  });
  const tasks = [...new Set(outcomes.map(({ task }) => task))].map((name) => ({
    name,
    ...scoreOf(outcomes.filter(({ task }) => task === name)),
  }));
  return { ...who, ...scoreOf(outcomes), error: error?.slice(0, MESSAGE_CHARACTERS), tasks, scenarios };
}

export function percentOf({ points, outOf }: Score): number {
  return outOf > 0 ? Math.round((1000 * points) / outOf) / 10 : 0;
}

/** Of two that score the same, one that runs has more to tell. */
export function isBetter(grade: Grade, than: Grade): boolean {
  return grade.points > than.points || (grade.points === than.points && !grade.error && than.error !== undefined);
}

/** One line on what went wrong: the first failure of each task. */
export function remarkOf({ error, note, tasks, scenarios }: Grade): string {
  const failures = tasks.flatMap(({ name: task }) => {
    const [first, ...others] = scenarios.filter((each) => each.task === task && !each.passed);
    return first ? `${task}: failed "${first.name}"${others.length > 0 ? ` and ${others.length} more` : ""}` : [];
  });
  return [note, ...(error === undefined ? failures : [error.split("\n")[0]])].filter(Boolean).join("; ");
}

/** As `retrobench test` words it, but a student cares least about the place in the spec, so that comes last. */
function explain(failure: Failure, programPath: string | undefined): string {
  const [, ...evidence] = explainFailure({ ...failure, context: [] }, programPath).split("\n");
  const place = `  checked at ${baseName(failure.file)}:${failure.line}`;
  const values = failure.context.filter((each) => each.startsWith("with "));
  const text = [printable(failure.message), ...evidence, [place, ...values].join(", ")].join("\n");
  return text.slice(0, MESSAGE_CHARACTERS);
}
