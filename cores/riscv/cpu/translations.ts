/** The instructions that the fast loop declines, but that are worth translating. Nearly all are floating point. */

import { forBothPrecisions, type Precision } from "../../mars/cpu/core.ts";
import { Flag, Mode } from "../../mars/cpu/ieee.ts";
import { SHARED_RAM } from "../../mars/cpu/pages.ts";
import { moveDouble, readFloat, within, writeFloat } from "../../mars/cpu/translator/float.ts";
import {
  A,
  ALWAYS,
  a,
  b,
  C,
  type Calculation,
  c,
  calculations,
  isSum,
  isZero,
  RESULT,
  r,
  roundOrDecline,
} from "../../mars/cpu/translator/rounding.ts";
import { addressAt, DOUBLES, VALUE, type Writer } from "../../mars/cpu/translator/writer.ts";
import * as w from "../../wasm/emitter.ts";
import { any, constant, double, get, not, set, type Wasm } from "../../wasm/emitter.ts";
import { readField } from "../isa/fields.ts";
import { BOX } from "./core.ts";
import { DYNAMIC, FRM_SHIFT } from "./fpu.ts";
import { rd, result, rounding, rs1, rs2, rs3 } from "./operation.ts";
import { FCSR, floatSlot } from "./register-file.ts";

type Translation = (out: Writer, word: number) => Wasm;

const { add, subtract, multiply, equal } = double;
/** The parts of a fused operation. */
const [PRODUCT, SUM, REST, A_HIGH, B_HIGH, PRODUCT_ERROR, SUM_ERROR] = DOUBLES.slice(4);
const SIGN = 1 << 31;
const FRM = 7 << FRM_SHIFT;

/** By rounding mode. */
const TO_WHOLE: readonly w.Unary[] = [double.nearest, double.trunc, double.floor, double.ceil];

export const TRANSLATIONS: Readonly<Record<string, Translation>> = {
  mulhsu: (out, word) => {
    const [signed, unsigned] = [out.read(rs1(word)), out.read(rs2(word))];
    const correction = w.and(w.shiftRight(unsigned, constant(31)), signed);
    return out.write(result(word), w.add(w.multiplyHigh(signed, unsigned), correction));
  },
  flw: (out, word) => [
    out.locate("load", addressAt(out, rs1(word), readField("immediate", word)), 4),
    writeSingleBits(out, word, w.load(SHARED_RAM, get(VALUE))),
  ],
  fld: (out, word) =>
    moveDouble(out, "load", floatSlot(rd(word)), addressAt(out, rs1(word), readField("immediate", word)), 4),
  fsd: (out, word) =>
    moveDouble(out, "store", floatSlot(rs2(word)), addressAt(out, rs1(word), readField("storeOffset", word)), 4),
  "fmv.w.x": (out, word) => writeSingleBits(out, word, out.read(rs1(word))),
  "fcvt.s.d": (out, word) => [operands(out, word, "double", 1), finish(out, word, "single", calculations().convert)],
  "fcvt.d.s": (out, word) => [operands(out, word, "single", 1), finish(out, word, "double", calculations().convert)],
  ...forBothPrecisions(translationsOn),
};

function translationsOn(precision: Precision): Record<string, Translation> {
  const arithmetic =
    (name: keyof ReturnType<typeof calculations>, count = 2): Translation =>
    (out, word) => [operands(out, word, precision, count), finish(out, word, precision, calculations()[name])];
  const fused =
    (...negated: number[]): Translation =>
    (out, word) => [
      operands(out, word, precision, 3),
      negated.map(negate),
      precision === "single" ? fusedSingle(out, word) : fusedDouble(out, word),
    ];
  const withoutNan =
    (conclude: Translation): Translation =>
    (out, word) => [
      operands(out, word, precision, 2),
      out.declineIf(any(double.unequal(a, a), double.unequal(b, b))),
      conclude(out, word),
    ];
  const fromInteger =
    (convert: w.Unary): Translation =>
    (out, word) => [set(A, convert(out.read(rs1(word)))), finish(out, word, precision, calculations().convert)];

  return {
    "fadd.#": arithmetic("add"),
    "fsub.#": arithmetic("sub"),
    "fmul.#": arithmetic("mul"),
    "fdiv.#": arithmetic("div"),
    "fsqrt.#": arithmetic("sqrt", 1),
    "fmadd.#": fused(),
    "fmsub.#": fused(C),
    "fnmsub.#": fused(A),
    "fnmadd.#": fused(A, C),
    "fmin.#": withoutNan((out, word) => write(out, word, precision, double.min(a, b))),
    "fmax.#": withoutNan((out, word) => write(out, word, precision, double.max(a, b))),
    "feq.#": withoutNan((out, word) => out.write(result(word), equal(a, b))),
    "flt.#": withoutNan((out, word) => out.write(result(word), double.less(a, b))),
    "fle.#": withoutNan((out, word) => out.write(result(word), double.atMost(a, b))),
    "fsgnj.#": injectSign(precision, (_, other) => other),
    "fsgnjn.#": injectSign(precision, (_, other) => w.xor(other, constant(-1))),
    "fsgnjx.#": injectSign(precision, w.xor),
    "fcvt.w.#": toInteger(precision, SIGN, ~SIGN, double.toInteger),
    "fcvt.wu.#": toInteger(precision, 0, -1 >>> 0, double.toUnsigned),
    "fcvt.#.w": fromInteger(double.fromInteger),
    "fcvt.#.wu": fromInteger(double.fromUnsigned),
  };
}

function checkBox(out: Writer, number: number, precision: Precision): Wasm {
  return precision === "single" ? out.declineIf(w.unequal(out.read(floatSlot(number) + 1), constant(BOX))) : [];
}

