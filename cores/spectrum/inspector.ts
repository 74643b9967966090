import type { CallStack } from "../call-stack.ts";
import type { Cpu, Probe } from "../cpu.ts";
import { z80Architecture } from "../z80/architecture.ts";
import { enter } from "../z80/cpu/transfers.ts";
import { After, type Z80, type Z80State } from "../z80/cpu/z80.ts";
import { explain } from "../z80/explain.ts";
import type { Board } from "./board.ts";

/** Where a register lies in a field of the CPU. */
type Location = readonly [field: keyof Z80State | "af" | "bc" | "de" | "hl", mask: number, shift: number];

const LOCATIONS = new Map<string, Location>([
  ...(["a", "f", "b", "c", "d", "e", "h", "l", "i", "r"] as const).map((name) => [name, [name, 0xff, 0]] as const),
  ...(["af", "bc", "de", "hl", "ix", "iy", "sp", "pc", "memptr"] as const).map(
    (name) => [name, [name, 0xffff, 0]] as const,
  ),
  ...(["af", "bc", "de", "hl"] as const).map((name) => [`${name}'`, [`${name}2`, 0xffff, 0]] as const),
  ["ixh", ["ix", 0xff, 8]],
  ["ixl", ["ix", 0xff, 0]],
  ["iyh", ["iy", 0xff, 8]],
  ["iyl", ["iy", 0xff, 0]],
  ["im", ["im", 3, 0]],
  ["iff1", ["iff1", 1, 0]],
  ["iff2", ["iff2", 1, 0]],
]);

/** The Spectrum's Z80 and memory, as a debugger sees them. */
export class Inspector implements Cpu {
  readonly architecture = z80Architecture;
  private readonly board: Board;
  private readonly z: Z80;

  constructor(board: Board) {
    this.board = board;
    this.z = board.cpu;
  }

  get pc(): number {
    return this.z.pc;
  }

  get calls(): CallStack {
    return this.z.calls;
  }

  register(name: string): number {
    const [field, mask, shift] = locate(name);
    return (this.z[field] >> shift) & mask;
  }

  setRegister(name: string, value: number): void {
    const [field, mask, shift] = locate(name);
    this.z[field] = (this.z[field] & ~(mask << shift)) | ((value & mask) << shift);
    if (field === "im") this.z.im = Math.min(this.z.im, 2);
    if (field === "pc") this.z.halted = 0;
  }

  peek(address: number, bank?: number): number {
    return this.board.peek(address & 0xffff, bank);
  }

  poke(address: number, value: number, bank?: number): boolean {
    return this.board.poke(address, value, bank);
  }

  bankAt(address: number): number | undefined {
    return this.board.bankAt(address & 0xffff);
  }

  call(target: number, returnTo: number): void {
    const { z } = this;
    z.sp = (z.sp - 2) & 0xffff;
    this.poke(z.sp, returnTo & 0xff);
    this.poke((z.sp + 1) & 0xffff, returnTo >> 8);
    z.pc = returnTo & 0xffff;
    z.halted = 0;
    z.after = After.ORDINARY;
    enter(z, target & 0xffff, 0);
  }

  explain(): string {
    if (this.z.halted) return this.z.iff1 ? "waiting for an interrupt" : "halted, with interrupts off";
    return explain(
      (name) => this.register(name),
      (address) => this.peek(address),
    );
  }

  attach(probe: Probe | undefined): void {
    this.z.attach(probe);
  }
}

function locate(name: string): Location {
  const location = LOCATIONS.get(name);
  if (!location) throw new RangeError(`the Z80 has no register "${name}"`);
  return location;
}
