import type { Help } from "../../language.ts";

const directive = (name: string, operands: readonly string[], summary: string): Help => ({
  name,
  forms: operands.map((written) => `${name} ${written}`.trimEnd()),
  summary,
});

/** The directives of MARS. */
export const DIRECTIVES: readonly Help[] = [
  directive(".text", ["", "address"], "What follows is instructions"),
  directive(".data", ["", "address"], "What follows is data"),
  directive(".ktext", ["", "address"], "What follows is kernel instructions, such as the exception handler"),
  directive(".kdata", ["", "address"], "What follows is kernel data"),
  directive(".byte", ["1, 2, 3", "value:count"], "Store 8-bit numbers"),
  directive(".half", ["1, 2, 3", "value:count"], "Store 16-bit numbers, aligned to 2 bytes"),
  directive(".word", ["1, 2, label", "value:count"], "Store 32-bit numbers or addresses, aligned to 4 bytes"),
  directive(".float", ["1.5, 2", "value:count"], "Store single-precision numbers, aligned to 4 bytes"),
  directive(".double", ["1.5, 2", "value:count"], "Store double-precision numbers, aligned to 8 bytes"),
  directive(".ascii", ['"text"'], "Store a string with no end marker"),
  directive(".asciiz", ['"text"'], "Store a string and a zero byte after it"),
  directive(".space", ["bytes"], "Reserve bytes, with no alignment"),
  directive(".align", ["n"], "Move on to a multiple of 2^n; 0 turns automatic alignment off until the next .data"),
  directive(".globl", ["label"], "Let other files use a label"),
  directive(".extern", ["label bytes"], "Reserve bytes in the global area, under a label that all files share"),
  directive(".eqv", ["NAME text"], "Replace NAME with the text on all later lines"),
  directive(".macro", ["name", "name(%a, %b)"], "Begin a macro"),
  directive(".end_macro", [""], "End a macro"),
  directive(".include", ['"file"'], "Insert another file here"),
  directive(".set", ["option"], "Ignored"),
];

export const DIRECTIVE_NAMES: ReadonlySet<string> = new Set(DIRECTIVES.map(({ name }) => name));

/** Other assemblers' names for MARS's directives, which the extended dialect takes. */
export const DIRECTIVE_SYNONYMS: ReadonlyMap<string, string> = new Map([
  [".global", ".globl"],
  [".rdata", ".data"],
  [".sdata", ".data"],
  [".asciz", ".asciiz"],
  [".string", ".asciiz"],
  [".short", ".half"],
  [".long", ".word"],
  [".skip", ".space"],
  [".comm", ".extern"],
  [".endm", ".end_macro"],
]);

/** What compilers write for debuggers and linkers. The extended dialect passes over them without a warning. */
export const ANNOTATIONS: ReadonlySet<string> = new Set(
  ".set .ent .end .frame .mask .fmask .file .loc .type .size .ident .option".split(" "),
);
