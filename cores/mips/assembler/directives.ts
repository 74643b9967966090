import type { Help } from "../../language.ts";
import { directive, SHARED_DIRECTIVES } from "../../mars/assembler/directives.ts";

/** The directives of MARS. */
export const DIRECTIVES: readonly Help[] = [
  ...SHARED_DIRECTIVES,
  directive(".ktext", ["", "address"], "What follows is kernel instructions, such as the exception handler"),
  directive(".kdata", ["", "address"], "What follows is kernel data"),
  directive(".asciiz", ['"text"'], "Store a string and a zero byte after it"),
  directive(".set", ["option"], "Ignored"),
];
