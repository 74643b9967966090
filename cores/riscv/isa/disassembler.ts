import type { BitField, Instruction, Labeller } from "../../architecture.ts";
import { dataAt } from "../../mars/instruction-table.ts";
import { hex } from "../../support/numerals.ts";
import type { CompressedForm } from "./compressed.ts";
import { type Fetched, flowOf, registerIn } from "./fetch.ts";
import { FIELDS, type Field, type Layout, ORDERINGS, ROUNDING_MODES, readField } from "./fields.ts";
import { type InstructionForm, isMemoryOperand, MEMORY_OPERANDS } from "./instructions.ts";
import { csrName } from "./registers.ts";
import { rv64Name } from "./rv64.ts";

type Show = (field: Field) => string;

export function disassemble(
  { size, bits, word, form, short }: Fetched,
  address: number,
  label?: Labeller,
): Instruction {
  if (!form || (form.fields.includes("rounding") && !ROUNDING_MODES[readField("rounding", word)])) {
    const rv64 = rv64Name(word);
    return dataAt(address, size, bits, rv64 && `Only 64-bit RISC-V has this instruction (${rv64})`);
  }
  const distance = form.fields.find((field) => field === "branch" || field === "jump");
  const target = distance && (address + readField(distance, word)) >>> 0;
  const show: Show = (field) =>
    target !== undefined && field === distance ? (label?.(target) ?? hex(target, 8)) : fieldText(field, word);
  const flow = flowOf(form, word);
  const jumps = flow === "jump" ? "Jump" : "Return to the address in ra";
  return {
    address,
    size,
    text: (short ? shortText(short, form, show) : fullText(form, show)).trimEnd(),
    category: flow === "jump" ? "branch" : form.category,
    flow,
    ...(target === undefined ? {} : { target }),
    summary: flow === form.flow ? form.summary : jumps,
    fields: bitFields(bits, size, short ? shortParts(short, form) : fullParts(form), short?.name ?? form.name, show),
  };
}

function fullText({ name, operands, fields }: InstructionForm, show: Show): string {
  const texts = operands.map((operand) => {
    if (!isMemoryOperand(operand)) return show(operand);
    return `${MEMORY_OPERANDS[operand].slice(0, -1).map(show)}(${show("rs1")})`;
  });
  if (operands.at(-1) === "rounding" && texts.at(-1) === "dyn") texts.pop();
  return `${name}${fields.includes("ordering") ? show("ordering") : ""} ${texts.join(", ")}`;
}

function shortText({ name, written }: CompressedForm, form: InstructionForm, show: Show): string {
  if (form.category === "load" || form.category === "store") return fullText(form, show).replace(form.name, name);
  return `${name} ${written.map((index) => show(form.fields[index])).join(", ")}`;
}

function fieldText(field: Field, word: number): string {
  const value = readField(field, word);
  if (field === "csr") return csrName(value);
  if (field === "rounding") return `${ROUNDING_MODES[value]}`;
  if (field === "ordering") return ORDERINGS[value];
  return registerIn(field, word) ?? (field === "upper" ? hex(value) : `${value}`);
}

/** A run of bits: a piece of a field, or else fixed bits. */
interface Part {
  at: number;
  bits: number;
  name: string;
  field?: Field;
}

/** The names that textbooks give the fields, where ours differ. */
// biome-ignore format: a plain list
const TEXTBOOK_NAMES: Partial<Record<Field, string>> = {
  fd: "rd", fs1: "rs1", fs2: "rs2", fs3: "rs3", shift: "shamt", csrImmediate: "uimm", rounding: "rm",
  immediate: "imm", storeOffset: "imm", upper: "imm", branch: "imm", jump: "imm",
  before: "pred", after: "succ", ordering: "aq rl",
};

function partsOf(field: Field, { pieces }: Layout): Part[] {
  const name = TEXTBOOK_NAMES[field] ?? field;
  return pieces.map(([at, bits, from]) => {
    const low = field === "upper" ? from + 12 : from;
    const range = bits === 1 ? `${low}` : `${low + bits - 1}:${low}`;
    return { at, bits, field, name: name === "imm" ? `imm[${range}]` : name };
  });
}

const fixed = (name: string, at: number, bits: number): Part => ({ name, at, bits });

function fullParts({ fields }: InstructionForm): Part[] {
  const funct = fields.includes("fs3") ? "fmt" : fields.includes("ordering") ? "funct5" : "funct7";
  return [
    ...fields.flatMap((field) => partsOf(field, FIELDS[field])),
    ...[fixed(funct, 25, 7), fixed("rs2", 20, 5), fixed("rs1", 15, 5), fixed("funct3", 12, 3), fixed("rd", 7, 5)],
    fixed("opcode", 0, 7),
  ];
}

function shortParts({ sources }: CompressedForm, { fields }: InstructionForm): Part[] {
  return [
    ...sources.flatMap((source, index) => (typeof source === "number" ? [] : partsOf(fields[index], source))),
    ...[fixed("funct3", 13, 3), fixed("funct", 2, 11), fixed("op", 0, 2)],
  ];
}

/** Walks down from the top bit. A bit belongs to the first part that covers it. */
function bitFields(word: number, size: number, parts: readonly Part[], mnemonic: string, show: Show): BitField[] {
  const fields: BitField[] = [];
  let previous: Part | undefined;
  for (let bit = 8 * size - 1; bit >= 0; bit--) {
    const part = parts.find(({ at, bits }) => bit >= at && bit < at + bits) as Part;
    const meaning = part.field ? show(part.field) || "any order" : mnemonic;
    if (part !== previous) fields.push({ name: part.name, bits: "", meaning });
    fields[fields.length - 1].bits += (word >>> bit) & 1;
    previous = part;
  }
  return fields;
}
