import type { Category } from "../../cores/architecture.ts";
import { StackGauge } from "../analysis/stack-gauge.ts";
import { Profile, type RoutineCost } from "../debug/profile.ts";
import { decodeAt } from "../emulator/decode.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import { isCompiled } from "../program/line-code.ts";
import { sizeInBytes } from "../program/source-index.ts";
import type { Slices } from "../slices.ts";
import { LibraryTime } from "./library-time.ts";
import { type LineFigures, lineFigures } from "./lines.ts";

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
  routines: Pick<RoutineCost, "name" | "cycles">[];
}

/** One stretch that was measured. */
export interface Lap {
  instructions: number;
  cycles: number;
}

/** Adds up what a machine does in each `lap`. */
export class Meter implements Observer {
  readonly laps: Lap[] = [];
  private readonly emulator: Emulator;
  private readonly stack: StackGauge;
  private readonly profile: Profile;
  private readonly library: LibraryTime | undefined;
  /** Of each instruction in the profile, as it was when it first ran. */
  private readonly categories = new Map<number, Category>();
  private readonly memory = { reads: 0, writes: 0, unitsRead: 0, unitsWritten: 0 };
  private deepest = 0;

  constructor(emulator: Emulator) {
    this.emulator = emulator;
    this.stack = new StackGauge(emulator.cpu);
    this.profile = new Profile(emulator, { chargesWaits: true });
    this.library = isCompiled(emulator) ? new LibraryTime(emulator) : undefined;
  }

  /** Measures what the machine does during `action` as one lap. */
  *lap<Result>(action: Slices<Result>): Slices<Result> {
    const { emulator } = this;
    const { instructions, cycles } = emulator;
    this.stack.reset();
    this.profile.resume();
    this.noteCategory(emulator.cpu.pc);
    const remove = emulator.observe(this);
    try {
      return yield* action;
    } finally {
      remove();
      this.profile.charge();
      this.library?.pause();
      this.deepest = Math.max(this.deepest, this.stack.maximum);
      this.laps.push({ instructions: emulator.instructions - instructions, cycles: emulator.cycles - cycles });
    }
  }

  execute(address: number): void {
    this.stack.execute(address);
    this.profile.execute(address);
    this.library?.execute(address);
    this.noteCategory(address);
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
    for (const [address, { count }] of this.profile.byAddress) {
      const category = this.categories.get(address) as Category;
      if (count > 0) counts.set(category, (counts.get(category) ?? 0) + count);
    }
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

  lines(): LineFigures[] {
    const mean = (total = 0): number => total / Math.max(1, this.laps.length);
    return lineFigures(this.emulator, (address) => {
      const [own, library] = [this.profile.byAddress.get(address), this.library?.byCaller.get(address)];
      return {
        count: mean(own?.count),
        instructions: mean(own?.count) + mean(library?.instructions),
        cycles: mean(own?.cycles) + mean(library?.cycles),
        libraryCycles: mean(library?.cycles),
      };
    });
  }

  /** Inside a call, time goes to the procedure. Outside any, it goes to the nearest label above. */
  private routines(): Figures["routines"] {
    const costs = new Map<string, number>();
    const add = (name: string, cycles: number): void => void costs.set(name, (costs.get(name) ?? 0) + cycles);
    const { source } = this.emulator;
    for (const { name, address, cycles } of this.profile.routines()) if (address !== undefined) add(name, cycles);
    for (const [address, { topLevelCycles: cycles }] of this.profile.byAddress) {
      const place = source.describe(address);
      add(/^\d/.test(place) ? "(no label)" : place.replace(/\+\d+$/, ""), cycles);
    }
    return Array.from(costs, ([name, cycles]) => ({ name, cycles }))
      .filter(({ cycles }) => cycles > 0)
      .sort((a, b) => b.cycles - a.cycles);
  }

  private noteCategory(address: number): void {
    if (this.categories.size === this.profile.byAddress.size) return;
    this.categories.set(address, decodeAt(this.emulator.cpu, address).category);
  }
}
