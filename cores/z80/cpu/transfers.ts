/** Instructions that move data or control, with their bus cycles and what they leave in MEMPTR. */
import type { Z80 } from "./z80.ts";

/** Reads a signed displacement, then works for 5 T with its address on the bus. Returns `base` plus it. */
export function displacedAddress(z: Z80, base: number): number {
  const at = z.pc;
  const offset = (z.byte() << 24) >> 24;
  z.idle(at, 5);
  z.memptr = (base + offset) & 0xffff;
  return z.memptr;
}

/** Where a byte follows the displacement, reading it overlaps the sum. Returns the byte, with the sum in MEMPTR. */
export function displaceAndRead(z: Z80, base: number): number {
  z.memptr = (base + ((z.byte() << 24) >> 24)) & 0xffff;
  const value = z.byte();
  z.idle((z.pc - 1) & 0xffff, 2);
  return value;
}

export function jr(z: Z80, taken: number): void {
  if (taken) z.pc = displacedAddress(z, z.pc + 1);
  else z.byte();
}

export function jp(z: Z80, taken: number): void {
  z.memptr = z.word();
  if (taken) z.pc = z.memptr;
}

export function call(z: Z80, taken: number): void {
  z.memptr = z.word();
  if (!taken) return;
  z.idle((z.pc - 1) & 0xffff, 1);
  z.push(z.pc);
  enter(z, z.memptr, 3);
}

export function rst(z: Z80, target: number): void {
  push(z, z.pc);
  enter(z, target, 1);
}

/** Jumps into a procedure, from an instruction of `size` bytes that has pushed PC. */
export function enter(z: Z80, target: number, size: number): void {
  z.calls.enter((z.pc - size) & 0xffff, target, z.pc);
  z.pc = z.memptr = target;
}

export function ret(z: Z80): void {
  z.pc = z.memptr = z.pop();
  z.calls.leave(z.pc);
}

export function retIf(z: Z80, taken: number): void {
  z.idleAfterFetch(1);
  if (taken) ret(z);
}

export function push(z: Z80, value: number): void {
  z.idleAfterFetch(1);
  z.push(value);
}

/** A word that has been through the address incrementer, which takes 2 T and sets no flags. */
export function viaIncrementer(z: Z80, value: number): number {
  z.idleAfterFetch(2);
  return value & 0xffff;
}

export function loadA(z: Z80, address: number): void {
  z.a = z.read(address);
  z.memptr = (address + 1) & 0xffff;
}

export function storeA(z: Z80, address: number): void {
  z.write(address, z.a);
  z.memptr = (z.a << 8) | ((address + 1) & 0xff);
}

/** `ld rr,(nn)` */
export function loadWord(z: Z80): number {
  const address = z.word();
  z.memptr = (address + 1) & 0xffff;
  return z.read(address) | (z.read(z.memptr) << 8);
}

/** `ld (nn),rr` */
export function storeWord(z: Z80, value: number): void {
  const address = z.word();
  z.memptr = (address + 1) & 0xffff;
  z.write(address, value & 0xff);
  z.write(z.memptr, value >> 8);
}

/** The first half of changing a byte in place: a read, and 1 T to work on it. */
export function readToChange(z: Z80, address: number): number {
  const value = z.read(address);
  z.idle(address, 1);
  return value;
}

/** `ex (sp),rr`. Returns what was on the stack. */
export function exchangeTop(z: Z80, value: number): number {
  const high = (z.sp + 1) & 0xffff;
  z.memptr = z.read(z.sp) | (readToChange(z, high) << 8);
  z.write(high, value >> 8);
  z.write(z.sp, value & 0xff);
  z.idle(z.sp, 2);
  return z.memptr;
}

export function exAf(z: Z80): void {
  const af = z.af;
  z.af = z.af2;
  z.af2 = af;
}

export function exDeHl(z: Z80): void {
  const de = z.de;
  z.de = z.hl;
  z.hl = de;
}

export function exx(z: Z80): void {
  const { bc, de, hl } = z;
  z.bc = z.bc2;
  z.de = z.de2;
  z.hl = z.hl2;
  z.bc2 = bc;
  z.de2 = de;
  z.hl2 = hl;
}

export function input(z: Z80, port: number): number {
  z.memptr = (port + 1) & 0xffff;
  return z.input(port);
}

/** `out (n),a` */
export function outputA(z: Z80): void {
  const low = z.byte();
  z.output((z.a << 8) | low, z.a);
  z.memptr = (z.a << 8) | ((low + 1) & 0xff);
}

/** `out (c),r` */
export function outputC(z: Z80, value: number): void {
  z.output(z.bc, value);
  z.memptr = (z.bc + 1) & 0xffff;
}
