import { productHigh, unsignedProductHigh } from "../../mars/cpu/arithmetic.ts";
import { Exception } from "../../mars/cpu/exception.ts";
import type { Bus } from "../../mars/cpu/memory.ts";
import { destination, F0, HI, LO } from "../../mars/cpu/slots.ts";
import { signed } from "../../support/numerals.ts";
import { type Mnemonic, readField } from "../isa/instructions.ts";
import { even } from "./core.ts";
import { flagClear, flagSet, notZero, type Operation, rd, rs, rt, type Test, zero } from "./operation.ts";
import { cp0Slot } from "./register-file.ts";

/** The code that compilers give the trap or `break` that guards a division. */
const DIVISION_BY_ZERO = 7;

/** The integer instructions that the fast loop declines: the rare ones, and the common ones when they go wrong. */
export const INTEGER_OPERATIONS: Partial<Record<Mnemonic, Operation>> = {
  add: ({ registers: r }, word) => overflow("add", r[rs(word)], "+", r[rt(word)]),
  addi: ({ registers: r }, word) => overflow("addi", r[rs(word)], "+", signed(word, 16)),
  sub: ({ registers: r }, word) => overflow("sub", r[rs(word)], "-", r[rt(word)]),

  multu: ({ registers: r }, word) => {
    r[HI] = unsignedProductHigh(r[rs(word)], r[rt(word)]);
    r[LO] = Math.imul(r[rs(word)], r[rt(word)]);
  },
  madd: accumulate(productHigh, 1),
  maddu: accumulate(unsignedProductHigh, 1),
  msub: accumulate(productHigh, -1),
  msubu: accumulate(unsignedProductHigh, -1),
  divu: ({ registers: r }, word) => {
    const [dividend, divisor] = [r[rs(word)] >>> 0, r[rt(word)] >>> 0];
    if (divisor === 0) return;
    r[LO] = dividend / divisor;
    r[HI] = dividend % divisor;
  },
  clo: ({ registers: r }, word) => {
    r[destination(rd(word))] = Math.clz32(~r[rs(word)]);
  },
  clz: ({ registers: r }, word) => {
    r[destination(rd(word))] = Math.clz32(r[rs(word)]);
  },

  movz: moveIf(zero),
  movn: moveIf(notZero),
  movf: moveIf(flagClear),
  movt: moveIf(flagSet),
  mtc0: ({ registers: r }, word) => {
    r[destination(cp0Slot(rd(word)))] = r[rt(word)];
  },

  lb: load((bus, address) => signed(bus.load(address, 1), 8)),
  lbu: load((bus, address) => bus.load(address, 1)),
  lh: load((bus, address) => signed(bus.load(address, 2), 16)),
  lhu: load((bus, address) => bus.load(address, 2)),
  lw: load((bus, address) => bus.load(address, 4)),
  ll: load((bus, address) => bus.load(address, 4)),
  lwl: load((bus, address, old) => loadPart(bus, address & ~3, (address & 3) + 1, 3 - (address & 3), old)),
  lwr: load((bus, address, old) => loadPart(bus, address, 4 - (address & 3), 0, old)),
  sb: store((bus, address, value) => bus.store(address, 1, value)),
  sh: store((bus, address, value) => bus.store(address, 2, value)),
  sw: store((bus, address, value) => bus.store(address, 4, value)),
  swl: store((bus, address, value) => storePart(bus, address & ~3, (address & 3) + 1, 3 - (address & 3), value)),
  swr: store((bus, address, value) => storePart(bus, address, 4 - (address & 3), 0, value)),
  // With one processor, nothing can come between `ll` and `sc`.
  sc: ({ registers: r }, word, bus) => {
    bus.store(addressOf(r, word), 4, r[rt(word)]);
    r[destination(rt(word))] = 1;
  },
  lwc1: ({ registers: r }, word, bus) => loadFloat(r, F0 + rt(word), bus, addressOf(r, word), 4),
  ldc1: ({ registers: r }, word, bus) => loadFloat(r, F0 + even(rt(word)), bus, addressOf(r, word), 8),
  swc1: ({ registers: r }, word, bus) => storeFloat(r, F0 + rt(word), bus, addressOf(r, word), 4),
  sdc1: ({ registers: r }, word, bus) => storeFloat(r, F0 + even(rt(word)), bus, addressOf(r, word), 8),

  break: (_, word) => {
    const code = readField("code", word);
    throw new Exception("break", `the program ran \`break\`${code ? ` with code ${code}` : ""}`);
  },
  teq: trap("==", (a, b) => a === b),
  teqi: trap("==", (a, b) => a === b, "immediate"),
  tne: trap("!=", (a, b) => a !== b),
  tnei: trap("!=", (a, b) => a !== b, "immediate"),
  tge: trap(">=", (a, b) => a >= b),
  tgei: trap(">=", (a, b) => a >= b, "immediate"),
  tgeu: trap(">= (unsigned)", (a, b) => a >>> 0 >= b >>> 0),
  tgeiu: trap(">= (unsigned)", (a, b) => a >>> 0 >= b >>> 0, "immediate"),
  tlt: trap("<", (a, b) => a < b),
  tlti: trap("<", (a, b) => a < b, "immediate"),
  tltu: trap("< (unsigned)", (a, b) => a >>> 0 < b >>> 0),
  tltiu: trap("< (unsigned)", (a, b) => a >>> 0 < b >>> 0, "immediate"),
};

