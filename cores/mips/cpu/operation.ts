import type { Core } from "../../mars/cpu/core.ts";
import type { Bus } from "../../mars/cpu/memory.ts";
import { FCC } from "../../mars/cpu/slots.ts";
import { FIELDS, type Field } from "../isa/instructions.ts";

/** Carries out an instruction that does not jump, or throws an `Exception`. */
export type Operation = (core: Core, word: number, bus: Bus) => void;

function reader(field: Field): (word: number) => number {
  const { shift, bits } = FIELDS[field];
  const mask = (1 << bits) - 1;
  return (word) => (word >> shift) & mask;
}

export const rs = reader("rs");
export const rt = reader("rt");
export const rd = reader("rd");
export const fs = reader("fs");
export const ft = reader("ft");
export const fd = reader("fd");
export const fr = reader("fr");
export const flag = reader("flag");
export const resultFlag = reader("resultFlag");

/** The condition of a conditional move. */
export type Test = (registers: Int32Array, word: number) => boolean;
export const flagClear: Test = (r, word) => ((r[FCC] >> flag(word)) & 1) === 0;
export const flagSet: Test = (r, word) => !flagClear(r, word);
export const zero: Test = (r, word) => r[rt(word)] === 0;
export const notZero: Test = (r, word) => !zero(r, word);
