import { roundToEven } from "../../mars/cpu/arithmetic.ts";
import { type Core, forBothPrecisions, type Precision } from "../../mars/cpu/core.ts";
import { F0, FCC } from "../../mars/cpu/slots.ts";
import type { Mnemonic } from "../isa/instructions.ts";
import { CONDITIONS } from "../isa/release2.ts";
import { even } from "./core.ts";
import {
  fd,
  flagClear,
  flagSet,
  fr,
  fs,
  ft,
  notZero,
  type Operation,
  resultFlag,
  type Test,
  zero,
} from "./operation.ts";

const LARGEST = 0x7fffffff;
const SIGN = 1 << 31;

const always: Test = () => true;

/**
 * Coprocessor 1 as MARS has it: nothing traps, and results are rounded to the nearest. A float result is worked out as a
 * double and rounded once more, which is exact for these operations.
 */
export const FPU_OPERATIONS: Partial<Record<Mnemonic, Operation>> = {
  "add.s": (core, word) => core.setSingle(fd(word), core.single(fs(word)) + core.single(ft(word))),
  "sub.s": (core, word) => core.setSingle(fd(word), core.single(fs(word)) - core.single(ft(word))),
  "mul.s": (core, word) => core.setSingle(fd(word), core.single(fs(word)) * core.single(ft(word))),
  "div.s": (core, word) => core.setSingle(fd(word), core.single(fs(word)) / core.single(ft(word))),
  "sqrt.s": (core, word) => core.setSingle(fd(word), Math.sqrt(core.single(fs(word)))),
  "add.d": (core, word) => core.setDouble(fd(word), core.double(fs(word)) + core.double(ft(word))),
  "sub.d": (core, word) => core.setDouble(fd(word), core.double(fs(word)) - core.double(ft(word))),
  "mul.d": (core, word) => core.setDouble(fd(word), core.double(fs(word)) * core.double(ft(word))),
  "div.d": (core, word) => core.setDouble(fd(word), core.double(fs(word)) / core.double(ft(word))),
  "sqrt.d": (core, word) => core.setDouble(fd(word), Math.sqrt(core.double(fs(word)))),
  "cvt.s.d": (core, word) => core.setSingle(fd(word), core.double(fs(word))),
  "cvt.d.s": (core, word) => core.setDouble(fd(word), core.single(fs(word))),
  "cvt.s.w": (core, word) => core.setSingle(fd(word), core.registers[F0 + fs(word)]),
  "cvt.d.w": (core, word) => core.setDouble(fd(word), core.registers[F0 + fs(word)]),
  // The common ones above are written out, because that runs faster.
  ...forBothPrecisions(operationsOn),
};

function operationsOn(precision: Precision): Record<string, Operation> {
  const narrow = precision === "single" ? Math.fround : (value: number): number => value;
  const result =
    (compute: (core: Core, word: number) => number): Operation =>
    (core, word) =>
      core.setFloat(fd(word), precision, compute(core, word));
  // Before release 6 the product is rounded, and then the sum.
  const multiplyAdd = (addendSign: number, sign: number): Operation =>
    result((core, word) => {
      const product = narrow(core[precision](fs(word)) * core[precision](ft(word)));
      return sign * (product + addendSign * core[precision](fr(word)));
    });
  return {
    "recip.#": result((core, word) => 1 / core[precision](fs(word))),
    "rsqrt.#": result((core, word) => 1 / narrow(Math.sqrt(core[precision](fs(word))))),
    "madd.#": multiplyAdd(1, 1),
    "msub.#": multiplyAdd(-1, 1),
    "nmadd.#": multiplyAdd(1, -1),
    "nmsub.#": multiplyAdd(-1, -1),
    "abs.#": move(precision, always, (high) => high & ~SIGN),
    "neg.#": move(precision, always, (high) => high ^ SIGN),
    "mov.#": move(precision, always),
    "movf.#": move(precision, flagClear),
    "movt.#": move(precision, flagSet),
    "movz.#": move(precision, zero),
    "movn.#": move(precision, notZero),
    "cvt.w.#": toInteger(precision, saturate),
    "round.w.#": toInteger(precision, inRange(roundToEven)),
    "trunc.w.#": toInteger(precision, inRange(Math.trunc)),
    "ceil.w.#": toInteger(precision, inRange(Math.ceil)),
    "floor.w.#": toInteger(precision, inRange(Math.floor)),
    ...Object.fromEntries(CONDITIONS.map((condition, code) => [`c.${condition}.#`, compare(precision, code)])),
  };
}

/** Copies bits, so a NaN keeps its own. `change` gets the word that holds the sign. */
function move(precision: Precision, test: Test, change = (high: number): number => high): Operation {
  const top = precision === "double" ? 1 : 0;
  return ({ registers: r }, word) => {
    const to = F0 + (top ? even(fd(word)) : fd(word));
    const from = F0 + (top ? even(fs(word)) : fs(word));
    if (!test(r, word)) return;
    r[to] = r[from];
    r[to + top] = change(r[from + top]);
  };
}

/** See `CONDITIONS` for the bits of `code`. */
function compare(precision: Precision, code: number): Operation {
  return (core, word) => {
    const a = core[precision](fs(word));
    const b = core[precision](ft(word));
    const bit = 1 << resultFlag(word);
    if (code & (a < b ? 4 : a === b ? 2 : a > b ? 0 : 1)) core.registers[FCC] |= bit;
    else core.registers[FCC] &= ~bit;
  };
}

function toInteger(precision: Precision, convert: (value: number) => number): Operation {
  return (core, word) => {
    core.registers[F0 + fd(word)] = convert(core[precision](fs(word)));
  };
}

/** As Java's cast: NaN becomes 0. */
function saturate(value: number): number {
  return Math.max(SIGN, Math.min(LARGEST, value)) | 0;
}

/** NaN, and a value out of range in either direction, become the largest integer. */
function inRange(round: (value: number) => number): (value: number) => number {
  return (value) => (value >= SIGN && value <= LARGEST ? round(value) : LARGEST);
}
