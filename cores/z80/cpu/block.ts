/** `ldi`, `cpi`, `ini`, `outi` and their kin. `step` is 1 or -1. A repeat is the same instruction fetched again. */
import { CARRY, difference, HALF, PARITY, SIGN, SUBTRACT, SZXY, SZXYP, XY, ZERO } from "./alu.ts";
import type { Z80 } from "./z80.ts";

export function blockLoad(z: Z80, step: number, repeats: boolean): void {
  const { hl, de } = z;
  const value = z.read(hl);
  z.write(de, value);
  z.idle(de, 2);
  z.hl = (hl + step) & 0xffff;
  z.de = (de + step) & 0xffff;
  const more = countDown(z);
  z.q = z.f = (z.f & (SIGN | ZERO | CARRY)) | more | leakedXy(value + z.a);
  if (repeats && more) repeat(z, de);
}

export function blockCompare(z: Z80, step: number, repeats: boolean): void {
  const hl = z.hl;
  const carry = z.f & CARRY;
  const result = difference(z, z.a, z.read(hl), 0);
  z.idle(hl, 5);
  z.hl = (hl + step) & 0xffff;
  z.memptr = (z.memptr + step) & 0xffff;
  const more = countDown(z);
  z.q = z.f = (z.f & (SIGN | ZERO | HALF | SUBTRACT)) | carry | more | leakedXy(z.f & HALF ? result - 1 : result);
  if (repeats && more && result) repeat(z, hl);
}

export function blockInput(z: Z80, step: number, repeats: boolean): void {
  const { hl, bc } = z;
  z.idleAfterFetch(1);
  const value = z.input(bc);
  z.write(hl, value);
  z.memptr = (bc + step) & 0xffff;
  z.b = (z.b - 1) & 0xff;
  z.hl = (hl + step) & 0xffff;
  setPortFlags(z, value, (z.c + step) & 0xff);
  if (repeats && z.b) repeatPort(z, hl);
}

export function blockOutput(z: Z80, step: number, repeats: boolean): void {
  z.idleAfterFetch(1);
  const value = z.read(z.hl);
  z.b = (z.b - 1) & 0xff;
  z.output(z.bc, value);
  z.memptr = (z.bc + step) & 0xffff;
  z.hl = (z.hl + step) & 0xffff;
  setPortFlags(z, value, z.l);
  if (repeats && z.b) repeatPort(z, z.bc);
}

/** Returns the parity flag, which here says that BC has not run out. */
function countDown(z: Z80): number {
  const bc = (z.bc - 1) & 0xffff;
  z.bc = bc;
  return bc ? PARITY : 0;
}

/** Flag bit 3 is bit 3 of an inner sum, and flag bit 5 is its bit 1. */
function leakedXy(sum: number): number {
  return (sum & 0x08) | ((sum << 4) & 0x20);
}

function setPortFlags(z: Z80, value: number, addend: number): void {
  const sum = value + addend;
  const parity = SZXYP[(sum & 7) ^ z.b] & PARITY;
  z.q = z.f = SZXY[z.b] | (value & 0x80 ? SUBTRACT : 0) | (sum > 0xff ? HALF | CARRY : 0) | parity;
}

/** Winding PC back leaks its high byte into XY, which an interrupt handler can see. */
function repeat(z: Z80, addressOnBus: number): void {
  z.idle(addressOnBus, 5);
  z.pc = (z.pc - 2) & 0xffff;
  z.memptr = (z.pc + 1) & 0xffff;
  z.q = z.f = (z.f & ~XY) | ((z.pc >> 8) & XY);
}

/** Meanwhile the ALU steps B once more if there was a carry, and that leaks into half carry and parity. */
function repeatPort(z: Z80, addressOnBus: number): void {
  repeat(z, addressOnBus);
  const next = z.f & CARRY ? z.b + (z.f & SUBTRACT ? -1 : 1) : z.b;
  z.q = z.f = ((z.f & ~HALF) | ((z.b ^ next) & HALF)) ^ (~SZXYP[next & 7] & PARITY);
}