function operands(out: Writer, word: number, precision: Precision, count: number): Wasm {
  return [rs1(word), rs2(word), rs3(word)]
    .slice(0, count)
    .map((number, index) => [
      checkBox(out, number, precision),
      set(A + index, readFloat(floatSlot(number), precision)),
    ]);
}

function write(out: Writer, word: number, precision: Precision, value: Wasm): Wasm {
  const slot = floatSlot(rd(word));
  return [writeFloat(slot, precision, value), precision === "single" ? out.write(slot + 1, constant(BOX)) : []];
}

function writeSingleBits(out: Writer, word: number, bits: Wasm): Wasm {
  return [out.write(floatSlot(rd(word)), bits), out.write(floatSlot(rd(word)) + 1, constant(BOX))];
}

function finish(out: Writer, word: number, precision: Precision, calculation: Calculation): Wasm {
  const mode = rounding(word);
  if (mode !== DYNAMIC && mode !== Mode.nearest) return out.declineIf(ALWAYS);
  const status = w.and(out.read(FCSR), constant(mode === DYNAMIC ? FRM | Flag.inexact : Flag.inexact));
  return [roundOrDecline(out, precision, calculation, status, Flag.inexact), write(out, word, precision, r)];
}

/** The product of two floats is exact as a double. Rounding the sum twice goes wrong only by way of a tie. */
function fusedSingle(out: Writer, word: number): Wasm {
  const [product, sum] = [get(PRODUCT), get(SUM)];
  const isTie = w.equal(w.shiftLeft(double.lowWord(sum), constant(3)), constant(SIGN));
  return [
    set(PRODUCT, multiply(a, b)),
    set(SUM, add(product, c)),
    out.declineIf(w.both(isTie, not(isSum(sum, product, c)))),
    finish(out, word, "single", { value: sum, exact: isSum(r, product, c), mayBeTiny: isZero(sum) }),
  ];
}

/**
 * Dekker's product and Knuth's sum give the result as a double and two small errors. If adding those errors is itself
 * inexact, it can mislead the last rounding only by landing on a tie, and so on a number with few bits.
 */
function fusedDouble(out: Writer, word: number): Wasm {
  const [product, sum, rest, aHigh, bHigh] = [PRODUCT, SUM, REST, A_HIGH, B_HIGH].map(get);
  const [productError, sumError] = [get(PRODUCT_ERROR), get(SUM_ERROR)];
  const upperHalf = (local: number, value: Wasm): Wasm => [
    set(local, multiply(value, double.constant((1 << 27) + 1))),
    set(local, subtract(get(local), subtract(get(local), value))),
  ];
  const [aLow, bLow] = [subtract(a, aHigh), subtract(b, bHigh)];
  const lowerParts = [multiply(aHigh, bLow), multiply(aLow, bHigh), multiply(aLow, bLow)];
  const addendPart = subtract(sum, product);
  const errorMayUnderflow = double.less(double.abs(product), double.constant(1e-250));
  return [
    set(PRODUCT, multiply(a, b)),
    out.declineIf(w.both(errorMayUnderflow, not(any(isZero(a), isZero(b))))),
    [upperHalf(A_HIGH, a), upperHalf(B_HIGH, b)],
    set(PRODUCT_ERROR, lowerParts.reduce(add, subtract(multiply(aHigh, bHigh), product))),
    set(SUM, add(product, c)),
    set(SUM_ERROR, add(subtract(product, subtract(sum, addendPart)), subtract(c, addendPart))),
    set(REST, add(productError, sumError)),
    out.declineIf(w.both(not(double.lowWord(rest)), not(isSum(rest, productError, sumError)))),
    // Taking away a positive zero keeps the sign of a zero sum.
    finish(out, word, "double", {
      value: subtract(sum, subtract(double.constant(0), rest)),
      exact: isZero(rest),
      mayBeTiny: ALWAYS,
    }),
  ];
}

/** Ties are left to the CPU, which knows whose rule to follow. */
function toInteger(precision: Precision, lowest: number, highest: number, convert: w.Unary): Translation {
  return (out, word) => {
    const dynamic = rounding(word) === DYNAMIC;
    const toWhole = TO_WHOLE[dynamic ? Mode.nearest : rounding(word)];
    if (!toWhole) return out.declineIf(ALWAYS);
    return [
      dynamic ? out.declineIf(w.and(out.read(FCSR), constant(FRM))) : [],
      operands(out, word, precision, 1),
      set(RESULT, toWhole(a)),
      out.declineIf(not(within(lowest, r, highest))),
      toWhole === double.nearest ? out.declineIf(equal(double.abs(subtract(r, a)), double.constant(0.5))) : [],
      out.write(FCSR, w.or(out.read(FCSR), w.multiply(double.unequal(r, a), constant(Flag.inexact)))),
      out.write(result(word), convert(r)),
    ];
  };
}

function injectSign(precision: Precision, sign: w.Binary): Translation {
  return (out, word) => {
    const top = (number: number): Wasm => out.read(floatSlot(number) + (precision === "double" ? 1 : 0));
    const [own, wanted] = [top(rs1(word)), sign(top(rs1(word)), top(rs2(word)))];
    const boxes = [checkBox(out, rs1(word), precision), checkBox(out, rs2(word), precision)];
    const flip = w.and(w.xor(own, wanted), constant(SIGN));
    if (precision === "single") return [boxes, writeSingleBits(out, word, w.xor(own, flip))];
    return [operands(out, word, precision, 1), write(out, word, precision, w.select(flip, double.negate(a), a))];
  };
}

function negate(local: number): Wasm {
  return set(local, double.negate(get(local)));
}
