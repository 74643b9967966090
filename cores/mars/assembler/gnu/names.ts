/** Other assemblers' names for MARS's directives, which the extended dialects take. RARS has a few of them. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map([
  [".global", ".globl"],
  [".weak", ".globl"],
  [".rdata", ".data"],
  [".sdata", ".data"],
  [".asciz", ".asciiz"],
  [".string", ".asciiz"],
  [".short", ".half"],
  [".hword", ".half"],
  [".long", ".word"],
  [".int", ".word"],
  [".quad", ".dword"],
  [".single", ".float"],
  [".skip", ".space"],
  [".zero", ".space"],
  [".endm", ".end_macro"],
]);

const ANNOTATIONS: ReadonlySet<string> = new Set(
  `.ent .end .frame .mask .fmask .file .loc .type .size .ident .option .attribute .gnu_attribute .addrsig .addrsig_sym
   .hidden .protected .internal .variant_cc .reloc .module .nan .abicalls .cpload .func .endfunc`.split(/\s+/),
);

/** What compilers write for debuggers and linkers. The extended dialects pass over it without a warning. */
export function isAnnotation(directive: string): boolean {
  return ANNOTATIONS.has(directive) || directive.startsWith(".cfi_");
}
