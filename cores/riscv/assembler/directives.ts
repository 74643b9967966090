import { assemblyIncludes, type Help } from "../../language.ts";
import { directive, SHARED_DIRECTIVES } from "../../mars/assembler/directives.ts";
import { pathBeside } from "../../support/files.ts";

export const RARS_DIRECTIVES: readonly Help[] = [
  ...SHARED_DIRECTIVES,
  directive(".dword", ["1, 2", "value:count"], "Store 64-bit numbers, aligned to 4 bytes"),
  directive(".string", ['"text"'], "Store a string and a zero byte after it"),
  directive(".asciz", ['"text"'], "The same as .string"),
  directive(".global", ["label"], "The same as .globl"),
  directive(".section", [".rodata"], "What follows is data or instructions, by the section's name"),
];

/** RARS's, and the most used of those that only the other dialects have. */
export const DIRECTIVES: readonly Help[] = [
  ...RARS_DIRECTIVES,
  directive(".equ", ["NAME, value"], "Give a number a name (not in RARS)"),
  directive(".zero", ["bytes"], "Reserve bytes that hold zero (not in RARS)"),
  directive(".bss", [""], "What follows is data that starts as zero (not in RARS)"),
  directive(".import", ["file"], "Link another file, which shares its .globl labels (Venus)"),
];

/** The files that a source's directives name. */
export function includes(path: string, text: string): string[] {
  const imports = text.matchAll(/^[ \t]*\.(?:import|incbin)[ \t]+(?:"([^"\n]+)"|([^\s#"]+))/gim);
  const imported = Array.from(imports, ([, quoted, bare]) => pathBeside(path, quoted ?? bare));
  return [...assemblyIncludes(path, text), ...imported];
}
