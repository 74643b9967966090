/**
 * IEEE 754's modes and flags in translated code. WebAssembly rounds to nearest and raises no flags, so an instruction is
 * declined unless that is the mode and it has no flag to add: its result is ordinary, and exact or the inexact flag is up already.
 */
import * as w from "../../../wasm/emitter.ts";
import { all, any, constant, double, get, not, set, type Wasm } from "../../../wasm/emitter.ts";
import type { Precision } from "../core.ts";
import { FORMATS } from "../ieee.ts";
import { rounded } from "./float.ts";
import { DOUBLES, type Writer } from "./writer.ts";

const { subtract, multiply, equal } = double;
/** The locals of the operands and the result. */
export const [A, B, C, RESULT] = DOUBLES;
export const [a, b, c, r] = [A, B, C, RESULT].map(get);
export const ALWAYS = constant(1);

/** What an instruction works out from the operands. */
export interface Calculation {
  value: Wasm;
  /** True only if the rounded result is exact. */
  exact: Wasm;
  /** True only if a tiny result is exact. */
  mayBeTiny: Wasm;
}

/** A tiny sum is always exact. */
export function calculations(): Record<"add" | "sub" | "mul" | "div" | "sqrt" | "convert", Calculation> {
  return {
    add: { value: double.add(a, b), exact: isSum(r, a, b), mayBeTiny: ALWAYS },
    sub: { value: subtract(a, b), exact: isSum(r, a, double.negate(b)), mayBeTiny: ALWAYS },
    mul: { value: multiply(a, b), exact: isProduct(r, a, b), mayBeTiny: any(isZero(a), isZero(b)) },
    div: { value: double.divide(a, b), exact: isProduct(a, r, b), mayBeTiny: isZero(a) },
    sqrt: { value: double.sqrt(a), exact: isProduct(a, r, r), mayBeTiny: ALWAYS },
    convert: { value: a, exact: equal(r, a), mayBeTiny: isZero(a) },
  };
}

/** Rounds into `RESULT`, or declines. `status` is the bits of the mode, which are 0 for nearest, and the `inexact` flag. */
export function roundOrDecline(
  out: Writer,
  precision: Precision,
  { value, exact, mayBeTiny }: Calculation,
  status: Wasm,
  inexact: number,
): Wasm {
  const { smallestNormal, largest } = FORMATS[precision];
  const isUsual = w.equal(status, constant(inexact));
  const inRange = double.atMost(double.abs(r), double.constant(largest));
  const isTiny = double.atMost(double.abs(r), double.constant(smallestNormal));
  return [
    set(RESULT, rounded(precision, value)),
    out.declineIf(not(inRange)),
    mayBeTiny === ALWAYS ? [] : out.declineIf(w.both(isTiny, not(mayBeTiny))),
    out.declineIf(w.both(not(isUsual), w.or(status, not(exact)))),
  ];
}

export function isZero(value: Wasm): Wasm {
  return equal(value, double.constant(0));
}

/** Taking the larger term from a rounded sum is always exact, so it gives the smaller one only if nothing was lost. */
export function isSum(sum: Wasm, left: Wasm, right: Wasm): Wasm {
  return all(equal(subtract(sum, left), right), equal(subtract(sum, right), left));
}

/** It can tell only for factors that fit in a float. */
function isProduct(product: Wasm, left: Wasm, right: Wasm): Wasm {
  const fits = (factor: Wasm): Wasm => equal(rounded("single", factor), factor);
  return all(fits(left), fits(right), equal(multiply(left, right), product));
}
