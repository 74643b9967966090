/**
 * The FPU as the hardware has it, for compiled programs: it rounds by the mode in its control register, and raises flags
 * there. The register's "cause" bits, which describe only the last instruction, are not kept.
 */

import type { Precision } from "../../mars/cpu/core.ts";
import { Exception } from "../../mars/cpu/exception.ts";
import { Arithmetic, Flag, FORMATS, Mode } from "../../mars/cpu/ieee.ts";
import { F0 } from "../../mars/cpu/slots.ts";
import { within, writeFloat } from "../../mars/cpu/translator/float.ts";
import {
  A,
  a,
  B,
  b,
  type Calculation,
  calculations,
  RESULT,
  r,
  roundOrDecline,
} from "../../mars/cpu/translator/rounding.ts";
import type { Writer } from "../../mars/cpu/translator/writer.ts";
import * as w from "../../wasm/emitter.ts";
import { constant, double, set, type Wasm } from "../../wasm/emitter.ts";
import { CONDITIONS } from "../isa/release2.ts";
import type { MipsCore } from "./core.ts";
import { fd, fr, fs, ft } from "./operation.ts";
import { FCSR } from "./register-file.ts";
import { declineOdd, operand, TRANSLATIONS, type Translation } from "./translations.ts";

/** Where the flags lie in the control register, and the bits that make each of them a trap. The mode is below them. */
const Shift = { flags: 2, traps: 7 } as const;
const MODE_BITS = 3;
const ALL_FLAGS = 31;
const INEXACT = Flag.inexact << Shift.flags;
const INEXACT_TRAP = Flag.inexact << Shift.traps;
const MODES = [Mode.nearest, Mode.towardsZero, Mode.up, Mode.down];
const LARGEST = 0x7fffffff;
/** In a comparison's code. */
const SIGNALS = 8;
const PRECISIONS = [
  ["s", "single", "d", "double"],
  ["d", "double", "s", "single"],
] as const;

/** Gives false to leave the rest of the work to MARS's version of the instruction. */
type ExactOperation = (core: MipsCore, word: number) => boolean;
/** `take` reads an FPU register. */
type Work = (take: (number: number, precision?: Precision) => number, word: number, core: MipsCore) => number;

/** Set up afresh by each instruction. */
const math = new Arithmetic();

export function exactOperations(): ReadonlyMap<string, ExactOperation> {
  const operations = new Map<string, ExactOperation>();
  for (const [letter, precision, otherLetter, other] of PRECISIONS) {
    const define = (name: string, work: Work): void => {
      operations.set(name, (core, word) => {
        core.setFloat(fd(word), precision, withFlags(core, word, precision, work));
        return true;
      });
    };
    // Before release 6 the product is rounded, and then the sum.
    const multiplyAdd =
      (addendSign: number, sign: number): Work =>
      (take, word) =>
        sign * math.add(math.multiply(take(fs(word)), take(ft(word))), addendSign * take(fr(word)));
    const arithmetic: Record<string, Work> = {
      add: (take, word) => math.add(take(fs(word)), take(ft(word))),
      sub: (take, word) => math.add(take(fs(word)), -take(ft(word))),
      mul: (take, word) => math.multiply(take(fs(word)), take(ft(word))),
      div: (take, word) => math.divide(take(fs(word)), take(ft(word))),
      sqrt: (take, word) => math.squareRoot(take(fs(word))),
      recip: (take, word) => math.divide(1, take(fs(word))),
      rsqrt: (take, word) => math.divide(1, math.squareRoot(take(fs(word)))),
      madd: multiplyAdd(1, 1),
      msub: multiplyAdd(-1, 1),
      nmadd: multiplyAdd(1, -1),
      nmsub: multiplyAdd(-1, -1),
    };
    for (const [name, work] of Object.entries(arithmetic)) define(`${name}.${letter}`, work);
    define(`cvt.${letter}.${otherLetter}`, (take, word) => math.convert(take(fs(word), other)));
    define(`cvt.${letter}.w`, (_, word, core) => math.convert(core.registers[F0 + fs(word)]));
    for (const [index, name] of ["round", "trunc", "ceil", "floor", "cvt"].entries())
      operations.set(`${name}.w.${letter}`, toInteger(precision, MODES[index]));
    for (const [code, condition] of CONDITIONS.entries())
      operations.set(`c.${condition}.${letter}`, checkComparison(precision, (code & SIGNALS) !== 0));
  }
  return operations;
}

