/** Runs a spec on changed programs. This is what runs on the other threads. */

import type { Program } from "../../cores/backend.ts";
import type { Files } from "../../cores/support/files.ts";
import { UsageError } from "../errors.ts";
import { type Assignment, openAssignment } from "../grading/assignment.ts";
import { type Answerer, answererOf } from "../lanes.ts";
import { build, withFile } from "../program/job.ts";
import { Coverage } from "../scenario/coverage.ts";
import { type ScenarioFilter, ScenarioRunner, selectScenarios } from "../scenario/runner.ts";
import { expectationsOf } from "../spec/scenarios.ts";
import type { Scenario, Spec } from "../spec/spec.ts";
import type { Mutant } from "./mutants.ts";

/** `void`: the change does not build, or builds to the same program. */
export type Verdict = "killed" | "survived" | "void";

/** What a scenario does on the program as it is. */
export interface Baseline {
  /** Why it fails, if it does. */
  failure?: string;
  instructions: number;
  /** The lines of code that it never runs, by file. */
  missed: Record<string, number[]>;
  /** It checks the program's size or instructions, and so can notice a change to a line that it never runs. */
  readsCode: boolean;
}

interface Candidate extends Baseline {
  scenario: Scenario;
  /** The chance that it notices the next change, going by the last few. Changes come in the order of the lines. */
  worth: number;
}

const LEAST_WORTH = 0.02;

export interface MutationSetup {
  assignment: Assignment;
  filter: ScenarioFilter;
  baselines: readonly Baseline[];
}

export async function baselineOf(spec: Spec, files: Files, scenario: Scenario): Promise<Baseline> {
  const coverage = new Coverage();
  const { result, emulator } = await new ScenarioRunner(spec, { files, coverage }).run(scenario);
  const missed = Object.fromEntries(coverage.report().map(({ file, missed }) => [file, missed]));
  const readsCode = expectationsOf(scenario).some(({ expectations: { size, code } }) => size !== undefined || code);
  return { failure: result.failure?.message, instructions: emulator.instructions, missed, readsCode };
}

export function mutationAnswerer(): Answerer {
  return answererOf(async ({ assignment, filter, baselines }: MutationSetup) => {
    const { spec, files } = openAssignment(assignment);
    const candidates = selectScenarios(spec, filter).map((scenario, at) => ({
      ...baselines[at],
      scenario,
      worth: 0.5,
    }));
    return (mutant: Mutant) => testMutant(mutant, spec, files, candidates);
  });
}

async function testMutant({ file, line, text }: Mutant, spec: Spec, files: Files, all: Candidate[]): Promise<Verdict> {
  const original = build(spec.job);
  const lines = original.sources[file].split("\n");
  const job = withFile(spec.job, file, lines.with(line - 1, text).join("\n"));
  if (!build(job).ok || isSameCode(build(job), original)) return "void";
  const runner = new ScenarioRunner({ ...spec, job }, { files });
  // The first failure settles it, so quick scenarios that have often noticed a change come first.
  const inOrder = all
    .filter(({ missed, readsCode }) => readsCode || !missed[file]?.includes(line))
    .sort((a, b) => a.instructions / a.worth - b.instructions / b.worth);
  try {
    for (const candidate of inOrder) {
      const { passed } = await runner.test(candidate.scenario);
      candidate.worth = (candidate.worth + (passed ? LEAST_WORTH : 1)) / 2;
      if (!passed) return "killed";
    }
  } catch (error) {
    if (error instanceof UsageError) return "killed";
    throw error;
  }
  return "survived";
}

/** The labels count too, since a spec may name them. */
function isSameCode(a: Program, b: Program): boolean {
  const shape = ({ segments, symbols }: Program): string =>
    JSON.stringify([
      segments.map(({ address, data }) => [address, data.join()]),
      a.labels.map((name) => symbols[name]),
    ]);
  return a.segments.length > 0 && shape(a) === shape(b);
}
