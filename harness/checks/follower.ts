import { Emulator } from "../emulator/emulator.ts";
import type { TimedInput } from "../emulator/inputs.ts";
import { runToGoal } from "../emulator/run-to-goal.ts";
import type { Slices } from "../slices.ts";
import { type Checker, watchWithChecks } from "./checker.ts";
import type { Finding } from "./findings.ts";

/** A game may have run for hours, and its mistakes show long before that. */
export const FOLLOWED_INSTRUCTIONS = 20_000_000;

/** Checks another machine's run on a machine of its own, so that the other keeps its speed and may go back freely. */
export class Follower {
  private readonly leader: Emulator;
  private readonly emulator: Emulator;
  private readonly checker: Checker | undefined;
  private readonly given: TimedInput[] = [];

  static async of(leader: Emulator): Promise<Follower> {
    return new Follower(leader, await Emulator.start(leader.job));
  }

  private constructor(leader: Emulator, emulator: Emulator) {
    this.leader = leader;
    this.emulator = emulator;
    this.checker = watchWithChecks(emulator);
  }

  get findings(): readonly Finding[] {
    return this.checker?.findings ?? [];
  }

  get gaveUp(): boolean {
    return this.emulator.instructions >= FOLLOWED_INSTRUCTIONS;
  }

  /** False once the leader has gone back and taken another way. */
  follows(leader: Emulator): boolean {
    const { given, emulator } = this;
    const { inputs, end } = leader.timeline;
    const nextCycle = inputs[given.length]?.cycle ?? Number.POSITIVE_INFINITY;
    const sameInputs = given.every((input, index) => input === inputs[index]) && nextCycle >= emulator.cycles;
    return leader === this.leader && sameInputs && Math.max(end, leader.cycles) >= emulator.cycles;
  }

  /** Runs as far as the leader is now. It may be given up at any slice, and called again later. */
  *catchUp(): Slices<void> {
    const { emulator, leader, given } = this;
    const { cycles } = leader;
    for (const input of leader.timeline.inputs.slice(given.length)) {
      if (input.cycle > cycles) break;
      yield* this.runTo(input.cycle);
      if (this.gaveUp) return;
      emulator.give(input);
      given.push(input);
    }
    yield* this.runTo(cycles);
  }

  private *runTo(end: number): Slices<void> {
    if (this.gaveUp || this.emulator.cycles >= end) return;
    const carriesOn = ({ reason }: { reason: string }): boolean =>
      !this.gaveUp && (reason === "budget" || reason === "halted");
    yield* runToGoal(this.emulator, { end, carriesOn });
  }
}
