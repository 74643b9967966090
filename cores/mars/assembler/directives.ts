import type { Help } from "../../language.ts";

export const directive = (name: string, operands: readonly string[], summary: string): Help => ({
  name,
  forms: operands.map((written) => `${name} ${written}`.trimEnd()),
  summary,
});

/** The directives that MARS and RARS both have. */
export const SHARED_DIRECTIVES: readonly Help[] = [
  directive(".text", ["", "address"], "What follows is instructions"),
  directive(".data", ["", "address"], "What follows is data"),
  directive(".byte", ["1, 2, 3", "value:count"], "Store 8-bit numbers"),
  directive(".half", ["1, 2, 3", "value:count"], "Store 16-bit numbers, aligned to 2 bytes"),
  directive(".word", ["1, 2, label", "value:count"], "Store 32-bit numbers or addresses, aligned to 4 bytes"),
  directive(".float", ["1.5, 2", "value:count"], "Store single-precision numbers, aligned to 4 bytes"),
  directive(".double", ["1.5, 2", "value:count"], "Store double-precision numbers, aligned to 8 bytes"),
  directive(".ascii", ['"text"'], "Store a string with no end marker"),
  directive(".space", ["bytes"], "Reserve bytes, with no alignment"),
  directive(".align", ["n"], "Skip to the next multiple of 2^n; 0 turns automatic alignment off until the next .data"),
  directive(".globl", ["label"], "Let other files use a label"),
  directive(".extern", ["label bytes"], "Reserve bytes in the global area, under a label that all files share"),
  directive(".eqv", ["NAME text"], "Replace NAME with the text on all later lines"),
  directive(".macro", ["name", "name(%a, %b)"], "Begin a macro"),
  directive(".end_macro", [""], "End a macro"),
  directive(".include", ['"file"'], "Insert another file here"),
];
