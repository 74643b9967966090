import type { Help } from "../../language.ts";
import { comparisonSummary, helpFor } from "../../mars/assembler/help.ts";
import { INSTRUCTIONS } from "../isa/instructions.ts";
import { formTable } from "./forms.ts";

/** The first that matches a mnemonic is taken. */
const PSEUDO_SUMMARIES: readonly (readonly [RegExp, string])[] = [
  [/^nop$/, "Do nothing"],
  [/^mv$|^fmv\.[sd]$/, "Copy a register"],
  [/^fmv/, "Copy the bits between an integer register and a float register, unconverted"],
  [/^li$/, "Load a number"],
  [/^la$/, "Load an address, not what is stored there"],
  [/^not$/, "Flip every bit"],
  [/^f?neg/, "Negate"],
  [/^fabs/, "Absolute value"],
  [/^sext/, "Extend the sign of the low byte or halfword"],
  [/^zext/, "Keep the low byte or halfword, and fill with zeros"],
  [/^[jb]$/, "Jump"],
  [/^jr$/, "Jump to the address in a register"],
  [/^ret$/, "Return to the address in ra"],
  [/^call$/, "Call a procedure at any distance; in RARS it overwrites t1"],
  [/^tail$/, "Jump to a procedure at any distance; it overwrites t1"],
  [/^csrr$/, "Read a CSR"],
  [/^csrw/, "Write a CSR"],
  [/^csrs/, "Set bits of a CSR"],
  [/^csrc/, "Clear bits of a CSR"],
  [/^rd/, "Read a counter, or with h its high word"],
  [/^fr/, "Read the float status, rounding mode or flags"],
  [/^fs/, "Write the float status, rounding mode or flags"],
];

export function instructionHelp(): Help[] {
  return helpFor(formTable(), INSTRUCTIONS, "", summaryOf);
}

function summaryOf(name: string): string {
  return PSEUDO_SUMMARIES.find(([pattern]) => pattern.test(name))?.[1] ?? comparisonSummary(name, "rs1", "rs2");
}
