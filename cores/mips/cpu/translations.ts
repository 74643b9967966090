/** The instructions that the fast loop declines, but that compiled programs use often enough to translate. */

import { forBothPrecisions, type Precision } from "../../mars/cpu/core.ts";
import { SHARED_RAM } from "../../mars/cpu/pages.ts";
import { destination, F0, FCC, HI, LO } from "../../mars/cpu/slots.ts";
import { moveDouble, readFloat, rounded, within, writeFloat } from "../../mars/cpu/translator/float.ts";
import { divideIntoHiLo } from "../../mars/cpu/translator/integer.ts";
import { type Action, addressAt, DOUBLES, VALUE, type Writer } from "../../mars/cpu/translator/writer.ts";
import { signed } from "../../support/numerals.ts";
import * as w from "../../wasm/emitter.ts";
import { constant, double, get, set, type Wasm } from "../../wasm/emitter.ts";
import { bitFieldOf, readField } from "../isa/instructions.ts";
import { CONDITIONS } from "../isa/release2.ts";
import { fd, flag, fr, fs, ft, rd, resultFlag, rs, rt } from "./operation.ts";
import { FCSR } from "./register-file.ts";
import { CONTROL, FLAG_BITS } from "./release2.ts";

export type Translation = (out: Writer, word: number) => Wasm;

const [RESULT] = DOUBLES;
const SIGN = 1 << 31;
const ONES = constant(-1);

const always: Translation = () => constant(1);
const zero: Translation = (out, word) => w.not(out.read(rt(word)));
const notZero: Translation = (out, word) => out.read(rt(word));
const flagSet: Translation = (out, word) => w.and(out.read(FCC), constant(1 << flag(word)));
const flagClear: Translation = (out, word) => w.not(flagSet(out, word));
const withOffset: Translation = (out, word) => addressAt(out, rs(word), signed(word, 16));
const indexed: Translation = (out, word) => w.add(out.read(rs(word)), out.read(rt(word)));

export const TRANSLATIONS: Readonly<Record<string, Translation>> = {
  multu: (out, word) => {
    const [a, b] = [out.read(rs(word)), out.read(rt(word))];
    return [out.write(HI, w.multiplyHighUnsigned(a, b)), out.write(LO, w.multiply(a, b))];
  },
  divu: (out, word) => divideIntoHiLo(out, w.divideUnsigned, out.read(rs(word)), out.read(rt(word))),
  madd: accumulate(w.multiplyHigh, w.add),
  maddu: accumulate(w.multiplyHighUnsigned, w.add),
  msub: accumulate(w.multiplyHigh, w.subtract),
  msubu: accumulate(w.multiplyHighUnsigned, w.subtract),
  clo: (out, word) => out.write(destination(rd(word)), w.leadingZeros(w.xor(out.read(rs(word)), ONES))),
  clz: (out, word) => out.write(destination(rd(word)), w.leadingZeros(out.read(rs(word)))),
  seb: extendSign(8),
  seh: extendSign(16),
  wsbh: (out, word) => {
    const [value, lowBytes] = [out.read(rt(word)), constant(0x00ff00ff)];
    const raised = w.shiftLeft(w.and(value, lowBytes), constant(8));
    return out.write(destination(rd(word)), w.or(raised, w.and(w.shiftRight(value, constant(8)), lowBytes)));
  },
  rotr: (out, word) => rotateRight(out, word, constant(readField("shift", word))),
  rotrv: (out, word) => rotateRight(out, word, out.read(rs(word))),
  ext: (out, word) => {
    const { position, mask } = bitFieldOf("width", word);
    const field = w.and(out.read(rs(word)), constant(mask));
    return out.write(destination(rt(word)), w.shiftRightUnsigned(field, constant(position)));
  },
  ins: (out, word) => {
    const { position, mask } = bitFieldOf("lastBit", word);
    const field = w.and(w.shiftLeft(out.read(rs(word)), constant(position)), constant(mask));
    return out.write(destination(rt(word)), w.or(w.and(out.read(rt(word)), constant(~mask)), field));
  },
  movz: moveIf(zero),
  movn: moveIf(notZero),
  movf: moveIf(flagClear),
  movt: moveIf(flagSet),
  // Compilers put one after each division.
  teq: (out, word) => out.declineIf(w.equal(out.read(rs(word)), out.read(rt(word)))),

  lwl: movePart("load", w.shiftLeft, true),
  lwr: movePart("load", w.shiftRightUnsigned, false),
  swl: movePart("store", w.shiftRightUnsigned, true),
  swr: movePart("store", w.shiftLeft, false),
  sc: (out, word) => [
    out.locate("store", withOffset(out, word), 4),
    w.store(SHARED_RAM, get(VALUE), out.read(rt(word))),
    out.write(destination(rt(word)), constant(1)),
  ],

  ldc1: access("load", "double", ft, withOffset),
  sdc1: access("store", "double", ft, withOffset),
  lwxc1: access("load", "single", fd, indexed),
  ldxc1: access("load", "double", fd, indexed),
  swxc1: access("store", "single", fs, indexed),
  sdxc1: access("store", "double", fs, indexed),
  cfc1: (out, word) => {
    const first = w.shiftLeft(w.and(out.read(FCC), constant(1)), constant(23));
    const others = w.shiftLeft(w.and(out.read(FCC), constant(0xfe)), constant(24));
    return out.write(destination(rt(word)), rd(word) === CONTROL ? w.any(out.read(FCSR), first, others) : constant(0));
  },
  ctc1: (out, word) => {
    const value = out.read(rt(word));
    const first = w.and(w.shiftRight(value, constant(23)), constant(1));
    const others = w.and(w.shiftRight(value, constant(24)), constant(0xfe));
    if (rd(word) !== CONTROL) return [];
    return [out.write(FCSR, w.and(value, constant(~FLAG_BITS))), out.write(FCC, w.or(first, others))];
  },
  "mov.d": moveFloat("double", always),
  "cvt.s.d": (out, word) => result(out, word, "single", operand(out, fs(word), "double")),
  "cvt.d.s": (out, word) => result(out, word, "double", operand(out, fs(word), "single")),
  ...forBothPrecisions(floatTranslations),
};

