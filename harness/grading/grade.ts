import { baseName } from "../../cores/files.ts";
import { encodePng } from "../picture.ts";
import { explainFailure } from "../scenario/explain.ts";
import { type ScenarioResult, type Score, scoreOf } from "../scenario/results.ts";
import type { Spec } from "../spec/spec.ts";

export interface GradedScenario extends Score {
  name: string;
  task: string;
  passed: boolean;
  /** The failure, as `retrobench test` words it. */
  explanation?: string;
  /** A PNG, for the first failure of each task. */
  screenshot?: Uint8Array;
}

export interface Grade extends Score {
  student: string;
  /** The file that was graded, inside the submission. */
  file?: string;
  /** Why nothing could be run. */
  error?: string;
  note?: string;
  tasks: (Score & { name: string })[];
  scenarios: GradedScenario[];
}

const ERROR_CHARACTERS = 4000;

/** Without `results`, every scenario counts as failed. In a spec with no points, each scenario is worth one. */
export function gradeOf(
  spec: Spec,
  { results, error, ...who }: Pick<Grade, "student" | "file" | "error"> & { results?: readonly ScenarioResult[] },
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
      explanation: failure && explainFailure({ ...failure, file: baseName(failure.file) }, who.file),
      screenshot: pictured && failure.screenshot ? encodePng(failure.screenshot) : undefined,
    };
  });
  const tasks = [...new Set(outcomes.map(({ task }) => task))].map((name) => ({
    name,
    ...scoreOf(outcomes.filter(({ task }) => task === name)),
  }));
  return { ...who, ...scoreOf(outcomes), error: error?.slice(0, ERROR_CHARACTERS), tasks, scenarios };
}

export function percentOf({ points, outOf }: Score): number {
  return outOf > 0 ? Math.round((1000 * points) / outOf) / 10 : 0;
}

/** One line on what went wrong. */
export function remarkOf({ error, note, scenarios }: Grade): string {
  const failed = scenarios.filter(({ passed }) => !passed).map(({ name }) => name);
  const problem =
    error?.split("\n")[0] ??
    (failed.length > 0
      ? `failed: ${failed.slice(0, 3).join("; ")}${failed.length > 3 ? `; and ${failed.length - 3} more` : ""}`
      : "");
  return [problem, note].filter(Boolean).join("; ");
}
