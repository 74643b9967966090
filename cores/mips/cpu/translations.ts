/** The instructions that the fast loop declines, but that compiled programs use often enough to translate. */
import { destination, F0, FCC, HI, LO } from "../../mars/cpu/slots.ts";
import { moveDouble, type Precision, readFloat, within, writeFloat } from "../../mars/cpu/translator/float.ts";
import { checkDivisor } from "../../mars/cpu/translator/integer.ts";
import { DOUBLES, VALUE, type Writer } from "../../mars/cpu/translator/writer.ts";
import { signed } from "../../support/numerals.ts";
import * as w from "../../wasm/emitter.ts";
import { constant, double, get, set, type Wasm } from "../../wasm/emitter.ts";
import { bitFieldOf, readField } from "../isa/instructions.ts";
import { fd, flag, fs, ft, rd, resultFlag, rs, rt } from "./operation.ts";

export type Translation = (out: Writer, word: number) => Wasm;

const [RESULT] = DOUBLES;
const SIGN = 1 << 31;

const always: Translation = () => constant(1);
const zero: Translation = (out, word) => w.not(out.read(rt(word)));
const notZero: Translation = (out, word) => out.read(rt(word));
const flagSet: Translation = (out, word) => w.and(out.read(FCC), constant(1 << flag(word)));
const flagClear: Translation = (out, word) => w.not(flagSet(out, word));

export const TRANSLATIONS: Readonly<Record<string, Translation>> = {
  multu: (out, word) => {
    const [a, b] = [out.read(rs(word)), out.read(rt(word))];
    return [out.write(HI, w.multiplyHighUnsigned(a, b)), out.write(LO, w.multiply(a, b))];
  },
  divu: (out, word) => {
    const [a, b] = [out.read(rs(word)), out.read(rt(word))];
    return [checkDivisor(out, b), out.write(LO, w.divideUnsigned(a, b)), out.write(HI, w.remainderUnsigned(a, b))];
  },
  madd: multiplyAdd(w.multiplyHigh),
  maddu: multiplyAdd(w.multiplyHighUnsigned),
  clz: (out, word) => out.write(destination(rd(word)), w.leadingZeros(out.read(rs(word)))),
  seb: extendSign(8),
  seh: extendSign(16),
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

  ldc1: access("load"),
  sdc1: access("store"),
  "mov.d": moveFloat("double", always),
  "cvt.s.d": (out, word) => result(out, word, "single", operand(out, fs(word), "double")),
  "cvt.d.s": (out, word) => result(out, word, "double", operand(out, fs(word), "single")),
  ...floatTranslations("s", "single"),
  ...floatTranslations("d", "double"),
};

function floatTranslations(letter: string, precision: Precision): Record<string, Translation> {
  const first: Translation = (out, word) => operand(out, fs(word), precision);
  const arithmetic =
    (operation: w.Binary): Translation =>
    (out, word) =>
      result(out, word, precision, operation(first(out, word), operand(out, ft(word), precision)));
  const compare =
    (holds: w.Binary): Translation =>
    (out, word) => {
      const bit = w.shiftLeft(holds(first(out, word), operand(out, ft(word), precision)), constant(resultFlag(word)));
      return out.write(FCC, w.or(w.and(out.read(FCC), constant(~(1 << resultFlag(word)))), bit));
    };
  const truncate: Translation = (out, word) => [
    set(RESULT, first(out, word)),
    out.declineIf(w.not(within(SIGN, get(RESULT), ~SIGN))),
    out.write(F0 + fd(word), double.toInteger(get(RESULT))),
  ];
  const translations: Record<string, Translation> = {
    add: arithmetic(double.add),
    sub: arithmetic(double.subtract),
    mul: arithmetic(double.multiply),
    div: arithmetic(double.divide),
    sqrt: (out, word) => result(out, word, precision, double.sqrt(first(out, word))),
    abs: moveFloat(precision, always, (high) => w.and(high, constant(~SIGN))),
    neg: moveFloat(precision, always, (high) => w.xor(high, constant(SIGN))),
    movz: moveFloat(precision, zero),
    movn: moveFloat(precision, notZero),
    movf: moveFloat(precision, flagClear),
    movt: moveFloat(precision, flagSet),
    "c.eq": compare(double.equal),
    "c.lt": compare(double.less),
    "c.le": compare(double.atMost),
    "cvt.w": truncate,
    "trunc.w": truncate,
  };
  return {
    ...Object.fromEntries(Object.entries(translations).map(([name, each]) => [`${name}.${letter}`, each])),
    [`cvt.${letter}.w`]: (out, word) => result(out, word, precision, double.fromInteger(out.read(F0 + fs(word)))),
  };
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

function access(action: "load" | "store"): Translation {
  return (out, word) => [
    declineOdd(out, ft(word), "double"),
    moveDouble(out, action, F0 + ft(word), [rs(word), signed(word, 16)], 8),
  ];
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

function multiplyAdd(high: w.Binary): Translation {
  return (out, word) => {
    const [a, b] = [out.read(rs(word)), out.read(rt(word))];
    const carry = w.lessUnsigned(get(VALUE), out.read(LO));
    return [
      set(VALUE, w.add(out.read(LO), w.multiply(a, b))),
      out.write(HI, w.add(w.add(out.read(HI), high(a, b)), carry)),
      out.write(LO, get(VALUE)),
    ];
  };
}
