import type { Help } from "../../language.ts";
import { examplesOf } from "../../mars/assembler/forms.ts";
import { INSTRUCTIONS } from "../isa/instructions.ts";
import { formTable } from "./forms.ts";

const RELATIONS: Readonly<Record<string, string>> = {
  eq: "=",
  ne: "differs from",
  lt: "<",
  le: "<=",
  gt: ">",
  ge: ">=",
};

const PSEUDO_SUMMARIES: Readonly<Record<string, string>> = {
  move: "Copy a register",
  li: "Load a number",
  la: "Load an address, not what is stored there",
  not: "Flip every bit",
  neg: "Negate; faults on overflow",
  negu: "Negate, wrapping round",
  abs: "Absolute value",
  subi: "Subtract a number; faults on signed overflow",
  subiu: "Subtract a number, wrapping round",
  mulu: "The low word of an unsigned product",
  mulo: "Signed product; breaks on overflow",
  mulou: "Unsigned product; breaks on overflow",
  rem: "Signed remainder",
  remu: "Unsigned remainder",
  rol: "Rotate left",
  ror: "Rotate right",
  b: "Branch always",
  beqz: "Branch if the register is zero",
  bnez: "Branch if the register is not zero",
  ulw: "Load a word from any address",
  usw: "Store a word at any address",
  ulh: "Load a halfword from any address and extend its sign",
  ulhu: "Load a halfword from any address and fill with zeros",
  ush: "Store a halfword at any address",
  ld: "Load two words into a register and the next",
  sd: "Store a register and the next",
  "l.s": "Load a float",
  "s.s": "Store a float",
  "l.d": "Load a double",
  "s.d": "Store a double",
  "mfc1.d": "Copy the bits of a double into a register and the next",
  "mtc1.d": "Copy a register and the next into a double, unconverted",
};

export function instructionHelp(): Help[] {
  return Array.from(formTable("mars"), ([name, forms]) => ({
    name,
    forms: examplesOf(forms, "$"),
    summary: summaryOf(name),
  }));
}

function summaryOf(name: string): string {
  const basic = INSTRUCTIONS.find((form) => form.name === name);
  return basic?.summary ?? `${PSEUDO_SUMMARIES[name] ?? comparisonSummary(name)} (pseudo-instruction)`;
}

/** `bgeu`, `sle` and their like. */
function comparisonSummary(name: string): string {
  const test = `rs ${RELATIONS[name.slice(1, 3)]} rt${name.endsWith("u") ? " as unsigned numbers" : ""}`;
  return name[0] === "b" ? `Branch if ${test}` : `rd = 1 if ${test}, else 0`;
}
