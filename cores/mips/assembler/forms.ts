import type { Item } from "../../mars/assembler/item.ts";
import type { AssemblerSettings } from "../../mars/assembler/settings.ts";
import { INSTRUCTIONS, type InstructionForm, type Operand } from "../isa/instructions.ts";
import { arithmeticForms } from "./pseudo-arithmetic.ts";
import { extendedForms } from "./pseudo-extended.ts";
import { memoryForms } from "./pseudo-memory.ts";
import type { Form, Slot } from "./rule.ts";

type DialectName = AssemblerSettings["dialect"];
type FormTable = ReadonlyMap<string, readonly Form[]>;

const SLOTS: Readonly<Record<Operand, readonly Slot[]>> = {
  rs: ["r"],
  rt: ["r"],
  rd: ["r"],
  cp0: ["r"],
  fs: ["f"],
  ft: ["f"],
  fd: ["f"],
  shift: ["u5"],
  flag: ["u5"],
  resultFlag: ["u5"],
  signed: ["s16"],
  unsigned: ["u16"],
  code: ["u16"],
  branch: ["label"],
  target: ["label"],
  memory: ["s16", "(", "r", ")"],
};

export const RANGES = { u5: [0, 31], s16: [-0x8000, 0x7fff], u16: [0, 0xffff] } as const;

const tables: Partial<Record<DialectName, FormTable>> = {};

/** A dialect's forms by mnemonic, basic ones first. Built when first asked for. */
export function formTable(dialect: DialectName): FormTable {
  tables[dialect] ??= buildTable(dialect);
  return tables[dialect];
}

function buildTable(dialect: DialectName): FormTable {
  const forms = [...INSTRUCTIONS.map(basicForm), ...arithmeticForms(), ...memoryForms()];
  if (dialect === "extended") forms.push(...extendedForms(forms));
  const table = new Map<string, Form[]>();
  for (const form of forms) table.set(form.name, [...(table.get(form.name) ?? []), form]);
  return table;
}

function basicForm(basic: InstructionForm): Form {
  const slots = basic.operands.flatMap((operand) => SLOTS[operand]);
  return { name: basic.name, slots, pseudo: false, expand: (code, values) => code.add(basic, values) };
}

export function isMnemonic(text: string): boolean {
  return formTable("mars").has(text.toLowerCase());
}

export function matchForm(forms: readonly Form[], operands: readonly Item[], dialect: DialectName): Form | undefined {
  const exact = forms.find((form) => fitsAll(form, operands, fits));
  return exact || dialect === "mars" ? exact : forms.find((form) => fitsAll(form, operands, fitsLoosely));
}

function fitsAll({ slots }: Form, operands: readonly Item[], test: typeof fits): boolean {
  if (slots.length !== operands.length) return false;
  for (let index = 0; index < slots.length; index++) if (!test(slots[index], operands[index])) return false;
  return true;
}

export function fits(slot: Slot, { kind, value }: Item): boolean {
  switch (slot) {
    case "r":
      return kind === "register";
    case "f":
      return kind === "fpu";
    case "label":
      return kind === "name";
    case "i32":
      return kind === "integer";
    case "u5":
    case "s16":
    case "u16":
      return kind === "integer" && value >= RANGES[slot][0] && value <= RANGES[slot][1];
    default:
      return kind === slot;
  }
}

/** In the extended dialect a label is a number, and a number is an address. */
function fitsLoosely(slot: Slot, item: Item): boolean {
  return fits(slot, item) || (slot === "label" && item.kind === "integer") || (slot === "i32" && item.kind === "name");
}

export function isPunctuation(slot: string): boolean {
  return slot === "(" || slot === ")" || slot === "+";
}

/** The forms as examples, such as `lw $t1, label($t2)`. Those that differ only in a number's width are one. */
export function examplesOf(forms: readonly Form[]): string[] {
  return [...new Set(forms.map(exampleOf))];
}

function exampleOf({ name, slots }: Form): string {
  let text = name;
  let registers = 0;
  slots.forEach((slot, index) => {
    const before = slots[index - 1];
    const attached = before === "(" || before === "+" || (isPunctuation(slot) && before !== "r" && before !== "f");
    if (!attached && slot !== ")") text += index === 0 ? " " : ", ";
    if (slot === "r" || slot === "f") registers++;
    if (slot === "r") text += `$t${registers}`;
    else if (slot === "f") text += `$f${2 * registers}`;
    else text += slot === "label" || isPunctuation(slot) ? slot : slot === "real" ? "1.5" : "4";
  });
  return text;
}
