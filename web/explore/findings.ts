// What a search has found, as the page shows it and as the spec that the browser keeps.
import { baseName } from "../../cores/support/files.ts";
import type { Exploration } from "../../harness/explore/explore.ts";
import type { FailureKind } from "../../harness/explore/quest.ts";
import type { WrittenPlay } from "../../harness/explore/write-up.ts";
import type { KeptProgram } from "../../harness/formats/kept-program.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import type { Job } from "../../harness/program/job.ts";
import { specText } from "../../harness/scenario/recording.ts";
import { keptPrograms } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { WrittenSpec, writtenStem } from "../programs/written-spec.ts";

export interface Finding extends WrittenPlay {
  heading: string;
  isFailure: boolean;
  message?: string;
  /** In the source. */
  place?: string;
}

const KIND = "found";
const HEADINGS: Readonly<Record<FailureKind, string>> = {
  fault: "The program faults",
  always: "A rule is broken",
  check: "A check finds a mistake",
  hang: "The program hangs",
  difference: "A difference",
};

export function findingsOf({ goal, best, failures }: Exploration): Finding[] {
  return [
    ...(goal ? [{ ...goal, heading: "The goal is reached", isFailure: false }] : []),
    ...(best ? [{ ...best, heading: `The best value is ${best.value}`, isFailure: false }] : []),
    ...failures.map((failure, index) => ({
      ...failure,
      scenario: { ...failure.scenario, name: `finding ${index + 1}` },
      heading: HEADINGS[failure.kind],
      isFailure: true,
      // The heading has said this much.
      message: failure.message.replace(/^(the program faulted|an `always` rule is broken): /, ""),
      place: failure.file === undefined ? undefined : `${baseName(failure.file)}, line ${failure.line}`,
    })),
  ];
}

export function scenarioNameOf({ scenario }: Finding): string {
  return (scenario as { name: string }).name;
}

/** One spec with a scenario for each finding of a search. */
export class FoundSpec extends WrittenSpec {
  constructor(entry: Entry, job: Job) {
    super(namingItsProgram(entry, job), job, KIND);
  }

  textOf(findings: readonly Finding[]): string {
    const scenarios = findings.map(({ scenario }) => scenario);
    return specText({ ...this.head, title: `${this.entry.title}, explored` }, scenarios);
  }
}

/** A recording holds a copy of an edited program. A finding names its file, so that it passes once that is mended. */
function namingItsProgram(entry: Entry, job: Job): Entry {
  if (!entry.unedited || isSpecPath(job.path)) return entry;
  return { ...entry, unedited: undefined, overrides: { ...entry.overrides, program: job.path, options: job.options } };
}

/** The specs that searches of a program with this name have left, the latest first. */
export function keptFindings(entry: Entry): KeptProgram[] {
  const stems = [entry, entry.spec && { ...entry, overrides: { program: entry.spec.job.path } }].flatMap((each) =>
    each ? writtenStem(each, KIND) : [],
  );
  return keptPrograms()
    .filter(
      ({ id, source }) => source === "opened" && id !== entry.id && stems.includes(id.replace(/(-\d+)?\.yaml$/, "")),
    )
    .toReversed();
}
