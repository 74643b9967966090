import type { Cpu } from "../../cores/cpu.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import { type FileLine, showPlace } from "../program/file-line.ts";
import { beginsLine } from "./breakpoints.ts";

export interface LineCost extends FileLine {
  /** How often its first instruction ran. */
  count: number;
  cycles: number;
}

export interface RoutineCost {
  name: string;
  /** Missing for the code that nothing called. */
  address?: number;
  calls: number;
  /** Its own, without those of the routines that it calls. */
  cycles: number;
}

interface Tally {
  count: number;
  cycles: number;
}

interface InstructionTally extends Tally {
  /** The part of `cycles` that was spent outside any call. */
  topLevelCycles: number;
}

const TOP_LEVEL = -1;
/** No instruction takes longer, so one that seems to has slept, halted or called on the host. It is charged one cycle. */
const LONGEST_INSTRUCTION_CYCLES = 1000;
/** Deeper routines are looked up again on the way out. */
const REMEMBERED_DEPTH = 2 ** 20;

/**
 * Where the cycles go. Each moment counts once, however often it is run again, and the counts begin afresh when
 * different input makes a new future.
 */
export class Profile implements Observer {
  /** The stretch that is counted, in cycles. */
  from = 0;
  to = 0;
  /** The part of it that was spent waiting, and is charged to no line. */
  waitCycles = 0;
  /** @internal */
  readonly byAddress = new Map<number, InstructionTally>();
  private readonly emulator: Emulator;
  private readonly cpu: Cpu;
  private readonly longestInstruction: number;
  private readonly byRoutine = new Map<number, Tally>();
  private rewrites = -1;
  /** When the last instruction that was counted began. */
  private latest = -1;
  /** The routines in progress, by depth. */
  private stack: (Tally | undefined)[] = [];
  private depth = 0;
  /** Code at this depth of calls, or less, counts as the top level. */
  private topDepth = 0;
  /** What the time since `to` will be charged to. */
  private instruction: InstructionTally | undefined;
  private routine: Tally | undefined;

  /** @internal */
  constructor(emulator: Emulator, { chargesWaits = false } = {}) {
    this.longestInstruction = chargesWaits ? Number.POSITIVE_INFINITY : LONGEST_INSTRUCTION_CYCLES;
    this.emulator = emulator;
    this.cpu = emulator.cpu;
  }

  execute(address: number): void {
    const { cycles, timeline } = this.emulator;
    if (timeline.rewrites !== this.rewrites) this.restart();
    if (cycles <= this.latest) return;
    this.charge();
    this.instruction = this.instructionAt(address);
    this.instruction.count++;
    this.latest = cycles;

    const { depth } = this.cpu.calls;
    if (depth === this.depth && this.routine) return;
    const entered = depth > this.depth;
    this.topDepth = Math.min(this.topDepth, depth);
    this.routine =
      depth === this.topDepth
        ? this.routineAt(TOP_LEVEL)
        : ((entered ? this.byRoutine.get(address) : this.stack[depth]) ??
          this.routineAt(this.cpu.calls.frames()[0]?.target ?? TOP_LEVEL));
    if (entered) this.routine.count++;
    if (depth < REMEMBERED_DEPTH) this.stack[depth] = this.routine;
    this.depth = depth;
  }

  /** @internal Counts on from here, without the time since the last count. The routine in progress is the top level. */
  resume(): void {
    if (this.emulator.timeline.rewrites !== this.rewrites) this.restart();
    this.to = this.emulator.cycles;
    this.latest = this.to - 1;
    this.depth = this.topDepth = this.cpu.calls.depth;
    this.instruction = this.instructionAt(this.cpu.pc);
    this.routine = this.routineAt(TOP_LEVEL);
  }

  /** Brings the counts up to the present. */
  charge(): void {
    const { cycles } = this.emulator;
    if (cycles <= this.to || !this.instruction || !this.routine) return;
    const more = this.workIn(cycles - this.latest) - this.workIn(this.to - this.latest);
    this.instruction.cycles += more;
    this.routine.cycles += more;
    if (this.depth === this.topDepth) this.instruction.topLevelCycles += more;
    this.waitCycles += cycles - this.to - more;
    this.to = cycles;
  }

  /** The costliest first. */
  lines(): LineCost[] {
    const lines = new Map<string, LineCost>();
    for (const [address, { count, cycles }] of this.byAddress) {
      const span = this.emulator.source.spanAt(address);
      if (!span) continue;
      const { file, line } = span;
      const cost = getOrAdd(lines, showPlace(span), () => ({ file, line, count: 0, cycles: 0 }));
      cost.cycles += cycles;
      if (beginsLine(address, this.emulator)) cost.count += count;
    }
    return [...lines.values()].sort((a, b) => b.cycles - a.cycles);
  }

  /** The costliest first. */
  routines(): RoutineCost[] {
    return [...this.byRoutine]
      .map(([address, { count: calls, cycles }]) =>
        address === TOP_LEVEL
          ? { name: "(top level)", calls, cycles }
          : { name: this.emulator.source.describe(address), address, calls, cycles },
      )
      .sort((a, b) => b.cycles - a.cycles);
  }

  private restart(): void {
    this.byAddress.clear();
    this.byRoutine.clear();
    this.from = this.to = this.emulator.cycles;
    this.rewrites = this.emulator.timeline.rewrites;
    this.latest = -1;
    this.waitCycles = 0;
    this.stack = [];
    this.depth = this.cpu.calls.depth;
    this.instruction = this.routine = undefined;
  }

  private workIn(cycles: number): number {
    return cycles > this.longestInstruction ? 1 : cycles;
  }

  private instructionAt(address: number): InstructionTally {
    return this.byAddress.get(address) ?? added(this.byAddress, address, { count: 0, cycles: 0, topLevelCycles: 0 });
  }

  private routineAt(address: number): Tally {
    return this.byRoutine.get(address) ?? added(this.byRoutine, address, { count: 0, cycles: 0 });
  }
}

function added<Value>(map: Map<number, Value>, address: number, value: Value): Value {
  map.set(address, value);
  return value;
}
