import type { Category, Instruction } from "../../cores/architecture.ts";
import { StackGauge } from "../analysis/stack-gauge.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import { sizeInBytes } from "../program/source-index.ts";

export interface RoutineCost {
  name: string;
  /** Its own, without those of the routines that it calls. */
  cycles: number;
}

/** Of a game, all but the sizes and the stack are means over its moves. */
export interface Figures {
  codeBytes: number;
  dataBytes: number;
  instructions: number;
  cycles: number;
  microseconds: number;
  /** Accesses to data, and what they moved. Fetches of instructions are left out. */
  reads: number;
  writes: number;
  bytesRead: number;
  bytesWritten: number;
  stackBytes: number;
  /** Instructions of each kind. */
  mix: Partial<Record<Category, number>>;
  /** The costliest first. */
  routines: RoutineCost[];
}

/** One stretch that was measured. */
export interface Lap {
  instructions: number;
  cycles: number;
}

interface Site {
  instruction: Instruction;
  count: number;
  /** Spent here outside any call. */
  cycles: number;
}

/** Deeper calls are charged to the routine at this depth. */
const TRACKED_CALLS = 1024;

/** Adds up what a machine does in each `lap`. */
export class Meter implements Observer {
  readonly laps: Lap[] = [];
  private readonly emulator: Emulator;
  private readonly stack: StackGauge;
  private readonly sites = new Map<number, Site>();
  /** By the address that was called. */
  private readonly procedures = new Map<number, { cycles: number }>();
  /** The procedures that have been entered in this lap and not left. */
  private readonly entered: { cycles: number }[] = [];
  private readonly memory = { reads: 0, writes: 0, unitsRead: 0, unitsWritten: 0 };
  private outerDepth = 0;
  private deepest = 0;
  private previous: Site | undefined;
  /** Who pays for the cycles since `paidTo`. */
  private payer = { cycles: 0 };
  private paidTo = 0;

  constructor(emulator: Emulator) {
    this.emulator = emulator;
    this.stack = new StackGauge(emulator.cpu);
  }

  /** Measures what the machine does during `action` as one lap. */
  async lap<Result>(action: () => Promise<Result>): Promise<Result> {
    const { emulator } = this;
    const { instructions, cycles } = emulator;
    this.stack.reset();
    this.entered.length = 0;
    this.outerDepth = emulator.cpu.calls.depth;
    this.payer = this.siteAt(emulator.cpu.pc);
    this.paidTo = cycles;
    const remove = emulator.observe(this);
    const result = await action().finally(remove);
    this.payer.cycles += emulator.cycles - this.paidTo;
    this.deepest = Math.max(this.deepest, this.stack.maximum);
    this.laps.push({ instructions: emulator.instructions - instructions, cycles: emulator.cycles - cycles });
    return result;
  }

  execute(address: number): void {
    const { cycles, cpu } = this.emulator;
    const { entered } = this;
    this.payer.cycles += cycles - this.paidTo;
    this.paidTo = cycles;
    this.stack.execute(address);

    this.outerDepth = Math.min(this.outerDepth, cpu.calls.depth);
    const depth = Math.min(TRACKED_CALLS, cpu.calls.depth - this.outerDepth);
    while (entered.length > depth) entered.pop();
    while (entered.length < depth) entered.push(this.procedureAt(address));

    const site = this.siteAt(address);
    site.count++;
    this.payer = depth > 0 ? entered[depth - 1] : site;
    this.previous = site;
  }

  read(_address: number, size: number): void {
    this.memory.reads++;
    this.memory.unitsRead += size;
  }

  write(_address: number, size: number): void {
    this.memory.writes++;
    this.memory.unitsWritten += size;
  }

  figures(): Figures {
    const { program, machine, cpu } = this.emulator;
    const { laps, memory } = this;
    const unitBytes = cpu.architecture.unitBits / 8;
    const mean = (total: number): number => Math.round((100 * total) / Math.max(1, laps.length)) / 100;
    const total = (key: keyof Lap): number => laps.reduce((sum, lap) => sum + lap[key], 0);
    const size = sizeInBytes(program);
    // An image has no source to tell its code from its data.
    const dataUnits = program.sourceMap.reduce((sum, span) => sum + (span.kind === "data" ? span.size : 0), 0);
    const counts = new Map<Category, number>();
    for (const { instruction, count } of this.sites.values())
      if (count > 0) counts.set(instruction.category, (counts.get(instruction.category) ?? 0) + count);
    return {
      codeBytes: size - dataUnits * unitBytes,
      dataBytes: dataUnits * unitBytes,
      instructions: mean(total("instructions")),
      cycles: mean(total("cycles")),
      microseconds: mean((total("cycles") * 1e6) / machine.description.clockHz),
      reads: mean(memory.reads),
      writes: mean(memory.writes),
      bytesRead: mean(memory.unitsRead * unitBytes),
      bytesWritten: mean(memory.unitsWritten * unitBytes),
      stackBytes: this.deepest * unitBytes,
      mix: Object.fromEntries([...counts].map(([category, count]) => [category, mean(count)])),
      routines: this.routines().map(({ name, cycles }) => ({ name, cycles: mean(cycles) })),
    };
  }

  /** Inside a call, time goes to the procedure. Outside any, it goes to the nearest label above. */
  private routines(): RoutineCost[] {
    const costs = new Map<string, number>();
    const add = (name: string, cycles: number): void => void costs.set(name, (costs.get(name) ?? 0) + cycles);
    const { source } = this.emulator;
    for (const [address, { cycles }] of this.procedures) add(source.describe(address), cycles);
    for (const [address, { cycles }] of this.sites) {
      const place = source.describe(address);
      add(/^\d/.test(place) ? "(no label)" : place.replace(/\+\d+$/, ""), cycles);
    }
    return Array.from(costs, ([name, cycles]) => ({ name, cycles }))
      .filter(({ cycles }) => cycles > 0)
      .sort((a, b) => b.cycles - a.cycles);
  }

  private siteAt(address: number): Site {
    let site = this.sites.get(address);
    if (!site) {
      const { cpu } = this.emulator;
      site = { instruction: cpu.architecture.decode((at) => cpu.peek(at), address), count: 0, cycles: 0 };
      this.sites.set(address, site);
    }
    return site;
  }

  /** The first instruction after a call is the procedure's own, unless it is in a delay slot. */
  private procedureAt(first: number): { cycles: number } {
    const call = this.previous?.instruction;
    const address = call?.flow === "call" ? (call.target ?? first) : first;
    const procedure = this.procedures.get(address) ?? { cycles: 0 };
    this.procedures.set(address, procedure);
    return procedure;
  }
}
