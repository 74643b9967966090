import type { Machine, Snapshot } from "../../cores/machine.ts";
import { type Input, isEdit, type TimedInput } from "./inputs.ts";
import { TotalWeight, type Weight, weigh } from "./weight.ts";

interface Moment {
  cycle: number;
  instructions: number;
  /** How many inputs of the log it has in it. */
  applied: number;
  snapshot: Snapshot;
}

type Checkpoint = Moment & { weight: Weight };

type Changes = "inputs" | "input" | "forgetFuture" | "load" | "advance" | "replayTo" | "seek" | "mark";

/** Only its `Emulator` changes a timeline, since budgets and observers must keep in step with it. */
export type ReadonlyTimeline = Readonly<Omit<Timeline, Changes> & { inputs: readonly TimedInput[] }>;

export const DEFAULT_HISTORY_BYTES = 256 * 1024 * 1024;
const FIRST_SPACING_FRAMES = 10;
const CPU_SLICE_CYCLES = 20_000;
/** A long seek leaves extra checkpoints this many slices short of its goal, since the next move is often a little back. */
const NEARBY_SLICES = [512, 32, 4];
const NEARBY_KEPT = 4;

/**
 * Moves a machine through time. Any moment is an earlier checkpoint plus the inputs logged since. Checkpoints are evenly
 * spaced, and the spacing doubles whenever they outgrow the budget, so no moment is much slower to reach than another.
 */
export class Timeline {
  readonly inputs: TimedInput[] = [];
  /** Few enough to run between two looks at a page's clock, even under a probe. */
  readonly sliceCycles: number;
  /** How many times a future has been given up. */
  rewrites = 0;
  private readonly machine: Machine;
  private readonly budgetBytes: number;
  private readonly apply: (input: Input) => void;
  private checkpoints: Checkpoint[] = [];
  private total = new TotalWeight();
  private nearby: Moment[] = [];
  private spacing: number;
  private applied = 0;
  private furthest = 0;
  /** Where the machine faulted, exited or began to wait. That may take no time, so the cycle alone does not tell. */
  private stoppedAt = -1;

  /** With no budget it only logs inputs, and cannot go back. */
  constructor(machine: Machine, budgetBytes: number, apply: (input: Input) => void) {
    const { cyclesPerFrame } = machine.description;
    this.machine = machine;
    this.budgetBytes = budgetBytes;
    this.apply = apply;
    this.sliceCycles = machine.cpu ? CPU_SLICE_CYCLES : Math.ceil(cyclesPerFrame / 2);
    this.spacing = budgetBytes > 0 ? FIRST_SPACING_FRAMES * cyclesPerFrame : Number.POSITIVE_INFINITY;
    if (budgetBytes > 0) this.addCheckpoint();
  }

  get keepsHistory(): boolean {
    return this.budgetBytes > 0;
  }

  /** What the checkpoints take up. */
  get bytes(): number {
    return this.total.bytes;
  }

  /** The latest cycle that has been run and not given up for different input. */
  get end(): number {
    return Math.max(this.furthest, this.machine.cycles);
  }

  /** The machine could not go past `end`. */
  get endsStopped(): boolean {
    return this.stoppedAt === this.end;
  }

  get hasFuture(): boolean {
    return this.furthest > this.machine.cycles || this.applied < this.inputs.length;
  }

  /** A cycle since which no instruction has run, as early as the checkpoints can show. */
  idleSince(): number {
    const { cycles, instructions } = this.machine;
    return Math.min(cycles, this.checkpoints.find((each) => each.instructions === instructions)?.cycle ?? cycles);
  }

  /** The inputs that have reached the machine as it is now. */
  past(): TimedInput[] {
    return this.inputs.slice(0, this.applied);
  }

  heldKeys(): string[] {
    const held = new Set<string>();
    for (const input of this.past()) {
      if (input.kind === "key") held[input.down ? "add" : "delete"](input.key);
    }
    return [...held];
  }

  /** New input makes a new future. */
  input(input: Input): void {
    this.forgetFuture();
    this.stoppedAt = -1;
    // With the spread last, the engine gives all inputs of a kind one shape, and each takes a third of the memory.
    this.applied = this.inputs.push({ cycle: this.machine.cycles, ...input });
    this.apply(input);
  }

