import { unsigned } from "../../cores/support/numerals.ts";
import { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { UsageError } from "../errors.ts";
import { buildOrThrow } from "../program/job.ts";
import { Performer } from "../scenario/perform.ts";
import { StepFailed } from "../scenario/results.ts";
import { Session } from "../scenario/session.ts";
import { budgetOf } from "../scenario/waiting.ts";
import type { Step } from "../spec/steps.ts";
import { blame, type Comparison, type Contender, type Label } from "./comparison.ts";

/** Awaited often during long work. A page returns a promise now and then, to stay responsive, or throws to stop. */
export type Pace = () => Promise<void> | undefined;

const DEFAULT_MS = 10_000;
/** The default budget of a machine whose clock has been set very high. */
const DEFAULT_CYCLES = 50_000_000;
const SLICE_CYCLES = 20_000;

/** One contender's machine, with its input in place. */
export class Run {
  readonly contender: Contender;
  readonly emulator: Emulator;
  /** What has gone wrong, as opposed to mistakes in the comparison itself, which are thrown. */
  readonly problems: string[] = [];
  /** The names of the marks, by address. */
  readonly marks = new Map<number, string>();
  pace: Pace | undefined;
  private readonly session: Session;

  static async start(contender: Contender, pace?: Pace): Promise<Run> {
    const { job } = contender.spec;
    const program = buildOrThrow(job);
    if (!program.architecture) throw new UsageError(`${contender.name}: this machine has no CPU to measure`);
    const run = new Run(contender, await Emulator.start(job), pace);
    await run.take(contender.setup);
    return run;
  }

  static async startAll({ contenders }: Pick<Comparison, "contenders">, pace?: Pace): Promise<Run[]> {
    const runs: Run[] = [];
    for (const contender of contenders) runs.push(await Run.start(contender, pace));
    return runs;
  }

  private constructor(contender: Contender, emulator: Emulator, pace: Pace | undefined) {
    this.contender = contender;
    this.emulator = emulator;
    this.pace = pace;
    const { spec, setup, result } = contender;
    this.session = new Session(
      emulator,
      spec,
      { files: contender.host, onFrame: pace },
      result ? [...setup, result] : setup,
    );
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

  /** Runs until `stopsAt` says so, which gives true, or else until cycle `end` or the end of the program. */
  async runTo(end: number, stopsAt?: (address: number) => boolean): Promise<boolean> {
    const { emulator } = this;
    const remove = emulator.observe({ stopsAt });
    try {
      while (emulator.status === "running" && emulator.cycles < Math.floor(end)) {
        const { reason } = emulator.runTo(Math.min(end, emulator.cycles + SLICE_CYCLES));
        if (reason === "breakpoint") return true;
        await this.pace?.();
      }
      return false;
    } finally {
      remove();
    }
  }

  /** Notes that `goal` did not come about, and why. */
  fail(goal: string): void {
    const { status, fault } = this.emulator;
    const place = fault?.line === undefined ? "" : ` at ${fault.file}:${fault.line}`;
    const causes = {
      running: "its budget is spent; `run` can give it more",
      halted: "it halted",
      exited: "it exited",
      faulted: `it faulted${place}: ${fault?.message}`,
      input: "it waits for console input; give it `stdin`",
    };
    this.problems.push(`${goal}: ${causes[status]}`);
  }

  async checkResult(): Promise<void> {
    const { result } = this.contender;
    if (result && this.problems.length === 0) await this.take([result]);
  }

  private async take(steps: readonly Step[]): Promise<void> {
    const performer = new Performer(this.session, steps);
    try {
      await performer.perform();
    } catch (error) {
      if (!(error instanceof StepFailed)) throw blame(error, performer.current as Step, this.contender.name);
      for (const { message, expected, actual } of error.mismatches) {
        const shown = actual === undefined || message.includes(actual) || /\n/.test(`${actual}${expected}`);
        this.problems.push(shown ? message : `${message}: ${actual}, not ${expected}`);
      }
    }
  }
}

/** Notes the first place where a run's memory differs from that of the first. `when` goes into the message. */
export function checkSame({ same }: Comparison, [first, ...others]: readonly Run[], when = ""): void {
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