/** The address that a load or store names. */
export function addressOf(registers: Int32Array, word: number): number {
  return (registers[rs(word)] + signed(word, 16)) | 0;
}

export function loadFloat(registers: Int32Array, slot: number, bus: Bus, address: number, size: 4 | 8): void {
  bus.check(address, size, "load");
  for (let at = 0; at < size; at += 4) registers[slot + at / 4] = bus.load(address + at, 4);
}

export function storeFloat(registers: Int32Array, slot: number, bus: Bus, address: number, size: 4 | 8): void {
  bus.check(address, size, "store");
  for (let at = 0; at < size; at += 4) bus.store(address + at, 4, registers[slot + at / 4]);
}

function overflow(name: string, a: number, sign: "+" | "-", b: number): never {
  const sum = `${a} ${sign} ${b < 0 ? `(${b})` : b} = ${sign === "+" ? a + b : a - b}`;
  const hint = `\`${name}u\` ignores the overflow and keeps the low 32 bits, if that is what you want`;
  throw new Exception("overflow", `arithmetic overflow: ${sum} does not fit in a signed 32-bit word`, hint);
}

function accumulate(high: typeof productHigh, sign: 1 | -1): Operation {
  return ({ registers: r }, word) => {
    const low = (r[LO] >>> 0) + sign * (Math.imul(r[rs(word)], r[rt(word)]) >>> 0);
    r[HI] += sign * high(r[rs(word)], r[rt(word)]) + Math.floor(low / 2 ** 32);
    r[LO] = low;
  };
}

function moveIf(test: Test): Operation {
  return ({ registers: r }, word) => {
    if (test(r, word)) r[destination(rd(word))] = r[rs(word)];
  };
}

function load(read: (bus: Bus, address: number, old: number) => number): Operation {
  return ({ registers: r }, word, bus) => {
    r[destination(rt(word))] = read(bus, addressOf(r, word), r[rt(word)]);
  };
}

function store(write: (bus: Bus, address: number, value: number) => void): Operation {
  return ({ registers: r }, word, bus) => write(bus, addressOf(r, word), r[rt(word)]);
}

/** `value` with `count` of its bytes, from byte `first` up, replaced from memory. */
function loadPart(bus: Bus, address: number, count: number, first: number, value: number): number {
  let result = value;
  for (let at = 0; at < count; at++) {
    const shift = (first + at) * 8;
    result = (result & ~(0xff << shift)) | (bus.load(address + at, 1) << shift);
  }
  return result;
}

function storePart(bus: Bus, address: number, count: number, first: number, value: number): void {
  for (let at = 0; at < count; at++) bus.store(address + at, 1, value >> ((first + at) * 8));
}

function trap(relation: string, holds: (a: number, b: number) => boolean, second?: "immediate"): Operation {
  return ({ registers: r }, word) => {
    const [a, b] = [r[rs(word)], second ? signed(word, 16) : r[rt(word)]];
    if (!holds(a, b)) return;
    if (!second && readField("trapCode", word) === DIVISION_BY_ZERO) throw new Exception("trap", "division by zero");
    throw new Exception("trap", `a trap instruction found that ${a} ${relation} ${b}`);
  };
}
