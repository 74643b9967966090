import type { Finding } from "../checks/findings.ts";
import type { Frame } from "../emulator/emulator.ts";
import type { SourceLine } from "../program/source-index.ts";
import type { KeyPath } from "../spec/problems.ts";
import type { ScenarioHeading } from "../spec/spec.ts";

/** One thing that was not as the spec said. Texts may have several lines. */
export interface Mismatch {
  message: string;
  expected?: string;
  actual?: string;
  /** Of a grid: an `x` for each wrong cell. */
  difference?: string;
  pictures?: { expected: Frame; actual: Frame; difference?: Frame };
}

/** `path` leads from the step to the key that made the check. */
export type Found = Mismatch & { path: KeyPath };

/** Ends a scenario. */
export class StepFailed extends Error {
  readonly mismatches: readonly Found[];
  /** The guest's lines to blame, where the step knows better than the present instruction. */
  readonly guest: GuestLine[] | undefined;

  constructor(mismatches: readonly Found[], guest?: GuestLine[]) {
    super(mismatches[0].message);
    this.mismatches = mismatches;
    this.guest = guest;
  }
}

export interface GuestLine extends SourceLine {
  /** "stopped at", "changed by", "loops in". */
  role: string;
}

export interface Failure {
  message: string;
  /** In the spec. */
  file: string;
  line: number;
  column: number;
  /** The `do` steps and the case that led there. */
  context: string[];
  mismatches: Mismatch[];
  guest: GuestLine[];
  /** What the machine warned of as it ran. */
  hints?: string[];
  cycle: number;
  ms: number;
  screenshot?: Frame;
}

export interface ScenarioResult extends ScenarioHeading {
  passed: boolean;
  /** Virtual time. */
  ms: number;
  failure?: Failure;
  /** Only where the scenario has `checks`. */
  findings?: Finding[];
}

export function headingOf({ name, tags, task, points, hidden }: ScenarioHeading): ScenarioHeading {
  return { name, tags, task, points, hidden };
}

/** A failure that is not about any moment of a run. Without a place, `file` is empty and `line` is 0. */
export function plainFailure(message: string, { file = "", line = 0, column = 0 } = {}): Failure {
  return { message, file, line, column, context: [], mismatches: [{ message }], guest: [], cycle: 0, ms: 0 };
}

export interface FileCoverage {
  file: string;
  /** Lines that hold instructions. */
  lines: number;
  missed: number[];
}

export interface SpecResult {
  path: string;
  title: string;
  /** The path of the program that was tested. */
  program?: string;
  /** The spec or its program could not be loaded, so nothing ran. */
  error?: string;
  scenarios: ScenarioResult[];
  coverage?: FileCoverage[];
}

/** Scenarios that passed and failed, and specs that could not be run. */
export function tally(results: readonly SpecResult[]): { passed: number; failed: number; errors: number } {
  const scenarios = results.flatMap((result) => result.scenarios);
  const passed = scenarios.filter((each) => each.passed).length;
  const errors = results.filter(({ error }) => error !== undefined).length;
  return { passed, failed: scenarios.length - passed, errors };
}

/** "3-7, 12" */
export function lineRanges(
  lines: readonly number[],
  joins: (line: number, next: number) => boolean = (line, next) => next === line + 1,
): string {
  const ranges: number[][] = [];
  for (const line of lines.toSorted((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last && joins(last[1], line)) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)).join(", ");
}

export interface Score {
  points: number;
  outOf: number;
}

/** Cases share points, so sums are rounded to hundredths. */
export function scoreOf(results: readonly Pick<ScenarioResult, "points" | "passed">[]): Score {
  const sum = (some: typeof results): number =>
    Math.round(some.reduce((total, { points }) => total + points, 0) * 100) / 100;
  return { points: sum(results.filter(({ passed }) => passed)), outOf: sum(results) };
}

/** For `JSON.stringify`: pictures are too large to be of use there. */
export function withoutPictures(key: string, value: unknown): unknown {
  return key === "screenshot" || key === "pictures" ? undefined : value;
}
