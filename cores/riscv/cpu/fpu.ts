/** The F and D extensions, apart from loads and stores. */

import { forBothPrecisions, type Precision } from "../../mars/cpu/core.ts";
import { Exception } from "../../mars/cpu/exception.ts";
import { Arithmetic, Flag, FORMATS, Mode } from "../../mars/cpu/ieee.ts";
import type { RiscvCore } from "./core.ts";
import { type Operation, rd, result, rounding, rs1, rs2, rs3 } from "./operation.ts";
import { FCSR, floatSlot } from "./register-file.ts";

export const DYNAMIC = 7;
export const FRM_SHIFT = 5;
const SIGN = 1 << 31;

/** Set up afresh by each instruction. */
const math = new Arithmetic();

export const FPU_OPERATIONS: Readonly<Record<string, Operation>> = {
  ...forBothPrecisions(operationsOn),
  "fmv.w.x": (core, word) => core.setSingleBits(rd(word), core.registers[rs1(word)]),
  "fcvt.s.d": compute("single", (core, word) => math.convert(operand(core, rs1(word), "double"))),
  "fcvt.d.s": compute("double", (core, word) => operand(core, rs1(word), "single")),
};

function operationsOn(precision: Precision): Record<string, Operation> {
  const a = (core: RiscvCore, word: number): number => operand(core, rs1(word), precision);
  const b = (core: RiscvCore, word: number): number => operand(core, rs2(word), precision);
  const fused = (product: 1 | -1, addend: 1 | -1): Operation =>
    compute(precision, (core, word) =>
      math.fused(product * a(core, word), b(core, word), addend * operand(core, rs3(word), precision)),
    );
  const choose =
    (pick: (a: number, b: number) => number): Operation =>
    (core, word) => {
      const [x, y] = [a(core, word), b(core, word)];
      core.setFloat(rd(word), precision, pick(Number.isNaN(x) ? y : x, Number.isNaN(y) ? x : y));
    };
  const compare =
    (holds: (a: number, b: number) => boolean, anyNan?: "signals"): Operation =>
    (core, word) => {
      const [x, y] = [a(core, word), b(core, word)];
      if (anyNan && (Number.isNaN(x) || Number.isNaN(y))) core.registers[FCSR] |= Flag.invalid;
      core.registers[result(word)] = holds(x, y) ? 1 : 0;
    };
  return {
    "fadd.#": compute(precision, (core, word) => math.add(a(core, word), b(core, word))),
    "fsub.#": compute(precision, (core, word) => math.add(a(core, word), -b(core, word))),
    "fmul.#": compute(precision, (core, word) => math.multiply(a(core, word), b(core, word))),
    "fdiv.#": compute(precision, (core, word) => math.divide(a(core, word), b(core, word))),
    "fsqrt.#": compute(precision, (core, word) => math.squareRoot(a(core, word))),
    "fmadd.#": fused(1, 1),
    "fmsub.#": fused(1, -1),
    "fnmsub.#": fused(-1, 1),
    "fnmadd.#": fused(-1, -1),
    "fmin.#": choose(Math.min),
    "fmax.#": choose(Math.max),
    "fsgnj.#": injectSign(precision, (_, other) => other),
    "fsgnjn.#": injectSign(precision, (_, other) => ~other),
    "fsgnjx.#": injectSign(precision, (own, other) => own ^ other),
    "feq.#": compare((x, y) => x === y),
    "flt.#": compare((x, y) => x < y, "signals"),
    "fle.#": compare((x, y) => x <= y, "signals"),
    "fclass.#": (core, word) => {
      core.registers[result(word)] = 1 << classOf(core, rs1(word), precision);
    },
    "fcvt.w.#": toInteger(precision, SIGN, ~SIGN),
    "fcvt.wu.#": toInteger(precision, 0, -1 >>> 0),
    "fcvt.#.w": compute(precision, (core, word) => math.convert(core.registers[rs1(word)])),
    "fcvt.#.wu": compute(precision, (core, word) => math.convert(core.registers[rs1(word)] >>> 0)),
  };
}

function prepare({ registers }: RiscvCore, word: number, precision: Precision): void {
  const frm = registers[FCSR] >> FRM_SHIFT;
  math.mode = rounding(word) === DYNAMIC ? frm : rounding(word);
  math.format = FORMATS[precision];
  math.flags = registers[FCSR];
  if (math.mode <= Mode.nearestAway) return;
  const source = rounding(word) === DYNAMIC ? "`frm` holds" : "the instruction names";
  throw new Exception("rounding-mode", `${source} rounding mode ${math.mode}, and the modes are 0 to 4`);
}

function compute(precision: Precision, work: (core: RiscvCore, word: number) => number): Operation {
  return (core, word) => {
    prepare(core, word, precision);
    core.setFloat(rd(word), precision, work(core, word));
    core.registers[FCSR] |= math.flags;
  };
}

function toInteger(precision: Precision, lowest: number, highest: number): Operation {
  return (core, word) => {
    prepare(core, word, precision);
    const value = core[precision](rs1(word));
    if (core.tiesAway && math.mode === Mode.nearest && Math.abs(value) > 0.5) math.mode = Mode.nearestAway;
    core.registers[result(word)] = math.toInteger(value, lowest, highest);
    core.registers[FCSR] |= math.flags;
  };
}

/** Reading a signalling NaN is invalid. */
function operand(core: RiscvCore, number: number, precision: Precision): number {
  const value = precision === "single" ? core.single(number) : core.double(number);
  if (Number.isNaN(value) && !isQuiet(core, number, precision)) core.registers[FCSR] |= Flag.invalid;
  return value;
}

/** The word that holds the sign. */
function topWord(core: RiscvCore, number: number, precision: Precision): number {
  return precision === "single" ? core.singleBits(number) : core.registers[floatSlot(number) + 1];
}

/** Of a NaN. */
function isQuiet(core: RiscvCore, number: number, precision: Precision): boolean {
  return (topWord(core, number, precision) & (precision === "single" ? 1 << 22 : 1 << 19)) !== 0;
}

/** Copies bits, so a NaN keeps its own. */
function injectSign(precision: Precision, sign: (own: number, other: number) => number): Operation {
  return (core, word) => {
    const own = topWord(core, rs1(word), precision);
    const top = (own & ~SIGN) | (sign(own, topWord(core, rs2(word), precision)) & SIGN);
    if (precision === "single") core.setSingleBits(rd(word), top);
    else core.setWords(rd(word), core.registers[floatSlot(rs1(word))], top);
  };
}

/** 0 to 7 run from minus infinity through normal, subnormal and zero to plus infinity. 8 and 9 are the NaNs. */
function classOf(core: RiscvCore, number: number, precision: Precision): number {
  const { smallestNormal, largest } = FORMATS[precision];
  const magnitude = Math.abs(core[precision](number));
  if (Number.isNaN(magnitude)) return isQuiet(core, number, precision) ? 9 : 8;
  const rank = Number(magnitude > 0) + Number(magnitude >= smallestNormal) + Number(magnitude > largest);
  return topWord(core, number, precision) < 0 ? 3 - rank : 4 + rank;
}
