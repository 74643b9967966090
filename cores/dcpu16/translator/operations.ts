/** `calculate` and `passes` of arithmetic.ts, as WebAssembly. An operand may be worked out several times. */
import * as w from "../../wasm/emitter.ts";
import { constant, type Wasm } from "../../wasm/emitter.ts";
import type { Mnemonic } from "../instructions.ts";

const high = (word: Wasm): Wasm => w.shiftLeft(word, constant(16));
const signed = (word: Wasm): Wasm => w.shiftRight(high(word), constant(16));
const withEx = (result: Wasm, ex: Wasm): Wasm => w.or(w.and(result, constant(0xffff)), high(ex));

function withCarry(sum: Wasm): Wasm {
  return withEx(sum, w.subtract(w.less(constant(0xffff), sum), w.less(sum, constant(0))));
}

/** WebAssembly traps on a division by zero, where the DCPU-16 gives 0. */
function unlessZero(divisor: Wasm, divide: (divisor: Wasm) => Wasm): Wasm {
  return w.both(divisor, divide(divisor));
}

/** A division by -1 leaves no fraction. It is left out, because -32768 / -1 would overflow here, and trap. */
function signedFraction(b: Wasm, a: Wasm): Wasm {
  return w.both(w.unequal(a, constant(-1)), w.divide(high(b), a));
}

export const CALCULATIONS: Readonly<Partial<Record<Mnemonic, (b: Wasm, a: Wasm, ex: Wasm) => Wasm>>> = {
  SET: (_, a) => a,
  ADD: w.add,
  SUB: w.subtract,
  MUL: w.multiply,
  MLI: (b, a) => w.multiply(signed(b), signed(a)),
  DIV: (b, a) => unlessZero(a, (by) => withEx(w.divideUnsigned(b, by), w.divideUnsigned(high(b), by))),
  DVI: (b, a) => unlessZero(signed(a), (by) => withEx(w.divide(signed(b), by), signedFraction(b, by))),
  MOD: (b, a) => unlessZero(a, (by) => w.remainderUnsigned(b, by)),
  MDI: (b, a) => unlessZero(signed(a), (by) => w.remainder(signed(b), by)),
  AND: w.and,
  BOR: w.or,
  XOR: w.xor,
  SHR: (b, a) => withEx(w.shiftRight(b, a), w.shiftRight(high(b), a)),
  ASR: (b, a) => withEx(w.shiftRight(signed(b), a), w.shiftRightUnsigned(high(b), a)),
  SHL: w.shiftLeft,
  ADX: (b, a, ex) => withCarry(w.add(w.add(b, a), ex)),
  SBX: (b, a, ex) => withCarry(w.add(w.subtract(b, a), signed(ex))),
  STI: (_, a) => a,
  STD: (_, a) => a,
};

export const TESTS: Readonly<Partial<Record<Mnemonic, w.Binary>>> = {
  IFB: w.and,
  IFC: (b, a) => w.not(w.and(b, a)),
  IFE: w.equal,
  IFN: w.unequal,
  IFG: (b, a) => w.less(a, b),
  IFA: (b, a) => w.less(signed(a), signed(b)),
  IFL: w.less,
  IFU: (b, a) => w.less(signed(b), signed(a)),
};
