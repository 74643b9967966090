/** `<math.h>`, and the routines that a compiler calls for arithmetic that the CPU has no instruction for. */

import { roundAway, roundToEven } from "../cpu/arithmetic.ts";
import type { Precision } from "../cpu/core.ts";
import { Exception } from "../cpu/exception.ts";
import { Arithmetic, DOUBLE, FORMATS, type Format, SINGLE } from "../cpu/ieee.ts";
import { bytesOfReal, type Call, type Routine, type Routines } from "./call.ts";

const isNegative = (x: number): boolean => x < 0 || Object.is(x, -0);

/** picolibc's numbers: 0 for NaN, 1 for infinity, 2 for zero, 3 for a subnormal number and 4 for a normal one. */
function classOf(x: number, { smallestNormal }: Format): number {
  if (!Number.isFinite(x)) return Number.isNaN(x) ? 0 : 1;
  return x === 0 ? 2 : Math.abs(x) < smallestNormal ? 3 : 4;
}

function mathRoutines(precision: Precision): Routines {
  const real = (call: Call): number => call.real(precision);
  const { sqrt, cbrt, floor, ceil, trunc, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh } = Math;
  const { exp, log, log2, log10, pow, atan2, hypot } = Math;
  // biome-ignore format: a plain list
  const functions: Record<string, (x: number, y: number) => number> = {
    sqrt, cbrt, floor, ceil, trunc, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, exp, log, log2, log10, atan2, hypot,
    fabs: Math.abs, round: roundAway, rint: roundToEven, nearbyint: roundToEven,
    exp2: (x) => 2 ** x,
    pow: (x, y) => (x === 1 ? 1 : pow(x, y)),
    fmod: (x, y) => x % y,
    fmin: (x, y) => (x < y || Number.isNaN(y) ? x : y),
    fmax: (x, y) => (x > y || Number.isNaN(y) ? x : y),
    copysign: (x, y) => (isNegative(x) === isNegative(y) ? x : -x),
  };
  const plain = Object.entries(functions).map(([name, work]): [string, Routine] => [
    name,
    (call) => call.giveReal(precision, work(real(call), work.length > 1 ? real(call) : 0)),
  ]);
  return {
    ...Object.fromEntries(plain),
    // picolibc's `fmin` and `fmax` ask this, and no routine here makes such a NaN.
    __issignaling: () => false,
    lrint: (call) => roundToEven(real(call)),
    lround: (call) => roundAway(real(call)),
    ldexp(call) {
      const [x, power] = [real(call), Math.max(-2100, Math.min(2046, call.int()))];
      call.giveReal(precision, x * 2 ** (power >> 1) * 2 ** (power - (power >> 1)));
    },
    modf(call) {
      const x = real(call);
      call.store(call.int(), bytesOfReal(trunc(x), precision));
      call.giveReal(precision, Math.abs(x) === Number.POSITIVE_INFINITY ? 0 : x % 1);
    },
    sincos(call) {
      const x = real(call);
      for (const part of [sin, cos]) call.store(call.int(), bytesOfReal(part(x), precision));
    },
  };
}

/** `#` in a name stands for the precision. */
function floatRoutines(precision: Precision): Routines {
  const real = (call: Call): number => call.real(precision);
  const working =
    (work: (x: number, y: number) => number): Routine =>
    (call) =>
      call.giveReal(precision, work(real(call), real(call)));
  const comparing =
    (unordered: number): Routine =>
    (call) => {
      const [x, y] = [real(call), real(call)];
      return x < y ? -1 : x > y ? 1 : x === y ? 0 : unordered;
    };
  const fix: Routine = (call) => {
    const x = real(call);
    return Number.isFinite(x) ? BigInt(Math.trunc(x)) : -1n;
  };
  const float =
    (take: (call: Call) => number | bigint): Routine =>
    (call) => {
      const math = new Arithmetic();
      math.format = FORMATS[precision];
      const integer = BigInt(take(call));
      call.giveReal(precision, integer === 0n ? 0 : math.round([integer, 0]));
    };
  // biome-ignore format: one family to a line
  return {
    "add#3": working((x, y) => x + y), "sub#3": working((x, y) => x - y),
    "mul#3": working((x, y) => x * y), "div#3": working((x, y) => x / y),
    "eq#2": comparing(1), "ne#2": comparing(1), "lt#2": comparing(1), "le#2": comparing(1),
    "gt#2": comparing(-1), "ge#2": comparing(-1),
    "unord#2": (call) => [real(call), real(call)].some(Number.isNaN),
    "fix#si": fix, "fixuns#si": fix, "fix#di": fix, "fixuns#di": fix,
    "floatsi#": float((call) => call.int()), "floatunsi#": float((call) => call.unsigned()),
    "floatdi#": float((call) => call.long()), "floatundi#": float((call) => BigInt.asUintN(64, call.long())),
  };
}

/** `#` in a name stands for the size. */
function integerRoutines(bits: 32 | 64): Routines {
  const signed = (call: Call): bigint => (bits === 64 ? call.long() : BigInt(call.int()));
  const unsigned = (call: Call): bigint => BigInt.asUintN(bits, signed(call));
  const digits = (call: Call, radix: 2 | 16): string =>
    unsigned(call)
      .toString(radix)
      .padStart(bits / Math.log2(radix), "0");
  const divisor = (value: bigint): bigint => {
    if (value === 0n) throw new Exception("trap", "the program divided by zero");
    return value;
  };
  const count = (call: Call): bigint => BigInt(call.int() & 63);
  return {
    "mul#3": (call) => signed(call) * signed(call),
    "div#3": (call) => signed(call) / divisor(signed(call)),
    "mod#3": (call) => signed(call) % divisor(signed(call)),
    "udiv#3": (call) => unsigned(call) / divisor(unsigned(call)),
    "umod#3": (call) => unsigned(call) % divisor(unsigned(call)),
    "ashl#3": (call) => signed(call) << count(call),
    "ashr#3": (call) => signed(call) >> count(call),
    "lshr#3": (call) => unsigned(call) >> count(call),
    "clz#2": (call) => `${digits(call, 2)}1`.indexOf("1"),
    "ctz#2": (call) => bits - 1 - digits(call, 2).lastIndexOf("1"),
    "popcount#2": (call) => digits(call, 2).replaceAll("0", "").length,
    "bswap#2": (call) => BigInt(`0x${digits(call, 16).match(/../g)?.reverse().join("")}`),
  };
}

export function arithmeticRoutines(): Routines {
  const renamed = (routines: Routines, rename: (name: string) => string): Routines =>
    Object.fromEntries(Object.entries(routines).map(([name, routine]) => [rename(name), routine]));
  const inMode = (mode: string, routines: Routines): Routines =>
    renamed(routines, (name) => `__${name.replace("#", mode)}`);
  return {
    ...mathRoutines("double"),
    ...renamed(mathRoutines("single"), (name) => `${name}f`),
    ...inMode("sf", floatRoutines("single")),
    ...inMode("df", floatRoutines("double")),
    ...inMode("si", integerRoutines(32)),
    ...inMode("di", integerRoutines(64)),
    __extendsfdf2: (call) => call.giveReal("double", call.real("single")),
    __truncdfsf2: (call) => call.giveReal("single", call.real("double")),
    __fpclassifyd: (call) => classOf(call.real("double"), DOUBLE),
    __fpclassifyf: (call) => classOf(call.real("single"), SINGLE),
    abs: (call) => Math.abs(call.int()),
    labs: (call) => Math.abs(call.int()),
    llabs(call) {
      const value = call.long();
      return value < 0n ? -value : value;
    },
  };
}
