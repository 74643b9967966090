// The Z80 assembler: pasmo's and sjasmplus's syntax, with sjasmplus's precedence. See docs/z80-assembler.md.
import { assembleSource } from "../../asm/assemble.ts";
import type { Assembly, ProgramInput } from "../../backend.ts";
import { MEMORY_SIZE } from "./context.ts";
import { z80Lexer } from "./lexer.ts";
import { Statements } from "./statements.ts";

export interface Z80Assembly extends Assembly {
  entry: number;
}

/** `origin` is where code goes until the source says `org`. Gaps are filled with zeros, so there is one segment. */
export function assembleZ80(input: ProgramInput, { origin }: { origin: number }): Z80Assembly {
  let latest: Statements | undefined;
  const { assembly, assembler } = assembleSource(input, {
    lexer: z80Lexer,
    ignoreCase: false,
    unitBits: 8,
    fillGaps: MEMORY_SIZE,
    overlap: "warning",
    begin(pass) {
      latest = new Statements(pass, origin, latest);
      return latest;
    },
  });
  return { ...assembly, entry: (assembler && entryOf(assembler, assembly, origin)) ?? origin };
}

/** Unless the source says, a program starts at its top; if that is data, at `start`, `main` or its first instruction. */
function entryOf(
  { context, firstByte, firstInstruction }: Statements,
  assembly: Assembly,
  origin: number,
): number | undefined {
  if (context.entry !== undefined) return context.entry;
  if (!firstByte || firstByte.address === firstInstruction) return firstInstruction;
  // Bytes with no name at the origin can only be there to be run.
  if (firstByte.address === origin && !firstByte.labelled) return origin;
  const named = (pattern: RegExp): string | undefined => assembly.labels.find((label) => pattern.test(label));
  const start = named(/^_?start$/i) ?? named(/^_?main$/i);
  return start ? assembly.symbols[start] : (firstInstruction ?? firstByte.address);
}
