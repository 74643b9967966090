import { assembleSource } from "../../asm/assemble.ts";
import type { Assembly, ProgramInput } from "../../backend.ts";
import { contains } from "../memory-map.ts";
import type { MarsAssembler } from "./assembler.ts";
import { Context } from "./context.ts";
import type { AssemblerSettings } from "./settings.ts";
import type { Syntax } from "./syntax.ts";

export interface MarsAssembly extends Assembly {
  /** Where execution starts. */
  entry: number;
  /** The names that `.globl` and `.extern` share. */
  globals: string[];
  /** For each word of code that a macro made, by its address: the line in the macro's body. */
  macroLines: Record<number, number>;
}

export function assembleWith(
  input: ProgramInput,
  settings: AssemblerSettings,
  syntax: Syntax,
  begin: (context: Context) => MarsAssembler<unknown>,
): MarsAssembly {
  const { assembly, assembler } = assembleSource(input, {
    lexer: syntax.lexer,
    ignoreCase: false,
    unitBits: 8,
    // An address with no instruction ends the run, so a gap must stay a gap.
    fillGaps: 0,
    overlap: "warning",
    begin: (pass) => begin(new Context(pass, settings, syntax)),
  });
  if (!assembler) return { ...assembly, entry: settings.layout.text.start, globals: [], macroLines: {} };
  const { context } = assembler;
  return {
    ...assembly,
    entry: entryOf(context, assembly),
    globals: [...context.labels.globals.keys()],
    macroLines: context.macroLines,
  };
}

function entryOf({ settings, extended, labels, layout }: Context, { symbols, sourceMap }: Assembly): number {
  const main = labels.globals.get("main")?.value.number ?? (extended ? symbols.main : undefined);
  if (settings.startAtMain && main !== undefined && contains(layout.text, main)) return main;
  const first = sourceMap.find(({ kind, address }) => kind === "code" && contains(layout.text, address));
  return extended && first ? first.address : layout.text.start;
}