  forgetFuture(): void {
    if (!this.hasFuture) return;
    const stillTrue = ({ cycle, applied }: Moment): boolean => cycle <= this.machine.cycles && applied <= this.applied;
    this.inputs.length = this.applied;
    this.keep(this.checkpoints.filter(stillTrue));
    this.nearby = this.nearby.filter(stillTrue);
    this.furthest = this.machine.cycles;
    this.stoppedAt = -1;
    this.rewrites++;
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
    const inputDue = (): boolean => inputs[this.applied]?.cycle <= machine.cycles;
    while (machine.cycles < target) {
      const checkpointDue = (this.checkpoints.at(-1)?.cycle ?? 0) + this.spacing;
      while (inputDue()) this.apply(inputs[this.applied++]);
      const [before, start] = [machine.status, machine.cycles];
      machine.runUntil(Math.min(target, checkpointDue, inputs[this.applied]?.cycle ?? target));
      if (machine.cycles >= checkpointDue) this.addCheckpoint();
      if (stopped()) break;
      if (this.cannotGoOn()) {
        // A logged input may be what the machine is waiting for, or an edit that gets it going again.
        if (inputDue()) continue;
        this.stoppedAt = machine.cycles;
        break;
      }
      if (machine.status === "halted" && before !== "halted") break;
      if (machine.cycles === start && start < checkpointDue) break;
    }
    this.furthest = this.end;
  }

  /**
   * Runs to the first boundary at or after `cycle`, through a halt if need be. Edits made at that moment are in place.
   * Keys and text given at it are still to come, so that different ones can take their place.
   */
  replayTo(cycle: number): void {
    const { machine, inputs } = this;
    for (let reached = -1; machine.cycles < cycle && machine.cycles > reached; ) {
      reached = machine.cycles;
      this.advance(cycle, () => false);
    }
    for (let next = this.applied; inputs[next]?.cycle <= machine.cycles; next++) {
      while (isEdit(inputs[next]) && this.applied <= next) this.apply(inputs[this.applied++]);
    }
  }

  /** Like `replayTo`, but from the nearest checkpoint, and in slices. `afresh` does not start from the present. */
  *seek(cycle: number, afresh = false): Generator<void, void> {
    const { machine, sliceCycles } = this;
    let best: Moment | undefined = this.checkpoints.findLast((each) => each.cycle <= cycle);
    for (const each of this.nearby) if (best && each.cycle <= cycle && each.cycle > best.cycle) best = each;
    if (best && (afresh || cycle < machine.cycles || best.cycle > machine.cycles)) this.restore(best);

    const stops = this.keepsHistory ? NEARBY_SLICES.map((slices) => cycle - slices * sliceCycles) : [];
    for (const stop of [...stops.filter((each) => each > machine.cycles + sliceCycles), cycle]) {
      for (;;) {
        const target = Math.min(stop, machine.cycles + NEARBY_SLICES[2] * sliceCycles);
        this.replayTo(target);
        if (machine.cycles < target) return;
        if (machine.cycles >= stop) break;
        yield;
      }
      if (stop < cycle) this.nearby = [...this.nearby, this.capture()].slice(-NEARBY_KEPT);
    }
  }

  /** Returns the function that comes back to exactly this moment. No input may be given in between. */
  mark(): () => void {
    const moment = this.capture();
    return () => this.restore(moment);
  }

  private cannotGoOn(): boolean {
    return this.machine.status !== "running" && this.machine.status !== "halted";
  }

  private capture(): Moment {
    const { machine, applied } = this;
    return { cycle: machine.cycles, instructions: machine.instructions, applied, snapshot: machine.snapshot() };
  }

  private restore({ snapshot, applied }: Moment): void {
    this.furthest = this.end;
    if (this.cannotGoOn()) this.stoppedAt = this.machine.cycles;
    this.machine.restore(snapshot);
    this.applied = applied;
  }

  private addCheckpoint(): void {
    const moment = this.capture();
    const weight = weigh(moment.snapshot);
    this.checkpoints.push({ ...moment, weight });
    const reserved = NEARBY_KEPT * this.total.add(weight);
    while (this.bytes + reserved > this.budgetBytes && this.checkpoints.length > 1) {
      this.spacing *= 2;
      this.keep(this.checkpoints.filter((_, index) => index % 2 === 0));
    }
  }

  private keep(checkpoints: Checkpoint[]): void {
    this.checkpoints = checkpoints;
    this.total = new TotalWeight();
    for (const { weight } of checkpoints) this.total.add(weight);
  }
}
