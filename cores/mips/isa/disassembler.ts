import type { BitField, Instruction, Labeller } from "../../architecture.ts";
import { dataAt } from "../../mars/instruction-table.ts";
import { binaryDigits, hex, signed } from "../../support/numerals.ts";
import { bitFieldOf, FIELDS, type Field, findInstruction, type InstructionForm, readField } from "./instructions.ts";
import { Cp0Register, REGISTER_NAMES, Register } from "./registers.ts";

/** `find` says which words are instructions. */
export function decodeWord(word: number, address: number, label?: Labeller, find = findInstruction): Instruction {
  const form = find(word);
  if (!form) return dataAt(address, 4, word);
  const target = targetOf(form, word, address);
  const show = (field: Field): string =>
    target !== undefined && (field === "branch" || field === "target")
      ? (label?.(target) ?? hex(target, 8))
      : fieldText(field, word);
  const operands = form.operands.map((operand) =>
    operand === "memory" || operand === "indexed"
      ? `${show(operand === "memory" ? "signed" : "rt")}(${show("rs")})`
      : show(operand),
  );
  const returns = form.name === "jr" && readField("rs", word) === Register.ra;
  const alwaysTaken = form.name === "bgez" && readField("rs", word) === Register.zero;
  return {
    address,
    size: 4,
    text: `${form.name} ${operands.join(", ")}`.trimEnd(),
    category: returns ? "call" : form.category,
    flow: returns ? "return" : alwaysTaken ? "jump" : form.flow,
    ...(target === undefined ? {} : { target }),
    summary: returns ? "Return to the address in $ra" : form.summary,
    fields: bitFields(form, word, show),
  };
}

function targetOf(form: InstructionForm, word: number, address: number): number | undefined {
  if (form.fields.includes("branch")) return (address + 4 + signed(word, 16) * 4) >>> 0;
  if (form.fields.includes("target")) return (((address + 4) & 0xf0000000) | (readField("target", word) << 2)) >>> 0;
  return undefined;
}

function fieldText(field: Field, word: number): string {
  const value = readField(field, word);
  switch (field) {
    case "rs":
    case "rt":
    case "rd":
    case "copy":
      return `$${REGISTER_NAMES[value]}`;
    case "fs":
    case "ft":
    case "fd":
    case "fr":
      return `$f${value}`;
    case "width":
    case "lastBit":
      return String(bitFieldOf(field, word).size);
    case "cp0":
    case "special":
      return `$${value}`;
    case "signed":
      return String(signed(value, 16));
    case "unsigned":
      return value < 10 ? String(value) : hex(value, 4);
    default:
      return String(value);
  }
}

/** The names that textbooks give the fields, where ours differ. */
const TEXTBOOK_NAMES: Partial<Record<Field, string>> = {
  cp0: "rd",
  special: "rd",
  copy: "rt",
  width: "msbd",
  lastBit: "msb",
  indexedHint: "hint",
  trapCode: "code",
  shift: "shamt",
  signed: "immediate",
  unsigned: "immediate",
  branch: "offset",
  flag: "cc",
  resultFlag: "cc",
};

const FPU_FORMATS: Readonly<Record<number, string>> = { 8: "branch", 16: "float", 17: "double", 20: "integer" };
const OPCODE_GROUPS: Readonly<Record<number, string>> = {
  0: "R-type: funct decides",
  1: "rt decides",
  16: "coprocessor 0",
  17: "FPU",
  19: "FPU",
  28: "R-type: funct decides",
  31: "R-type: funct decides",
};

/** Walks down from the top bit. Between the operands, fixed bits are cut at the boundaries of the R format. */
function bitFields(form: InstructionForm, word: number, show: (field: Field) => string): BitField[] {
  const fields: BitField[] = [];
  const topOf = (field: Field): number => FIELDS[field].shift + FIELDS[field].bits;
  for (let top = 32; top > 0; ) {
    const field = form.fields.find((candidate) => topOf(candidate) === top);
    const boundaries = [26, 21, 16, 11, 6, 0, ...form.fields.map(topOf)].filter((boundary) => boundary < top);
    const bottom = field ? FIELDS[field].shift : Math.max(...boundaries);
    const bits = binaryDigits(word >>> bottom, top - bottom);
    const [name, meaning] = field
      ? [TEXTBOOK_NAMES[field] ?? field, operandMeaning(field, word, show(field))]
      : fixedField(form, top, Number.parseInt(bits, 2));
    fields.push({ name, bits, meaning });
    top = bottom;
  }
  return fields;
}

function operandMeaning(field: Field, word: number, text: string): string {
  if (field === "branch") return `${signed(word, 16)} words from the next instruction: ${text}`;
  if (field !== "cp0") return text;
  const name = Object.entries(Cp0Register).find(([, number]) => number === readField(field, word))?.[0];
  return name ? `${text} (${name})` : text;
}

function fixedField(form: InstructionForm, top: number, value: number): [name: string, meaning: string] {
  const opcode = form.encoding >>> 26;
  const coprocessor = opcode === 16 || opcode === 17;
  const unused = value === 0 ? "unused" : form.name;
  switch (top) {
    case 32:
      return ["opcode", OPCODE_GROUPS[opcode] ?? form.name];
    case 26:
      return coprocessor ? ["fmt", (opcode === 17 && FPU_FORMATS[value]) || form.name] : ["rs", unused];
    case 21:
      return [opcode === 17 ? "ft" : "rt", opcode === 1 ? form.name : unused];
    case 18:
      return ["tf", value ? "if set" : "if clear"];
    case 16:
      return ["rd", value === Register.ra ? "$ra" : unused];
    case 11:
      return [opcode === 17 ? "fd" : "shamt", unused];
    case 6:
      return ["funct", coprocessor && form.fields[0] === "rt" ? unused : form.name];
    default:
      return ["zero", unused];
  }
}
