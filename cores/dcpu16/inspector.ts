import type { Architecture } from "../architecture.ts";
import type { CallStack } from "../call-stack.ts";
import type { Cpu, Probe } from "../cpu.ts";
import { architectureOf } from "./architecture.ts";
import { PC, RAM_WORDS, REGISTERS } from "./cells.ts";
import { REGISTER_NAMES } from "./encoding.ts";
import { explain } from "./explain.ts";
import type { Processor } from "./processor.ts";
import type { Wiring } from "./wiring.ts";

const CELLS: ReadonlyMap<string, number> = new Map(REGISTER_NAMES.map((name, index) => [name, REGISTERS + index]));

/** The debugger's view of the CPU. */
export class Inspector implements Cpu {
  readonly architecture: Architecture;
  readonly calls: CallStack;
  private readonly wiring: Wiring;
  private readonly processor: Processor;

  constructor(wiring: Wiring) {
    this.wiring = wiring;
    this.processor = wiring.processor;
    this.calls = this.processor.calls;
    this.architecture = architectureOf(this.processor.version);
  }

  get pc(): number {
    return this.processor.cells[PC];
  }

  register(name: string): number {
    return this.processor.cells[cellOf(name)];
  }

  /** Moving PC gets a halted or faulted machine going again. */
  setRegister(name: string, value: number): void {
    this.processor.cells[cellOf(name)] = value;
    if (name === "pc") this.processor.resume();
  }

  peek(address: number): number {
    return isAddress(address) ? this.processor.cells[address] : 0;
  }

  poke(address: number, value: number): boolean {
    if (isAddress(address)) this.processor.cells[address] = value;
    return isAddress(address);
  }

  call(target: number, returnTo: number): void {
    this.processor.resume();
    this.processor.call(this.pc, target & 0xffff, returnTo & 0xffff);
  }

  explain(): string {
    return explain(this.wiring);
  }

  attach(probe: Probe | undefined): void {
    this.processor.probe = probe;
  }
}

function cellOf(name: string): number {
  const cell = CELLS.get(name);
  if (cell === undefined) throw new RangeError(`the DCPU-16 has no register "${name}"`);
  return cell;
}

function isAddress(address: number): boolean {
  return address >= 0 && address < RAM_WORDS;
}
