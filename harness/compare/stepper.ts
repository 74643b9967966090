import { finishInTurns, type Slices } from "../slices.ts";
import type { Comparison } from "./comparison.ts";
import { LockStepGame } from "./game.ts";
import { ContenderRun } from "./run.ts";

/** To the next mark, by one instruction, or to the end. */
export type Stride = "mark" | "instruction" | "end";

export interface Position {
  run: ContenderRun;
  /** The mark that it stands at, and how many times it has come there. */
  mark?: { name: string; visit: number };
  ended: boolean;
  /** Since the start. */
  instructions: number;
  cycles: number;
  /** What the last stride took, and the addresses that ran in it. */
  stride: { instructions: number; cycles: number; ran: ReadonlySet<number> };
}

/** Takes the contenders through their programs together. */
export class Stepper {
  private readonly comparison: Comparison;
  /** Missing while they move, so that a journey that is given up leaves nothing half done. */
  private resting: { runs: readonly SteppedRun[]; strides: readonly Stride[] } | undefined;

  constructor(comparison: Comparison) {
    this.comparison = comparison;
  }

  /** Where these strides lead from the start. It goes on from where it is if it can, and otherwise starts again. */
  async goTo(strides: readonly Stride[], signal?: AbortSignal): Promise<Position[]> {
    const onTheWay = this.resting?.strides.every((stride, index) => stride === strides[index]);
    const from = onTheWay ? this.resting : undefined;
    this.resting = undefined;
    const runs = from?.runs ?? (await this.start(signal)).map((run) => new SteppedRun(run));
    for (const stride of strides.slice(from?.strides.length))
      await finishInTurns(takeTogether(runs, stride), { signal });
    this.resting = { runs, strides };
    return runs.map(({ position }) => position);
  }

  /** A game starts at its first move. */
  private async start(signal?: AbortSignal): Promise<ContenderRun[]> {
    const { comparison } = this;
    if (!comparison.moves) return ContenderRun.startAll(comparison, signal);
    return (await LockStepGame.start(comparison, signal)).players.map(({ run }) => run);
  }
}

function* takeTogether(runs: readonly SteppedRun[], stride: Stride): Slices<void> {
  // Single instructions take the CPUs past different numbers of marks. Those that are behind then catch up.
  const going = runs.filter(({ position }) => !position.ended);
  const furthest = Math.max(...going.map((each) => each.arrivalAt()));
  const leaders = going.filter((each) => each.arrivalAt() === furthest);
  const waits = leaders.length < going.length && leaders.every(({ position }) => position.mark);
  for (const each of runs) yield* each.take(stride, waits ? furthest : furthest + 1);
}

class SteppedRun {
  position: Position;
  readonly run: ContenderRun;
  private readonly origin: { instructions: number; cycles: number };
  private readonly until: number | undefined;
  private readonly passes = new Map<number, number>();
  private passed = 0;

  constructor(run: ContenderRun) {
    const { instructions, cycles } = run.emulator;
    const { until } = run.contender.run;
    this.run = run;
    this.origin = { instructions, cycles };
    this.until = until && run.addressOf(until);
    this.position = this.look(undefined, new Set());
  }

  /** How many times it has come to any mark, by the time that it stands at this address. */
  arrivalAt(address = this.run.emulator.cpu.pc): number {
    return this.passed + Number(this.run.marks.has(address));
  }

  /** A `mark` stride ends at the given arrival. */
  *take(stride: Stride, arrival: number): Slices<void> {
    const { run, passes, position } = this;
    const { emulator, marks } = run;
    const ran = new Set<number>();
    if (!position.ended && (stride !== "mark" || this.arrivalAt() < arrival)) {
      const started = emulator.instructions;
      const remove = emulator.observe({
        execute: (address) => {
          ran.add(address);
          if (!marks.has(address)) return;
          passes.set(address, (passes.get(address) ?? 0) + 1);
          this.passed++;
        },
      });
      const stopsAt = (address: number): boolean =>
        emulator.instructions > started &&
        (stride === "instruction" ||
          address === this.until ||
          (stride === "mark" && this.arrivalAt(address) >= arrival));
      try {
        yield* run.runTo(stopsAt);
      } finally {
        remove();
      }
    }
    this.position = this.look(position, ran);
  }

  private look(before: Position | undefined, ran: ReadonlySet<number>): Position {
    const { run, origin } = this;
    const { cpu, status } = run.emulator;
    const name = status === "running" ? run.marks.get(cpu.pc) : undefined;
    const instructions = run.emulator.instructions - origin.instructions;
    const cycles = run.emulator.cycles - origin.cycles;
    return {
      run,
      mark: name === undefined ? undefined : { name, visit: (this.passes.get(cpu.pc) ?? 0) + 1 },
      ended: status !== "running" || cpu.pc === this.until,
      instructions,
      cycles,
      stride: { instructions: instructions - (before?.instructions ?? 0), cycles: cycles - (before?.cycles ?? 0), ran },
    };
  }
}
