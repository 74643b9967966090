import type { Op } from "./instructions.ts";

/** The result in the low 16 bits. For an operation that sets EX, the high 16 bits are its new value. */
export function calculate(op: number, b: number, a: number, ex: number): number {
  switch (op) {
    case 2 satisfies typeof Op.ADD:
      return b + a;
    case 3 satisfies typeof Op.SUB:
      return b - a;
    case 4 satisfies typeof Op.MUL:
      return Math.imul(b, a);
    case 5 satisfies typeof Op.MLI:
      return Math.imul(toSigned(b), toSigned(a));
    case 6 satisfies typeof Op.DIV:
      return divide(b, a);
    case 7 satisfies typeof Op.DVI:
      return divide(toSigned(b), toSigned(a));
    // A remainder by zero is NaN, which `| 0` turns into the 0 that the specs ask for.
    case 8 satisfies typeof Op.MOD:
      return (b % a) | 0;
    case 9 satisfies typeof Op.MDI:
      return (toSigned(b) % toSigned(a)) | 0;
    case 10 satisfies typeof Op.AND:
      return b & a;
    case 11 satisfies typeof Op.BOR:
      return b | a;
    case 12 satisfies typeof Op.XOR:
      return b ^ a;
    // Shift counts are taken mod 32, as JavaScript does and as nearly every emulator did.
    case 13 satisfies typeof Op.SHR:
      return withEx(b >> a, (b << 16) >> a);
    case 14 satisfies typeof Op.ASR:
      return withEx(toSigned(b) >> a, (b << 16) >>> a);
    case 15 satisfies typeof Op.SHL:
      return b << a;
    case 16 satisfies typeof Op.ADX:
      return withCarry(b + a + ex);
    // EX is signed here, or the borrow of a long subtraction would be lost after its second word.
    case 17 satisfies typeof Op.SBX:
      return withCarry(b - a + toSigned(ex));
    default:
      return a;
  }
}

/** Whether an IF lets the next instruction run. */
export function passes(op: number, b: number, a: number): boolean {
  switch (op) {
    case 20 satisfies typeof Op.IFB:
      return (b & a) !== 0;
    case 21 satisfies typeof Op.IFC:
      return (b & a) === 0;
    case 22 satisfies typeof Op.IFE:
      return b === a;
    case 23 satisfies typeof Op.IFN:
      return b !== a;
    case 24 satisfies typeof Op.IFG:
      return b > a;
    case 25 satisfies typeof Op.IFA:
      return toSigned(b) > toSigned(a);
    case 26 satisfies typeof Op.IFL:
      return b < a;
    default:
      return toSigned(b) < toSigned(a);
  }
}

export function toSigned(word: number): number {
  return (word << 16) >> 16;
}

function withEx(result: number, ex: number): number {
  return (result & 0xffff) | (ex << 16);
}

function withCarry(sum: number): number {
  return withEx(sum, sum < 0 ? -1 : sum > 0xffff ? 1 : 0);
}

function divide(b: number, a: number): number {
  return a === 0 ? 0 : withEx(b / a, (b * 0x10000) / a);
}
