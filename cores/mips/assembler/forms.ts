import { byMnemonic, type FormTable, type Slot } from "../../mars/assembler/forms.ts";
import { cached } from "../../support/collections.ts";
import { INSTRUCTIONS, type InstructionForm, type Operand } from "../isa/instructions.ts";
import { gnuForms } from "./gnu-forms.ts";
import { arithmeticForms } from "./pseudo-arithmetic.ts";
import { extendedForms } from "./pseudo-extended.ts";
import { memoryForms } from "./pseudo-memory.ts";
import type { Form } from "./rule.ts";

export type DialectName = "mars" | "extended" | "gnu";

const SLOTS: Readonly<Record<Operand, readonly Slot[]>> = {
  rs: ["r"],
  rt: ["r"],
  rd: ["r"],
  cp0: ["r"],
  fs: ["f"],
  ft: ["f"],
  fd: ["f"],
  fr: ["f"],
  special: ["r"],
  copy: ["r"],
  width: ["u16"],
  lastBit: ["u16"],
  hint: ["u5"],
  indexedHint: ["u5"],
  trapCode: ["u16"],
  shift: ["u5"],
  flag: ["u5"],
  resultFlag: ["u5"],
  signed: ["s16"],
  unsigned: ["u16"],
  code: ["u16"],
  branch: ["label"],
  target: ["label"],
  memory: ["s16", "(", "r", ")"],
  indexed: ["r", "(", "r", ")"],
};

/** A dialect's forms by mnemonic, basic ones first. Built when first asked for. */
export const formTable = cached(buildTable);

function buildTable(dialect: DialectName): FormTable<Form> {
  const basic = (inMars: boolean): Form[] => INSTRUCTIONS.filter((form) => form.inMars === inMars).map(basicForm);
  const forms = [...basic(true), ...arithmeticForms(), ...memoryForms()];
  if (dialect !== "mars") forms.push(...extendedForms(forms), ...basic(false));
  return byMnemonic(dialect === "gnu" ? [...gnuForms(forms), ...forms] : forms);
}

function basicForm(basic: InstructionForm): Form {
  const slots = basic.operands.flatMap((operand) => SLOTS[operand]);
  return { name: basic.name, slots, pseudo: false, expand: (code, values) => code.add(basic, values) };
}
