/** One call of a routine: its arguments, its result and the library's variables. Text has a character for each byte. */

import { bytesOfCharacters, charactersOf } from "../../support/latin1.ts";
import type { Precision } from "../cpu/core.ts";
import type { Guest } from "../services/guest.ts";
import { type LinkedLibrary, VARIABLES } from "./contents.ts";

/** A CPU's calling convention for C. Registers are given by their slots, but the FPU's arguments by their numbers. */
export interface CConvention {
  arguments: readonly number[];
  floatArguments: readonly number[];
  results: readonly [low: number, high: number];
  /** As on MIPS, every argument has its place on the stack, even one that comes in a register. */
  argumentsHavePlaces: boolean;
  stackPointer: number;
  returnAddress: number;
  /** Where a service puts the address of a function that it wants called, or else 0. */
  callee: number;
  /** What a function must keep, apart from the stack pointer. */
  saved: readonly number[];
  savedFloats: readonly number[];
  /** The size of `time_t` in the headers that programs for this CPU are compiled with. */
  timeBytes: number;
}

/** A number is a word, and a big integer is a `long long`. A routine that gives a float sets it itself. */
export type Routine = ((call: Call) => number | bigint | boolean) | ((call: Call) => void);
export type Routines = Record<string, Routine>;

const bits = new DataView(new ArrayBuffer(8));

export function bytesOfInteger(value: number | bigint, size: number): Uint8Array {
  return new Uint8Array(BigInt64Array.of(BigInt(value)).buffer, 0, size);
}

export function bytesOfReal(value: number, precision: Precision): Uint8Array {
  return new Uint8Array((precision === "single" ? Float32Array : Float64Array).of(value).buffer);
}

/** Arguments are taken in order, each by the method for its type. */
export class Call {
  readonly guest: Guest;
  readonly convention: CConvention;
  /** The call is only tried, to learn whether it must wait for input. It stores nothing. */
  readonly isTrial: boolean;
  private readonly library: LinkedLibrary;
  private words = 0;
  private floats = 0;
  private isVariadic = false;
  /** The next argument's address, once they come from a `va_list`. */
  private list: number | undefined;

  constructor(guest: Guest, convention: CConvention, library: LinkedLibrary, isTrial = false) {
    this.guest = guest;
    this.convention = convention;
    this.library = library;
    this.isTrial = isTrial;
  }

  /** What `setjmp` has to keep. */
  get keptRegisters(): number[] {
    const { stackPointer, returnAddress, saved, savedFloats } = this.convention;
    return [stackPointer, returnAddress, ...saved, ...(this.library.floats === "none" ? [] : savedFloats)];
  }

  /** The arguments that are left are those of `...`, or those in the `va_list` that comes next. */
  takeRest(from: "dots" | "list"): void {
    if (from === "list") this.list = this.int();
    this.isVariadic = true;
  }

  int(): number {
    const { registers, memory } = this.guest;
    const { arguments: slots, stackPointer, argumentsHavePlaces } = this.convention;
    if (this.list !== undefined) {
      this.list += 4;
      return memory.load((this.list - 4) | 0, 4);
    }
    const index = this.words++;
    if (index < slots.length) return registers[slots[index]];
    return memory.load((registers[stackPointer] + 4 * (argumentsHavePlaces ? index : index - slots.length)) | 0, 4);
  }

  unsigned(): number {
    return this.int() >>> 0;
  }

  long(): bigint {
    if (this.list !== undefined) this.list += this.list & 4;
    else if (this.isVariadic || this.convention.argumentsHavePlaces) this.words += this.words & 1;
    const low = this.unsigned();
    return (BigInt(this.int()) << 32n) | BigInt(low);
  }

  /** No routine has a float after an integer, which MIPS would pass in another way. */
  real(precision: Precision): number {
    const { floatArguments, argumentsHavePlaces } = this.convention;
    if (!this.isVariadic && this.usesFpu(precision)) {
      if (argumentsHavePlaces) this.words += precision === "single" ? 1 : 2;
      return this.guest.core[precision](floatArguments[this.floats++]);
    }
    if (precision === "single") bits.setInt32(0, this.int());
    else bits.setBigInt64(0, this.long());
    return precision === "single" ? bits.getFloat32(0) : bits.getFloat64(0);
  }

  string(most?: number): string {
    return this.stringAt(this.int(), most);
  }

  stringAt(address: number, most = Number.POSITIVE_INFINITY): string {
    let length = 0;
    while (length < most && this.guest.memory.peek((address + length) | 0, 1) !== 0) length++;
    this.guest.delay(length);
    return charactersOf(this.guest.read(address, Math.min(length + 1, most)).subarray(0, length));
  }

  store(address: number, bytes: Uint8Array): void {
    if (!this.isTrial) this.guest.write(address, bytes);
  }

  /** A count that is far too large faults before the host makes room for it. */
  fill(address: number, count: number, byte: number): void {
    this.guest.memory.checkBytes(address, count, "store");
    this.store(address, new Uint8Array(count).fill(byte));
  }

  /** With a zero after it. Gives the address back. */
  storeString(address: number, text: string): number {
    this.store(address, bytesOfCharacters(`${text}\0`));
    return address;
  }

  storeInteger(address: number, value: number | bigint, size = 4): void {
    this.store(address, bytesOfInteger(value, size));
  }

  give(result: number | bigint | boolean): void {
    const { registers } = this.guest;
    const [low, high] = this.convention.results;
    registers[low] = Number(typeof result === "bigint" ? BigInt.asIntN(32, result) : result);
    if (typeof result === "bigint") registers[high] = Number(BigInt.asIntN(32, result >> 32n));
  }

  giveReal(precision: Precision, value: number): void {
    if (this.usesFpu(precision)) {
      this.guest.core.setFloat(this.guest.convention.floatResult, precision, value);
      return;
    }
    // JavaScript leaves a NaN's bits open.
    const { buffer } = bytesOfReal(value, precision);
    if (precision === "single") this.give(Number.isNaN(value) ? 0x7fc00000 : new Int32Array(buffer)[0]);
    else this.give(Number.isNaN(value) ? 0x7ff8n << 48n : new BigInt64Array(buffer)[0]);
  }

  addressOf(variable: keyof typeof VARIABLES): number {
    let address = this.library.variables;
    for (const name in VARIABLES) {
      if (name === variable) break;
      address += VARIABLES[name as typeof variable];
    }
    return address;
  }

  /** This and `setWord` are for the library's own bookkeeping, which no watchpoint or check sees. */
  word(address: number): number {
    return this.guest.memory.peek(address & ~3, 4);
  }

  setWord(address: number, value: number): void {
    if (!this.isTrial) this.guest.memory.poke(address & ~3, 4, value);
  }

  private usesFpu(precision: Precision): boolean {
    return this.library.floats === "double" || this.library.floats === precision;
  }
}
