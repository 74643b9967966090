import { baseName } from "../../cores/support/files.ts";
import { encodePng } from "../output/picture.ts";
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

export interface GradedTask extends Score {
  name: string;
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
  tasks: GradedTask[];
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
      explanation: failure && explain(failure),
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

export function failuresIn({ scenarios }: Grade, task: GradedTask): GradedScenario[] {
  return scenarios.filter((each) => each.task === task.name && !each.passed);
}

/** One line on what went wrong. `describe` words each task that has failures. */
export function remarkOf(grade: Grade, describe: (task: GradedTask) => string): string {
  const { error, note, tasks } = grade;
  const failed = tasks.filter((task) => failuresIn(grade, task).length > 0);
  return [...(error === undefined ? failed.map(describe) : [error.split("\n")[0]]), note].filter(Boolean).join("; ");
}

/** As `retrobench test` words it, but a student cares least about the place in the spec, so that comes last. */
function explain(failure: Failure): string {
  const [, ...evidence] = explainFailure({ ...failure, context: [] }).split("\n");
  const place = `  checked at ${baseName(failure.file)}:${failure.line}`;
  const values = failure.context.filter((each) => each.startsWith("with "));
  const text = [printable(failure.message), ...evidence, [place, ...values].join(", ")].join("\n");
  return text.slice(0, MESSAGE_CHARACTERS);
}
