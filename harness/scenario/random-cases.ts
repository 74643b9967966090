/** Tries a scenario's random cases against the model answer's results, and makes a failing one as small as it can. */

import { getOrAdd } from "../../cores/support/collections.ts";
import type { Job } from "../program/job.ts";
import { type RecordedCase, smallerCases } from "../spec/random.ts";
import type { RandomCases, Scenario, Spec } from "../spec/spec.ts";
import { spell } from "../spec/spelling.ts";
import type { Variables } from "../spec/steps.ts";
import { Answers } from "./answers.ts";
import type { Failure } from "./results.ts";

/** Shrinking ends after so many runs, or once the runs have taken so many instructions in all. */
const SHRINK_RUNS = 400;
const SHRINK_INSTRUCTIONS = 10_000_000;

export interface Outcome {
  failure?: Failure;
  instructions: number;
}

/** Runs one case on a spec's program, out of sight. */
export type RunCase = (spec: Spec, scenario: Scenario, answers: Answers) => Promise<Outcome>;

/** A case that the model answer fails has that failure, and no results. */
type Solved = RecordedCase & { failure?: Failure };

/** The model answer is run once, however many programs are tested. */
const solvedCases = new WeakMap<Job, WeakMap<RandomCases, Solved[]>>();

export class RandomSearch {
  private readonly spec: Spec;
  private readonly random: RandomCases;
  private readonly run: RunCase;
  private runs = 0;
  private instructions = 0;

  constructor(spec: Spec, random: RandomCases, run: RunCase) {
    this.spec = spec;
    this.random = random;
    this.run = run;
  }

  /** The cases that count, with the model's results. A case that the model itself fails costs nobody else a point. */
  async cases(): Promise<RecordedCase[]> {
    const all = await this.allCases();
    const fair = all.filter(({ failure }) => !failure);
    if (fair.length > 0) return fair;
    const { file, path } = this.random.written;
    throw file.error(path, `the model answer fails every one of these cases: ${all[0].failure?.message}`);
  }

  /** The smallest failing case that was found, or else the last of the cases. Without `model`, the model fails it. */
  async caseToShow(): Promise<{ with: Variables; model?: unknown[] }> {
    const { job, model } = this.spec;
    const broken = job === model ? (await this.allCases()).find(({ failure }) => failure) : undefined;
    if (broken) return { with: broken.with };
    const cases = await this.cases();
    // Recorded cases cannot be made smaller without the model, so the shortest go first.
    const size = (each: RecordedCase): number => spell(each.with).length;
    for (const each of this.random.data.recorded ? cases.toSorted((a, b) => size(a) - size(b)) : cases) {
      if (await this.fails(each)) return this.shrink(each);
    }
    return cases[cases.length - 1];
  }

  private async allCases(): Promise<Solved[]> {
    const { random } = this;
    if (random.data.recorded) return random.data.recorded;
    const model = this.spec.model as Job;
    const known = getOrAdd(solvedCases, model, () => new WeakMap<RandomCases, Solved[]>());
    if (!known.has(random)) {
      const solved: Solved[] = [];
      for (const values of random.cases) solved.push(await this.solve(values));
      known.set(random, solved);
    }
    return known.get(random) as Solved[];
  }

  private async shrink(failing: RecordedCase): Promise<RecordedCase> {
    [this.runs, this.instructions] = [0, 0];
    const tried = new Set<string>();
    for (let smallest = failing; ; ) {
      const before = smallest;
      for (const values of smallerCases(this.random.data, before.with)) {
        if (this.runs >= SHRINK_RUNS || this.instructions >= SHRINK_INSTRUCTIONS) return smallest;
        if (tried.has(spell(values))) continue;
        tried.add(spell(values));
        const candidate = await this.solve(values);
        if (candidate.failure || !(await this.fails(candidate))) continue;
        smallest = candidate;
        break;
      }
      if (smallest === before) return smallest;
    }
  }

  private async solve(values: Variables): Promise<Solved> {
    const answers = new Answers();
    const { failure } = await this.attempt({ ...this.spec, job: this.spec.model as Job }, values, answers);
    return { with: values, model: answers.values, failure };
  }

  private async fails(each: RecordedCase): Promise<boolean> {
    return (await this.attempt(this.spec, each.with, new Answers(each.model))).failure !== undefined;
  }

  private async attempt(spec: Spec, values: Variables, answers: Answers): Promise<Outcome> {
    const outcome = await this.run(spec, this.random.scenarioFor(values), answers);
    this.runs++;
    this.instructions += outcome.instructions;
    return outcome;
  }
}