function floatTranslations(precision: Precision): Record<string, Translation> {
  const first: Translation = (out, word) => operand(out, fs(word), precision);
  const arithmetic =
    (operation: w.Binary): Translation =>
    (out, word) =>
      result(out, word, precision, operation(first(out, word), operand(out, ft(word), precision)));
  const compare =
    (holds: w.Binary): Translation =>
    (out, word) => {
      const [a, b] = [fs(word), ft(word)].map((number) => readFloat(F0 + number, precision));
      const bit = w.shiftLeft(holds(a, b), constant(resultFlag(word)));
      const others = w.and(out.read(FCC), constant(~(1 << resultFlag(word))));
      return [declineOdd(out, fs(word) | ft(word), precision), out.write(FCC, w.or(others, bit))];
    };
  // Before release 6 the product is rounded, and then the sum.
  const multiplyAdd =
    (combine: w.Binary, negates: boolean): Translation =>
    (out, word) => {
      const product = rounded(precision, double.multiply(first(out, word), operand(out, ft(word), precision)));
      const sum = combine(product, operand(out, fr(word), precision));
      return result(out, word, precision, negates ? double.negate(sum) : sum);
    };
  const truncate: Translation = (out, word) => [
    set(RESULT, first(out, word)),
    out.declineIf(w.not(within(SIGN, get(RESULT), ~SIGN))),
    out.write(F0 + fd(word), double.toInteger(get(RESULT))),
  ];
  return {
    "add.#": arithmetic(double.add),
    "sub.#": arithmetic(double.subtract),
    "mul.#": arithmetic(double.multiply),
    "div.#": arithmetic(double.divide),
    "sqrt.#": (out, word) => result(out, word, precision, double.sqrt(first(out, word))),
    "abs.#": moveFloat(precision, always, (high) => w.and(high, constant(~SIGN))),
    "neg.#": moveFloat(precision, always, (high) => w.xor(high, constant(SIGN))),
    "movz.#": moveFloat(precision, zero),
    "movn.#": moveFloat(precision, notZero),
    "movf.#": moveFloat(precision, flagClear),
    "movt.#": moveFloat(precision, flagSet),
    ...Object.fromEntries(CONDITIONS.map((condition, code) => [`c.${condition}.#`, compare(relation(code))])),
    "recip.#": (out, word) => result(out, word, precision, double.divide(double.constant(1), first(out, word))),
    "madd.#": multiplyAdd(double.add, false),
    "msub.#": multiplyAdd(double.subtract, false),
    "nmadd.#": multiplyAdd(double.add, true),
    "nmsub.#": multiplyAdd(double.subtract, true),
    "cvt.w.#": truncate,
    "trunc.w.#": truncate,
    "cvt.#.w": (out, word) => result(out, word, precision, double.fromInteger(out.read(F0 + fs(word)))),
  };
}

