/** The opcodes after CB. Bits 7-3 name the operation, and bits 2-0 the operand: b c d e h l (hl) a. */
import { bit, CARRY, finishShift } from "./alu.ts";
import { displaceAndRead, readToChange } from "./transfers.ts";
import type { Z80 } from "./z80.ts";

export function executeBits(z: Z80): void {
  const opcode = z.fetchNext();
  if ((opcode & 7) === 6) operateOnMemory(z, opcode, z.hl);
  else if (isTest(opcode)) testRegister(z, opcode);
  else setRegister(z, opcode, operate(z, opcode, register(z, opcode)));
}

/** After DD CB or FD CB, the displacement comes first. The result is also copied to any register that is named. */
export function executeIndexedBits(z: Z80, index: number): void {
  const opcode = displaceAndRead(z, index);
  operateOnMemory(z, opcode, z.memptr);
}

function operateOnMemory(z: Z80, opcode: number, address: number): void {
  const value = readToChange(z, address);
  if (isTest(opcode)) {
    bit(z, value & mask(opcode), z.memptr >> 8);
  } else {
    const result = operate(z, opcode, value);
    z.write(address, result);
    setRegister(z, opcode, result);
  }
}

function testRegister(z: Z80, opcode: number): void {
  const value = register(z, opcode);
  bit(z, value & mask(opcode), value);
}

function isTest(opcode: number): boolean {
  return opcode >> 6 === 1;
}

function mask(opcode: number): number {
  return 1 << ((opcode >> 3) & 7);
}

function operate(z: Z80, opcode: number, value: number): number {
  if (opcode >= 0xc0) return value | mask(opcode); // set
  if (opcode >= 0x80) return value & ~mask(opcode); // res
  let result: number;
  // biome-ignore format: one operation a line
  switch (opcode >> 3) {
    case 0:  /* rlc */ result = (value << 1) | (value >> 7); break;
    case 1:  /* rrc */ result = (value >> 1) | (value << 7); break;
    case 2:  /* rl  */ result = (value << 1) | (z.f & CARRY); break;
    case 3:  /* rr  */ result = (value >> 1) | (z.f << 7); break;
    case 4:  /* sla */ result = value << 1; break;
    case 5:  /* sra */ result = (value >> 1) | (value & 0x80); break;
    case 6:  /* sll */ result = (value << 1) | 1; break;
    default: /* srl */ result = value >> 1;
  }
  return finishShift(z, result, opcode & 8 ? value & 1 : value >> 7);
}

function register(z: Z80, opcode: number): number {
  // biome-ignore format: one register a line
  switch (opcode & 7) {
    case 0: return z.b;
    case 1: return z.c;
    case 2: return z.d;
    case 3: return z.e;
    case 4: return z.h;
    case 5: return z.l;
    default: return z.a;
  }
}

function setRegister(z: Z80, opcode: number, value: number): void {
  // biome-ignore format: one register a line
  switch (opcode & 7) {
    case 0: z.b = value; break;
    case 1: z.c = value; break;
    case 2: z.d = value; break;
    case 3: z.e = value; break;
    case 4: z.h = value; break;
    case 5: z.l = value; break;
    case 7: z.a = value; break;
  }
}
