/** The shape of the instruction tables of MIPS and RISC-V, whose words are 32 bits with an opcode in a fixed place. */
import type { Category, Instruction } from "../architecture.ts";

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