function withFlags(core: MipsCore, word: number, precision: Precision, work: Work): number {
  const { registers } = core;
  const traps = (registers[FCSR] >> Shift.traps) & ALL_FLAGS;
  math.format = FORMATS[precision];
  math.mode = MODES[registers[FCSR] & MODE_BITS];
  math.flags = (registers[FCSR] >> Shift.flags) & ALL_FLAGS & ~traps;
  const take = (number: number, from = precision): number => {
    const value = core[from](number);
    if (Number.isNaN(value) && isSignalling(core, number, from)) math.flags |= Flag.invalid;
    return value;
  };
  const result = work(take, word, core);
  if (math.flags & traps) throw new Exception("trap", "a floating-point exception happened, and its trap is enabled");
  registers[FCSR] |= math.flags << Shift.flags;
  return result;
}

/** The top bit of the fraction tells the two kinds of NaN apart, and the CPU's own NaN is a quiet one. */
function isSignalling({ registers, nan }: MipsCore, number: number, precision: Precision): boolean {
  if (precision === "single") return ((registers[F0 + number] ^ nan[0]) & (1 << 22)) !== 0;
  return ((registers[F0 + number + 1] ^ nan[2]) & (1 << 19)) !== 0;
}

/** NaN, and a value out of range in either direction, become the largest integer. */
function toInteger(precision: Precision, mode: number | undefined): ExactOperation {
  const convert: Work = (take, word) => {
    const { flags } = math;
    math.flags = 0;
    math.mode = mode ?? math.mode;
    const integer = math.toInteger(take(fs(word)), ~LARGEST, LARGEST);
    const fits = (math.flags & Flag.invalid) === 0;
    math.flags |= flags;
    return fits ? integer : LARGEST;
  };
  return (core, word) => {
    core.registers[F0 + fd(word)] = withFlags(core, word, precision, convert);
    return true;
  };
}

function checkComparison(precision: Precision, anyNanSignals: boolean): ExactOperation {
  const check: Work = (take, word) => {
    if ([take(fs(word)), take(ft(word))].some(Number.isNaN) && anyNanSignals) math.flags |= Flag.invalid;
    return 0;
  };
  return (core, word) => {
    withFlags(core, word, precision, check);
    return false;
  };
}

/** An operation that is not among these is not translated. */
export function exactTranslations(): ReadonlyMap<string, Translation> {
  const translations = new Map<string, Translation>();
  const { convert, ...arithmetic } = calculations();
  for (const [letter, precision, otherLetter, other] of PRECISIONS) {
    const first: Translation = (out, word) => set(A, operand(out, fs(word), precision));
    const both: Translation = (out, word) => [first(out, word), set(B, operand(out, ft(word), precision))];
    const round = (out: Writer, calculation: Calculation): Wasm => {
      const status = w.and(out.read(FCSR), constant(MODE_BITS | INEXACT | INEXACT_TRAP));
      return roundOrDecline(out, precision, calculation, status, INEXACT);
    };
    const define = (name: string, operands: Translation, calculation: Calculation, value = r): void => {
      translations.set(name, (out, word) => [
        declineOdd(out, fd(word), precision),
        operands(out, word),
        round(out, calculation),
        writeFloat(F0 + fd(word), precision, value),
      ]);
    };
    const productAndAddend: Translation = (out, word) => [
      [both(out, word), round(out, arithmetic.mul)],
      [set(A, r), set(B, operand(out, fr(word), precision))],
    ];
    for (const name of ["add", "sub"] as const) {
      define(`m${name}.${letter}`, productAndAddend, arithmetic[name]);
      define(`nm${name}.${letter}`, productAndAddend, arithmetic[name], double.negate(r));
    }
    define(`recip.${letter}`, (out, word) => [first(out, word), set(B, a), set(A, double.constant(1))], arithmetic.div);
    for (const [name, each] of Object.entries(arithmetic))
      define(`${name}.${letter}`, name === "sqrt" ? first : both, each);
    define(`cvt.${letter}.${otherLetter}`, (out, word) => set(A, operand(out, fs(word), other)), convert);
    define(`cvt.${letter}.w`, (out, word) => set(A, double.fromInteger(out.read(F0 + fs(word)))), convert);
    for (const name of CONDITIONS.map((condition) => `c.${condition}.${letter}`)) {
      const hasNan = w.any(double.unequal(a, a), double.unequal(b, b));
      translations.set(name, (out, word) => [both(out, word), out.declineIf(hasNan), TRANSLATIONS[name](out, word)]);
    }
    translations.set(`trunc.w.${letter}`, (out, word) => [
      first(out, word),
      set(RESULT, double.trunc(a)),
      out.declineIf(w.or(w.not(within(~LARGEST, r, LARGEST)), w.and(out.read(FCSR), constant(INEXACT_TRAP)))),
      out.write(FCSR, w.or(out.read(FCSR), w.multiply(double.unequal(r, a), constant(INEXACT)))),
      out.write(F0 + fd(word), double.toInteger(r)),
    ]);
  }
  return translations;
}
