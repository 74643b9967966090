import type { Bus } from "../../mars/cpu/memory.ts";
import { destination } from "../../mars/cpu/slots.ts";
import { FIELDS, type Field, readField } from "../isa/fields.ts";
import type { InstructionForm } from "../isa/instructions.ts";
import type { RiscvCore } from "./core.ts";

/** Carries out an instruction that does not jump, or throws an `Exception`. */
export type Operation = (core: RiscvCore, word: number, bus: Bus) => void;

function reader(field: Field): (word: number) => number {
  const [[at, bits]] = FIELDS[field].pieces;
  const mask = (1 << bits) - 1;
  return (word) => (word >> at) & mask;
}

// Float registers are named in the same places.
export const rd = reader("rd");
export const rs1 = reader("rs1");
export const rs2 = reader("rs2");
export const rs3 = reader("fs3");
export const rounding = reader("rounding");

/** The slot that the integer result goes to. */
export function result(word: number): number {
  return destination(rd(word));
}

/** What a load, a store or `jalr` adds to its base register. */
export function offsetOf({ fields }: InstructionForm, word: number): number {
  if (fields.includes("storeOffset")) return readField("storeOffset", word);
  return fields.includes("immediate") ? readField("immediate", word) : 0;
}
