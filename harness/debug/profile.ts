import type { Cpu } from "../../cores/cpu.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import { beginsLine } from "./breakpoints.ts";

export interface LineCost {
  file: string;
  line: number;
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

const TOP_LEVEL = -1;
/** No instruction takes longer, so one that seems to has slept, halted or called on the host. It is charged one cycle. */
const LONGEST_INSTRUCTION_CYCLES = 1000;
/** Deeper routines are looked up again on the way out. */
const REMEMBERED_DEPTH = 4096;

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
  private readonly emulator: Emulator;
  private readonly cpu: Cpu;
  private readonly byAddress = new Map<number, Tally>();
  private readonly byRoutine = new Map<number, Tally>();
  private rewrites = -1;
  /** When the last instruction that was counted began. */
  private latest = -1;
  /** The routines in progress, by depth. */
  private stack: (Tally | undefined)[] = [];
  private depth = 0;
  /** What the time since `to` will be charged to. */
  private instruction: Tally | undefined;
  private routine: Tally | undefined;

  constructor(emulator: Emulator) {
    this.emulator = emulator;
    this.cpu = emulator.cpu;
  }

  execute(address: number): void {
    const { cycles, timeline } = this.emulator;
    if (timeline.rewrites !== this.rewrites) this.restart();
    if (cycles <= this.latest) return;
    this.charge();
    this.instruction = tallyOf(this.byAddress, address);
    this.instruction.count++;
    this.latest = cycles;

    const { depth } = this.cpu.calls;
    if (depth === this.depth && this.routine) return;
    const entered = depth > this.depth;
    this.routine =
      (entered ? this.byRoutine.get(address) : this.stack[depth]) ??
      tallyOf(this.byRoutine, this.cpu.calls.frames()[0]?.target ?? TOP_LEVEL);
    if (entered) this.routine.count++;
    if (depth < REMEMBERED_DEPTH) this.stack[depth] = this.routine;
    this.depth = depth;
  }

  /** Brings the counts up to the present. */
  charge(): void {
    const { cycles } = this.emulator;
    if (cycles <= this.to || !this.instruction || !this.routine) return;
    const more = workIn(cycles - this.latest) - workIn(this.to - this.latest);
    this.instruction.cycles += more;
    this.routine.cycles += more;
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
      const cost = lines.get(`${line} ${file}`) ?? { file, line, count: 0, cycles: 0 };
      lines.set(`${line} ${file}`, cost);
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
}

function workIn(cycles: number): number {
  return cycles > LONGEST_INSTRUCTION_CYCLES ? 1 : cycles;
}

function tallyOf(tallies: Map<number, Tally>, address: number): Tally {
  let tally = tallies.get(address);
  if (!tally) {
    tally = { count: 0, cycles: 0 };
    tallies.set(address, tally);
  }
  return tally;
}
