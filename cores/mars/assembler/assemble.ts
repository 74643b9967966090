import { assembleSource, type Pass } from "../../asm/assemble.ts";
import type { Assembly, ProgramInput } from "../../backend.ts";
import { contains, LAYOUTS } from "../memory-map.ts";
import type { MarsAssembler } from "./assembler.ts";
import type { Context } from "./context.ts";
import { MARS_LEXER } from "./literals.ts";
import { type AssemblerSettings, DEFAULT_SETTINGS } from "./settings.ts";

export interface MarsAssembly extends Assembly {
  /** Where execution starts. */
  entry: number;
  /** The names that `.globl` and `.extern` share. */
  globals: string[];
}

export function assembleWith(
  Assembler: new (pass: Pass, settings: AssemblerSettings) => MarsAssembler,
  input: ProgramInput,
  given: Partial<AssemblerSettings>,
): MarsAssembly {
  const settings = { ...DEFAULT_SETTINGS, ...given };
  const { assembly, assembler } = assembleSource(input, {
    lexer: MARS_LEXER,
    ignoreCase: false,
    unitBits: 8,
    // An address with no instruction ends the run, so a gap must stay a gap.
    fillGaps: 0,
    overlap: "warning",
    begin: (pass) => new Assembler(pass, settings),
  });
  if (!assembler) return { ...assembly, entry: LAYOUTS[settings.layout].text.start, globals: [] };
  const { context } = assembler;
  return { ...assembly, entry: entryOf(context, assembly), globals: [...context.labels.globals.keys()] };
}

function entryOf({ settings, extended, labels, layout }: Context, { symbols, sourceMap }: Assembly): number {
  const main = labels.globals.get("main")?.value.number ?? (extended ? symbols.main : undefined);
  if (settings.startAtMain && main !== undefined && contains(layout.text, main)) return main;
  const first = sourceMap.find(({ kind, address }) => kind === "code" && contains(layout.text, address));
  return extended && first ? first.address : layout.text.start;
}
