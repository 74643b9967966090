/** Decides when the DCPU-16's code is translated, and runs the translation. No result depends on either. */
import type { CallStack } from "../../call-stack.ts";
import { compile } from "../../wasm/module.ts";
import { PC, RAM_WORDS } from "../cells.ts";
import type { Tally } from "../fast-loop.ts";
import { discover, type Memory } from "./discover.ts";
import { COUNT_OFFSET, ENTRIES_OFFSET, translate } from "./translate.ts";

/**
 * The fast loop runs `cycles` before the first translation, which has at most `instructions`. Both double
 * each time, so translating never takes much longer than running has, even if the program keeps changing itself.
 */
const FIRST = { cycles: 400_000, instructions: 128 };
const MOST_INSTRUCTIONS = 1024;
/** While there is a translation, the fast loop looks for a way into it after this many cycles. */
const STRETCH = 100;
/** An engine optimises WebAssembly in the background, and uses the result from the next call on. */
const LONGEST_CALL = 500_000;
const WASM_PAGES = 5;

interface Cpu extends Memory {
  /** Replaced, once, by a copy that translated code can reach. */
  cells: Uint16Array;
  readonly calls: CallStack;
}

interface Translation {
  /** Not 0 at the address of each of its instructions. */
  entries: Uint16Array;
  run(cycles: number, address: number): number;
  count: Int32Array;
}

export class HotCode {
  private readonly cpu: Cpu;
  /** Where the program was at each translation, the latest first. */
  private readonly roots: number[] = [];
  private memory: WebAssembly.Memory | undefined;
  private translation: Translation | undefined;
  private cyclesUntilTranslation: number;
  private readonly firstCycles: number;

  constructor(cpu: Cpu, firstCycles = FIRST.cycles) {
    this.cpu = cpu;
    this.cyclesUntilTranslation = this.firstCycles = firstCycles;
  }

  /** How long the fast loop may run before `run` is asked again. */
  get stretch(): number {
    return this.translation ? STRETCH : Math.min(this.cyclesUntilTranslation, LONGEST_CALL);
  }

  /** Runs as the fast loop does, if the next instruction has been translated. Returns whether it ran. */
  run(budget: number, tally: Tally): boolean {
    const { translation } = this;
    const address = this.cpu.cells[PC];
    if (!translation?.entries[address]) return false;
    const fuel = Math.min(budget, LONGEST_CALL);
    tally.cycles = fuel - translation.run(fuel, address);
    tally.instructions = translation.count[0];
    return true;
  }

  /** Counts cycles that ran without translation, and translates once there have been enough. */
  warm(cycles: number): void {
    this.cyclesUntilTranslation -= cycles;
    if (this.cyclesUntilTranslation > 0) return;
    const scale = 2 ** this.roots.length;
    this.roots.unshift(this.cpu.cells[PC]);
    this.cyclesUntilTranslation = this.firstCycles * scale * 2;
    this.translate(Math.min(FIRST.instructions * scale, MOST_INSTRUCTIONS));
  }

  private translate(most: number): void {
    const { cpu } = this;
    const instructions = discover(cpu, this.roots, most);
    if (instructions.length === 0) return;
    const module = compile(translate(cpu.version, instructions));
    const memory = module && this.sharedMemory();
    if (!module || !memory) {
      this.cyclesUntilTranslation = Number.POSITIVE_INFINITY;
      return;
    }
    const entries = new Uint16Array(memory.buffer, ENTRIES_OFFSET, RAM_WORDS).fill(0);
    for (const [index, { address }] of instructions.entries()) entries[address] = index + 1;
    const imports = { memory, enter: cpu.calls.enter.bind(cpu.calls), leave: cpu.calls.leave.bind(cpu.calls) };
    const run = new WebAssembly.Instance(module, { imports }).exports.run as Translation["run"];
    this.translation = { entries, run, count: new Int32Array(memory.buffer, COUNT_OFFSET, 1) };
  }

  /** Moves the CPU's cells into WebAssembly's memory, the first time. Undefined if the host has no room for that. */
  private sharedMemory(): WebAssembly.Memory | undefined {
    const { cpu } = this;
    if (this.memory) return this.memory;
    try {
      this.memory = new WebAssembly.Memory({ initial: WASM_PAGES });
    } catch {
      return undefined;
    }
    const cells = new Uint16Array(this.memory.buffer, 0, cpu.cells.length);
    cells.set(cpu.cells);
    cpu.cells = cells;
    return this.memory;
  }
}
