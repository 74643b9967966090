/** The Z80's arithmetic. Whatever computes flags writes them to F and also to Q, a hidden copy that z80.ts explains. */
import type { Z80 } from "./z80.ts";

export const CARRY = 0x01;
export const SUBTRACT = 0x02;
/** Parity after logic, overflow after arithmetic. */
export const PARITY = 0x04;
export const HALF = 0x10;
export const ZERO = 0x40;
export const SIGN = 0x80;
/** The undocumented bits 3 and 5, most often copies of the result's. */
export const XY = 0x28;
const SZP = SIGN | ZERO | PARITY;

/** Sign, zero and XY of each byte. */
export const SZXY = Uint8Array.from({ length: 256 }, (_, value) => (value & (SIGN | XY)) | (value ? 0 : ZERO));
/** The same, with parity. Bit n of 0x9669 is set if n has an even number of 1 bits. */
export const SZXYP = SZXY.map((flags, value) => flags | ((0x9669 >> ((value ^ (value >> 4)) & 15)) & 1 ? PARITY : 0));

export function add(z: Z80, value: number, carry: number): void {
  const a = z.a;
  const sum = a + value + carry;
  const overflow = ((a ^ sum) & (value ^ sum) & 0x80) >> 5;
  z.a = sum & 0xff;
  z.q = z.f = SZXY[sum & 0xff] | ((a ^ value ^ sum) & HALF) | overflow | (sum >> 8);
}

/** Sets the flags of `a - value - carry`, and returns it. */
export function difference(z: Z80, a: number, value: number, carry: number): number {
  const result = a - value - carry;
  const overflow = ((a ^ value) & (a ^ result) & 0x80) >> 5;
  z.q = z.f = SZXY[result & 0xff] | ((a ^ value ^ result) & HALF) | overflow | SUBTRACT | ((result >> 8) & CARRY);
  return result & 0xff;
}

export function sub(z: Z80, value: number, carry: number): void {
  z.a = difference(z, z.a, value, carry);
}

/** Unlike `sub`, it takes XY from the operand. */
export function cp(z: Z80, value: number): void {
  difference(z, z.a, value, 0);
  z.q = z.f = (z.f & ~XY) | (value & XY);
}

export function and(z: Z80, value: number): void {
  z.a &= value;
  z.q = z.f = SZXYP[z.a] | HALF;
}

export function xor(z: Z80, value: number): void {
  z.a ^= value;
  z.q = z.f = SZXYP[z.a];
}

export function or(z: Z80, value: number): void {
  z.a |= value;
  z.q = z.f = SZXYP[z.a];
}

export function inc(z: Z80, value: number): number {
  const result = (value + 1) & 0xff;
  z.q = z.f = (z.f & CARRY) | SZXY[result] | ((value ^ result) & HALF) | (result === 0x80 ? PARITY : 0);
  return result;
}

export function dec(z: Z80, value: number): number {
  const result = (value - 1) & 0xff;
  z.q = z.f = (z.f & CARRY) | SZXY[result] | ((value ^ result) & HALF) | (result === 0x7f ? PARITY : 0) | SUBTRACT;
  return result;
}

/** Sets the flags that describe a byte, keeps the carry, and returns the byte. */
export function withFlags(z: Z80, value: number): number {
  z.q = z.f = (z.f & CARRY) | SZXYP[value];
  return value;
}

export function add16(z: Z80, left: number, right: number): number {
  const sum = left + right;
  z.idleAfterFetch(7);
  z.memptr = (left + 1) & 0xffff;
  z.q = z.f = (z.f & SZP) | ((sum >> 8) & XY) | (((left ^ right ^ sum) >> 8) & HALF) | (sum >> 16);
  return sum & 0xffff;
}

/** `adc hl` and `sbc hl` are two byte operations, with the flags of the second but zero only if both are. */
export function carryThroughHl(z: Z80, operation: typeof add, value: number): void {
  const a = z.a;
  z.idleAfterFetch(7);
  z.memptr = (z.hl + 1) & 0xffff;
  z.a = z.l;
  operation(z, value & 0xff, z.f & CARRY);
  z.l = z.a;
  z.a = z.h;
  operation(z, value >> 8, z.f & CARRY);
  z.h = z.a;
  z.a = a;
  if (z.l) z.q = z.f &= ~ZERO;
}

/** Ends `rlca`, `rrca`, `rla` or `rra`, which leave sign, zero and parity alone. */
export function finishRotateA(z: Z80, result: number, carry: number): void {
  z.a = result & 0xff;
  z.q = z.f = (z.f & SZP) | (result & XY) | carry;
}

/** Ends any other rotation or shift. */
export function finishShift(z: Z80, result: number, carry: number): number {
  z.q = z.f = SZXYP[result & 0xff] | carry;
  return result & 0xff;
}

/** `bit`, given the tested bit in its place. XY leak from a register, or from the high byte of an address. */
export function bit(z: Z80, masked: number, leak: number): void {
  z.q = z.f = (z.f & CARRY) | HALF | (SZXYP[masked] & SZP) | (leak & XY);
}

export function daa(z: Z80): void {
  const { a, f } = z;
  const carry = a > 0x99 ? CARRY : f & CARRY;
  const correction = (carry ? 0x60 : 0) | (f & HALF || (a & 0x0f) > 9 ? 0x06 : 0);
  z.a = (f & SUBTRACT ? a - correction : a + correction) & 0xff;
  z.q = z.f = SZXYP[z.a] | ((a ^ z.a) & HALF) | (f & SUBTRACT) | carry;
}

export function cpl(z: Z80): void {
  z.a ^= 0xff;
  z.q = z.f = (z.f & (SZP | CARRY)) | (z.a & XY) | HALF | SUBTRACT;
}

/** `scf` and `ccf`. The old XY survive only if the instruction before computed no flags. */
export function setCarry(z: Z80, carryOrHalf: number): void {
  z.q = z.f = (z.f & SZP) | (((z.lastQ ^ z.f) | z.a) & XY) | carryOrHalf;
}
