import { unsigned } from "../../cores/support/numerals.ts";
import { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { runToGoal } from "../emulator/run-to-goal.ts";
import { UsageError } from "../errors.ts";
import { buildAsync, buildOrThrow } from "../program/job.ts";
import { StepFailed } from "../scenario/results.ts";
import { ScenarioState } from "../scenario/state.ts";
import { StepRunner } from "../scenario/step-runner.ts";
import { budgetOf } from "../scenario/waiting.ts";
import type { Slices } from "../slices.ts";
import type { Step } from "../spec/steps.ts";
import { blame, type Comparison, type Contender, type Label } from "./comparison.ts";

const DEFAULT_MS = 10_000;
/** The default budget of a machine whose clock has been set very high. */
const DEFAULT_CYCLES = 50_000_000;

/** One contender's machine, with its input in place. */
export class ContenderRun {
  readonly contender: Contender;
  readonly emulator: Emulator;
  /** What has gone wrong, as opposed to mistakes in the comparison itself, which are thrown. */
  readonly problems: string[] = [];
  /** The names of the marks, by address. */
  readonly marks = new Map<number, string>();
  private readonly state: ScenarioState;

  static async start(contender: Contender, signal?: AbortSignal): Promise<ContenderRun> {
    const { job } = contender.spec;
    await buildAsync(job, signal);
    if (!buildOrThrow(job).architecture) throw new UsageError(`${contender.name}: this machine has no CPU to measure`);
    const run = new ContenderRun(contender, await Emulator.start(job));
    await run.take(contender.setup, signal);
    return run;
  }

  static async startAll({ contenders }: Pick<Comparison, "contenders">, signal?: AbortSignal): Promise<ContenderRun[]> {
    const runs: ContenderRun[] = [];
    for (const contender of contenders) runs.push(await ContenderRun.start(contender, signal));
    return runs;
  }

  private constructor(contender: Contender, emulator: Emulator) {
    this.contender = contender;
    this.emulator = emulator;
    const { spec, setup, result } = contender;
    this.state = new ScenarioState(emulator, spec, { files: contender.host }, result ? [...setup, result] : setup);
    for (const [name, label] of contender.marks) this.marks.set(this.addressOf(label), name);
  }

  /** The cycle at which a budget that starts now is spent. */
  get budgetEnd(): number {
    const { emulator } = this;
    const { budget } = this.contender.run;
    const end = emulator.endOf(budgetOf(budget, DEFAULT_MS));
    return Object.keys(budget).length > 0 ? end : Math.min(end, emulator.cycles + DEFAULT_CYCLES);
  }

  addressOf({ address, written }: Label): number {
    try {
      return unsigned(numberOf(address, this.emulator), this.emulator.cpu.architecture.addressBits);
    } catch (error) {
      throw blame(error, written, this.contender.name);
    }
  }

  /** Runs until it has `arrived`, which gives true, or else until its budget is spent or the program ends. */
  *runTo(arrived?: (address: number) => boolean, onlyAt?: readonly number[]): Slices<boolean> {
    if (this.emulator.status !== "running") return false;
    const { reason } = yield* runToGoal(this.emulator, { end: this.budgetEnd, arrived, onlyAt });
    return reason === "breakpoint";
  }

  /** Notes that `goal` did not come about, and why. */
  fail(goal: string): void {
    const { status, fault } = this.emulator;
    const place = fault?.line === undefined ? "" : ` at ${fault.file}:${fault.line}`;
    const causes = {
      running: "the time limit was reached; set a longer one with `run`",
      halted: "the program halted",
      exited: "the program exited",
      faulted: `the program faulted${place}: ${fault?.message}`,
      input: "the program is waiting for console input; add `stdin`",
    };
    this.problems.push(`${goal}: ${causes[status]}`);
  }

  async checkResult(signal?: AbortSignal): Promise<void> {
    const { result } = this.contender;
    if (result && this.problems.length === 0) await this.take([result], signal);
  }

  private async take(steps: readonly Step[], signal?: AbortSignal): Promise<void> {
    const stepRunner = new StepRunner(this.state, steps);
    try {
      await stepRunner.run(signal);
    } catch (error) {
      if (!(error instanceof StepFailed)) throw blame(error, stepRunner.current as Step, this.contender.name);
      for (const { message, expected, actual } of error.mismatches) {
        const shown = actual === undefined || message.includes(actual) || /\n/.test(`${actual}${expected}`);
        this.problems.push(shown ? message : `${message}: ${actual}, not ${expected}`);
      }
    }
  }
}

/** Notes the first place where a run's memory differs from that of the first. `when` goes into the message. */
export function checkSame({ same }: Comparison, [first, ...others]: readonly ContenderRun[], when = ""): void {
  for (const area of same) {
    const wanted = first.emulator.read(first.addressOf(area), area.units);
    for (const run of others) {
      const units = run.emulator.read(run.addressOf(area), area.units);
      const at = units.findIndex((unit, index) => unit !== wanted[index]);
      if (at < 0) continue;
      run.problems.push(`${when}${area.address}+${at} is ${units[at]}, but ${wanted[at]} on ${first.contender.name}`);
    }
  }
}
