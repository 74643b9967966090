import type { Machine, Snapshot } from "../cores/machine.ts";
import { applyInput, type Input, type TimedInput } from "./inputs.ts";

interface Checkpoint {
  cycle: number;
  /** How many inputs of the log it has in it. */
  applied: number;
  snapshot: Snapshot;
  bytes: number;
}

export const DEFAULT_HISTORY_BYTES = 256 * 1024 * 1024;
const FIRST_SPACING_FRAMES = 10;

/**
 * Moves a machine through time. Any moment is an earlier checkpoint plus the inputs logged since. Checkpoints are evenly
 * spaced, and the spacing doubles whenever they outgrow the budget, so no moment is much slower to reach than another.
 */
export class Timeline {
  readonly inputs: TimedInput[] = [];
  /** What the checkpoints take up. */
  bytes = 0;
  private readonly machine: Machine;
  private readonly budgetBytes: number;
  private checkpoints: Checkpoint[] = [];
  /** An extra checkpoint near the present, so that repeated small moves backwards are quick. */
  private nearby: Checkpoint | undefined;
  private spacing: number;
  private applied = 0;
  private furthest = 0;

  /** With no budget it only logs inputs, and cannot go back. */
  constructor(machine: Machine, budgetBytes: number) {
    this.machine = machine;
    this.budgetBytes = budgetBytes;
    this.spacing =
      budgetBytes > 0 ? FIRST_SPACING_FRAMES * machine.description.cyclesPerFrame : Number.POSITIVE_INFINITY;
    if (budgetBytes > 0) this.addCheckpoint();
  }

  get keepsHistory(): boolean {
    return this.budgetBytes > 0;
  }

  /** The latest cycle that has been run and not given up for different input. */
  get end(): number {
    return Math.max(this.furthest, this.machine.cycles);
  }

  /** New input makes a new future. */
  input(input: Input): void {
    const cycle = this.machine.cycles;
    const stillTrue = (checkpoint: Checkpoint): boolean =>
      checkpoint.cycle <= cycle && checkpoint.applied <= this.applied;
    if (this.furthest > cycle || this.applied < this.inputs.length) {
      this.inputs.length = this.applied;
      this.keep(this.checkpoints.filter(stillTrue));
      if (this.nearby && !stillTrue(this.nearby)) this.nearby = undefined;
    }
    this.furthest = cycle;
    this.applied = this.inputs.push({ ...input, cycle });
    applyInput(this.machine, input);
  }

  /** Takes a whole log as the future of a machine at power-on. */
  load(inputs: readonly TimedInput[], end: number): void {
    this.inputs.length = this.applied = 0;
    for (const input of inputs) this.inputs.push(input);
    this.furthest = end;
  }

  /** Runs to `target`, giving logged inputs at their times. It ends early where the machine does, or if `stopped`. */
  advance(target: number, stopped: () => boolean): void {
    const { machine, inputs } = this;
    while (machine.cycles < target) {
      const checkpointDue = (this.checkpoints.at(-1)?.cycle ?? 0) + this.spacing;
      while (inputs[this.applied]?.cycle <= machine.cycles) applyInput(machine, inputs[this.applied++]);
      const [before, start] = [machine.status, machine.cycles];
      machine.runUntil(Math.min(target, checkpointDue, inputs[this.applied]?.cycle ?? target));
      if (machine.cycles >= checkpointDue) this.addCheckpoint();
      if (stopped()) break;
      // A logged input may be what the machine is waiting for.
      if (machine.status === "input" && inputs[this.applied]?.cycle <= machine.cycles) continue;
      if (machine.status === "halted" ? before !== "halted" : machine.status !== "running") break;
      if (machine.cycles === start && start < checkpointDue) break;
    }
    this.furthest = this.end;
  }

  /** Runs to `target`, through a halt if need be. */
  advanceFully(target: number): void {
    for (let reached = -1; this.machine.cycles < target && this.machine.cycles > reached; ) {
      reached = this.machine.cycles;
      this.advance(target, () => false);
    }
  }

  /**
   * Goes to the first boundary at or after `cycle`. Edits made at that moment are in place. Keys pressed at it are still
   * to come, so that different ones can take their place.
   */
  seek(cycle: number): void {
    const { machine, inputs } = this;
    let best = this.checkpoints.findLast((each) => each.cycle <= cycle);
    if (best && this.nearby && this.nearby.cycle <= cycle && this.nearby.cycle > best.cycle) best = this.nearby;
    if (best && (cycle < machine.cycles || best.cycle > machine.cycles)) {
      machine.restore(best.snapshot);
      this.applied = best.applied;
    }
    this.advanceFully(cycle);
    const lastEdit = inputs.findLastIndex((input) => input.cycle === machine.cycles && input.kind !== "key");
    while (this.applied <= lastEdit) applyInput(machine, inputs[this.applied++]);
  }

  /** Makes the present quick to come back to. */
  bookmark(): void {
    this.nearby = this.capture();
  }

  private capture(): Checkpoint {
    const snapshot = this.machine.snapshot();
    return { cycle: this.machine.cycles, applied: this.applied, snapshot, bytes: weigh(snapshot) };
  }

  private addCheckpoint(): void {
    const checkpoint = this.capture();
    this.checkpoints.push(checkpoint);
    this.bytes += checkpoint.bytes;
    while (this.bytes > this.budgetBytes && this.checkpoints.length > 1) {
      this.spacing *= 2;
      this.keep(this.checkpoints.filter((_, index) => index % 2 === 0));
    }
  }

  private keep(checkpoints: Checkpoint[]): void {
    this.checkpoints = checkpoints;
    this.bytes = checkpoints.reduce((total, { bytes }) => total + bytes, 0);
  }
}

/** Roughly what a snapshot takes in memory, erring high. */
function weigh(value: unknown): number {
  if (typeof value === "string") return 16 + value.length * 2;
  if (typeof value !== "object" || value === null) return 16;
  if (ArrayBuffer.isView(value)) return 200 + value.byteLength;
  return Object.values(value).reduce((total: number, item) => total + weigh(item), 32);
}
