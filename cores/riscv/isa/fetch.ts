import type { Peek } from "../../architecture.ts";
import { type CompressedForm, expand, findCompressed, isShort } from "./compressed.ts";
import { type Field, readField } from "./fields.ts";
import { findInstruction, type InstructionForm } from "./instructions.ts";
import { FLOAT_REGISTER_NAMES, REGISTER_NAMES, Register } from "./registers.ts";

/** An instruction in memory, for those who describe it. */
export interface Fetched {
  size: 2 | 4;
  /** As they lie in memory. */
  bits: number;
  /** The same, or the word that a short instruction stands for. */
  word: number;
  form: InstructionForm | undefined;
  short?: CompressedForm;
}

export function fetchInstruction(peek: Peek, address: number, compressed: boolean): Fetched {
  const byte = (offset: number): number => peek((address + offset) >>> 0) << (8 * offset);
  const half = byte(0) | byte(1);
  const size = compressed && isShort(half) ? 2 : 4;
  const bits = size === 2 ? half : half | byte(2) | byte(3);
  const word = size === 2 ? expand(half) : bits;
  return { size, bits, word, form: findInstruction(word), short: size === 2 ? findCompressed(half) : undefined };
}

/** Nothing if the field names no register. */
export function registerIn(field: Field, word: number): string | undefined {
  if (/^r(d|s\d)$/.test(field)) return REGISTER_NAMES[readField(field, word)];
  return /^f(d|s\d)$/.test(field) ? FLOAT_REGISTER_NAMES[readField(field, word)] : undefined;
}

/** Whether a float register that this field names is taken as a double. */
export function holdsDouble({ name }: InstructionForm, field: Field): boolean {
  // In `fcvt.d.s` the first format is the result's and the last is the operand's.
  return /^f[ls]d$/.test(name) || name.split(".").at(field === "fd" ? 1 : -1) === "d";
}

/** `jal` and `jalr` are calls only if they keep the return address. */
export function flowOf({ name, flow }: InstructionForm, word: number): InstructionForm["flow"] {
  if (flow !== "call" || readField("rd", word) !== Register.zero) return flow;
  return name === "jalr" && readField("rs1", word) === Register.ra ? "return" : "jump";
}
