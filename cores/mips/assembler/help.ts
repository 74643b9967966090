import type { Help } from "../../language.ts";
import { comparisonSummary, helpFor } from "../../mars/assembler/help.ts";
import { INSTRUCTIONS } from "../isa/instructions.ts";
import { formTable } from "./forms.ts";

const PSEUDO_SUMMARIES: Readonly<Record<string, string>> = {
  move: "Copy a register",
  li: "Load a number",
  la: "Load an address, not what is stored there",
  not: "Flip every bit",
  neg: "Negate; faults on overflow",
  negu: "Negate; ignores overflow",
  abs: "Absolute value",
  subi: "Subtract a number; faults on signed overflow",
  subiu: "Subtract a number; ignores overflow",
  mulu: "The low word of an unsigned product",
  mulo: "Signed product; runs break on overflow",
  mulou: "Unsigned product; runs break on overflow",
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
  const summaryOf = (name: string): string => PSEUDO_SUMMARIES[name] ?? comparisonSummary(name, "rs", "rt");
  return helpFor(formTable("mars"), INSTRUCTIONS, "$", summaryOf);
}
