import { toBase64 } from "../../cores/support/base64.ts";
import { groupBy } from "../../cores/support/collections.ts";
import { baseName } from "../../cores/support/files.ts";
import { printable } from "../../cores/support/printable.ts";
import { describeFinding } from "../checks/findings.ts";
import type { Frame } from "../emulator/emulator.ts";
import { encodeSmallPng } from "../output/picture.ts";
import { explainFailure } from "../scenario/explain.ts";
import { headingForStudent } from "../scenario/for-student.ts";
import { type Failure, type ScenarioResult, type Score, scoreOf } from "../scenario/results.ts";
import type { Spec } from "../spec/spec.ts";
import type { Who } from "./downloads/claim.ts";

export interface GradedScenario extends Score {
  name: string;
  task: string;
  passed: boolean;
  /** What went wrong in a line, and then the evidence. */
  explanation?: string;
  /** A PNG in Base64, for the first failure of each task, unless the screen was blank. */
  screenshot?: string;
  /** What the checks found, a line for each. */
  findings?: string[];
  /** Only for a hidden scenario: when Gradescope may show whether it passed. */
  visibility?: string;
}

export interface GradedTask extends Score {
  name: string;
}

/** What a submission earned. It holds nothing that a student must not see. */
export interface Marks extends Score {
  /** The file that was graded, inside the submission. */
  file?: string;
  /** Why nothing could be run. */
  error?: string;
  /** Why there is no mark. The points are then 0, but no report may show them. */
  notGraded?: string;
  note?: string;
  tasks: GradedTask[];
  scenarios: GradedScenario[];
}

export type Grade = Who & Marks;

type Outcome = Pick<Marks, "file" | "error" | "notGraded"> & { results?: readonly ScenarioResult[] };

const MESSAGE_CHARACTERS = 6000;
const MOST_FINDINGS = 10;
/** Even an empty console has a cursor, so a screen is blank if no more than this much of it is drawn on. */
const BLANK_SHARE = 0.002;

/** Without `results`, every scenario counts as failed. In a spec with no points, each scenario is worth one. */
export function marksOf(spec: Spec, { results, error, ...rest }: Outcome): Marks {
  const weighted = spec.scenarios.some(({ points }) => points > 0);
  const outcomes = spec.scenarios.map(headingForStudent).map(({ name, task = "Scenarios", points, hidden }, index) => ({
    name,
    visibility: hidden?.visibility,
    findings: results?.[index].findings ?? [],
    task,
    points: weighted ? points : 1,
    passed: results?.[index].passed ?? false,
    failure: results?.[index].failure,
  }));
  const scenarios = outcomes.map((outcome): GradedScenario => {
    const { name, task, passed, failure, findings, visibility } = outcome;
    const isFirstOfTask = failure && outcome === outcomes.find((each) => each.task === task && each.failure);
    const found = findings.slice(0, MOST_FINDINGS).map((each) => printable(describeFinding(each)));
    return {
      name,
      task,
      passed,
      ...scoreOf([outcome]),
      explanation: failure && explain(failure),
      screenshot: isFirstOfTask && failure.screenshot ? pictureOf(failure.screenshot) : undefined,
      findings: found.length > 0 ? found : undefined,
      visibility,
    };
  });
  const tasks = [...groupBy(outcomes, ({ task }) => [task])].map(([name, own]) => ({ name, ...scoreOf(own) }));
  return { ...rest, ...scoreOf(outcomes), error: error?.slice(0, MESSAGE_CHARACTERS), tasks, scenarios };
}

function pictureOf(frame: Frame): string | undefined {
  const { pixels } = frame;
  const colours = new Uint32Array(pixels.slice().buffer);
  const background = colours[colours.length - 1];
  let drawn = 0;
  for (let at = 0; at < colours.length; at++) if (colours[at] !== background) drawn++;
  if (drawn <= colours.length * BLANK_SHARE) return undefined;
  return toBase64(encodeSmallPng(frame));
}

/** Why there is nothing to say about any task. */
export function whyUnrun({ error, notGraded }: Marks): string | undefined {
  return notGraded === undefined ? error : `not graded: ${notGraded}`;
}

export function percentOf({ points, outOf }: Score): number {
  return outOf > 0 ? Math.round((1000 * points) / outOf) / 10 : 0;
}

/** Of two that score the same, one that runs has more to tell. */
export function isBetter(grade: Marks, than: Marks): boolean {
  return grade.points > than.points || (grade.points === than.points && !grade.error && than.error !== undefined);
}

export function failuresIn({ scenarios }: Grade, task: GradedTask): GradedScenario[] {
  return scenarios.filter((each) => each.task === task.name && !each.passed);
}

/** One line on what went wrong. `describe` words each task that has failures: by default, as "Sorting 3/5". */
export function remarkOf(
  grade: Grade,
  describe = (task: GradedTask) => `${task.name} ${task.points}/${task.outOf}`,
): string {
  const { note, tasks } = grade;
  const error = whyUnrun(grade);
  const failed = tasks.filter((task) => failuresIn(grade, task).length > 0);
  return [...(error === undefined ? failed.map(describe) : [error.split("\n")[0]]), note].filter(Boolean).join("; ");
}

/** As `retrobench test` words it, but a student cares least about the place in the spec, so that comes last. */
function explain(failure: Failure): string {
  const [, ...evidence] = explainFailure({ ...failure, context: [] }).split("\n");
  const place = `  checked at ${baseName(failure.file)}:${failure.line}`;
  const values = failure.context.filter((each) => each.startsWith("with "));
  const origin = failure.file ? [printable([place, ...values].join(", "))] : [];
  const text = [printable(failure.message), ...evidence, ...origin].join("\n");
  return text.slice(0, MESSAGE_CHARACTERS);
}