/** See `CONDITIONS`. What holds for a NaN too is the opposite of what does not. */
function relation(code: number): w.Binary {
  const unordered: w.Binary = (a, b) => w.or(double.unequal(a, a), double.unequal(b, b));
  // biome-ignore format: one relation to a line
  const relations: w.Binary[] = [
    () => constant(0),
    unordered,
    double.equal,
    (a, b) => w.or(unordered(a, b), double.equal(a, b)),
    double.less,
    (a, b) => w.not(double.atMost(b, a)),
    double.atMost,
    (a, b) => w.not(double.less(b, a)),
  ];
  return relations[code & 7];
}

export function declineOdd(out: Writer, number: number, precision: Precision): Wasm {
  return precision === "double" && number & 1 ? out.declineIf(constant(1)) : [];
}

export function operand(out: Writer, number: number, precision: Precision): Wasm {
  return [declineOdd(out, number, precision), readFloat(F0 + number, precision)];
}

/** WebAssembly leaves a NaN's bits open, so those are left to the CPU. */
function result(out: Writer, word: number, precision: Precision, value: Wasm): Wasm {
  return [
    declineOdd(out, fd(word), precision),
    set(RESULT, value),
    out.declineIf(double.unequal(get(RESULT), get(RESULT))),
    writeFloat(F0 + fd(word), precision, get(RESULT)),
  ];
}

/** `change` gets the word that holds the sign. */
function moveFloat(precision: Precision, test: Translation, change?: w.Unary): Translation {
  return (out, word) => {
    const [to, from] = [F0 + fd(word), F0 + fs(word)];
    const top = precision === "double" ? to + 1 : to;
    const copy =
      precision === "double" ? writeFloat(to, precision, readFloat(from, precision)) : out.write(to, out.read(from));
    return [
      declineOdd(out, fd(word) | fs(word), precision),
      w.when(test(out, word), copy, change ? out.write(top, change(out.read(top))) : []),
    ];
  };
}

function access(
  action: Action,
  precision: Precision,
  register: (word: number) => number,
  address: Translation,
): Translation {
  return (out, word) => {
    const slot = F0 + register(word);
    if (precision === "double")
      return [declineOdd(out, register(word), precision), moveDouble(out, action, slot, address(out, word), 8)];
    return [
      out.locate(action, address(out, word), 4),
      action === "load"
        ? out.write(slot, w.load(SHARED_RAM, get(VALUE)))
        : w.store(SHARED_RAM, get(VALUE), out.read(slot)),
    ];
  };
}

/** The bytes that `shift` keeps go from the one word into the other. The `left` ones count from the word's top. */
function movePart(action: Action, shift: w.Binary, left: boolean): Translation {
  return (out, word) => {
    const address = withOffset(out, word);
    const count = w.shiftLeft(left ? w.xor(address, ONES) : address, constant(3));
    const [memory, register] = [w.load(SHARED_RAM, get(VALUE)), out.read(rt(word))];
    const merge = (from: Wasm, into: Wasm): Wasm =>
      w.or(shift(from, count), w.and(into, w.xor(shift(ONES, count), ONES)));
    return [
      out.locatePart(action, address),
      action === "load"
        ? out.write(destination(rt(word)), merge(memory, register))
        : w.store(SHARED_RAM, get(VALUE), merge(register, memory)),
    ];
  };
}

function extendSign(bits: number): Translation {
  const rest = constant(32 - bits);
  return (out, word) => out.write(destination(rd(word)), w.shiftRight(w.shiftLeft(out.read(rt(word)), rest), rest));
}

function rotateRight(out: Writer, word: number, count: Wasm): Wasm {
  const value = out.read(rt(word));
  const rotated = w.or(w.shiftRightUnsigned(value, count), w.shiftLeft(value, w.subtract(constant(0), count)));
  return out.write(destination(rd(word)), rotated);
}

function moveIf(test: Translation): Translation {
  return (out, word) =>
    out.write(destination(rd(word)), w.select(test(out, word), out.read(rs(word)), out.read(rd(word))));
}

function accumulate(high: w.Binary, combine: w.Binary): Translation {
  return (out, word) => {
    const [a, b] = [out.read(rs(word)), out.read(rt(word))];
    const [before, after] = [out.read(LO), get(VALUE)];
    const carry = combine === w.add ? w.lessUnsigned(after, before) : w.lessUnsigned(before, after);
    return [
      set(VALUE, combine(before, w.multiply(a, b))),
      out.write(HI, combine(out.read(HI), w.add(high(a, b), carry))),
      out.write(LO, after),
    ];
  };
}
