import type { Precision } from "../../mars/cpu/core.ts";
import { F0, FCC } from "../../mars/cpu/slots.ts";
import type { Mnemonic } from "../isa/instructions.ts";
import { even } from "./core.ts";
import { fd, flag, fs, ft, type Operation, resultFlag, rt } from "./operation.ts";

const LARGEST = 0x7fffffff;
const SIGN = 1 << 31;

type Test = (registers: Int32Array, word: number) => boolean;
const always: Test = () => true;
const flagClear: Test = (r, word) => ((r[FCC] >> flag(word)) & 1) === 0;
const flagSet: Test = (r, word) => !flagClear(r, word);
const zero: Test = (r, word) => r[rt(word)] === 0;
const notZero: Test = (r, word) => !zero(r, word);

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

  "abs.s": move("single", always, (high) => high & ~SIGN),
  "neg.s": move("single", always, (high) => high ^ SIGN),
  "movf.s": move("single", flagClear),
  "movt.s": move("single", flagSet),
  "movz.s": move("single", zero),
  "movn.s": move("single", notZero),
  "abs.d": move("double", always, (high) => high & ~SIGN),
  "neg.d": move("double", always, (high) => high ^ SIGN),
  "mov.d": move("double", always),
  "movf.d": move("double", flagClear),
  "movt.d": move("double", flagSet),
  "movz.d": move("double", zero),
  "movn.d": move("double", notZero),

  "c.eq.s": compare("single", (a, b) => a === b),
  "c.lt.s": compare("single", (a, b) => a < b),
  "c.le.s": compare("single", (a, b) => a <= b),
  "c.eq.d": compare("double", (a, b) => a === b),
  "c.lt.d": compare("double", (a, b) => a < b),
  "c.le.d": compare("double", (a, b) => a <= b),

  "cvt.s.d": (core, word) => core.setSingle(fd(word), core.double(fs(word))),
  "cvt.d.s": (core, word) => core.setDouble(fd(word), core.single(fs(word))),
  "cvt.s.w": (core, word) => core.setSingle(fd(word), core.registers[F0 + fs(word)]),
  "cvt.d.w": (core, word) => core.setDouble(fd(word), core.registers[F0 + fs(word)]),
  "cvt.w.s": toInteger("single", saturate),
  "cvt.w.d": toInteger("double", saturate),
  "round.w.s": toInteger("single", inRange(roundToEven)),
  "round.w.d": toInteger("double", inRange(roundToEven)),
  "trunc.w.s": toInteger("single", inRange(Math.trunc)),
  "trunc.w.d": toInteger("double", inRange(Math.trunc)),
  "ceil.w.s": toInteger("single", inRange(Math.ceil)),
  "ceil.w.d": toInteger("double", inRange(Math.ceil)),
  "floor.w.s": toInteger("single", inRange(Math.floor)),
  "floor.w.d": toInteger("double", inRange(Math.floor)),
};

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

export function compare(precision: Precision, holds: (a: number, b: number) => boolean): Operation {
  return (core, word) => {
    const bit = 1 << resultFlag(word);
    if (holds(core[precision](fs(word)), core[precision](ft(word)))) core.registers[FCC] |= bit;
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

function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}
