/** The shape of the instruction tables of MIPS and RISC-V, whose words are 32 bits with an opcode in a fixed place. */

import type { Category, Instruction } from "../architecture.ts";
import { binaryDigits, hex } from "../support/numerals.ts";

export type RowOf<Operand> = readonly [
  name: string,
  operands: readonly Operand[],
  encoding: number,
  category: Category,
  summary: string,
  flow?: Instruction["flow"],
];

export interface BasicForm<Name = string, Operand = unknown, Field = unknown> {
  name: Name;
  /** In the order of the source. */
  operands: readonly Operand[];
  /** The parts of the word that hold them. An address has two. */
  fields: readonly Field[];
  /** The word with every field zero, as a signed 32-bit number. */
  encoding: number;
  /** The bits that no field covers. */
  mask: number;
  category: Category;
  flow: Instruction["flow"];
  summary: string;
}

export function formOf<Name, Operand, Field>(
  [name, operands, encoding, category, summary, flow = "next"]: RowOf<Operand>,
  fields: readonly Field[],
  placeField: (field: Field, value: number) => number,
): BasicForm<Name, Operand, Field> {
  const mask = fields.reduce((fixed, field) => fixed & ~placeField(field, -1), -1);
  return { name: name as Name, operands, fields, encoding: encoding | 0, mask, category, flow, summary };
}

/** Gives a function that finds the first form which a word fits. */
export function finderOf<Form extends BasicForm>(
  forms: readonly Form[],
  opcodeOf: (word: number) => number,
): (word: number) => Form | undefined {
  const byOpcode = Array.from({ length: opcodeOf(-1) + 1 }, (): Form[] => []);
  for (const form of forms) byOpcode[opcodeOf(form.encoding)].push(form);
  return (word) => byOpcode[opcodeOf(word)].find((form) => (word & form.mask) === form.encoding);
}

/** How a disassembly shows bits that are no instruction. */
export function dataAt(address: number, size: 2 | 4, bits: number, summary = "Not an instruction"): Instruction {
  const value = hex(bits, 2 * size);
  const fields = [{ name: "data", bits: binaryDigits(bits, 8 * size), meaning: value }];
  const text = `${size === 2 ? ".half" : ".word"} ${value}`;
  return { address, size, text, category: "data", flow: "next", summary, fields };
}
