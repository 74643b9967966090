// The Z80 assembler, for sources written for pasmo or sjasmplus. See docs/z80-assembler.md.
import { assembleSource } from "../../asm/assemble.ts";
import { diagnosticAt, startOf } from "../../asm/diagnostics.ts";
import type { Assembly, ProgramInput } from "../../backend.ts";
import type { Options, OptionTable } from "../../options.ts";
import { MEMORY_SIZE } from "./context.ts";
import { type Reading, type Sign, Z80_DIALECTS, type Z80Dialect } from "./dialect.ts";
import { z80Lexer } from "./lexer.ts";
import { hasLostItsLineBreaks } from "./recognise.ts";
import { Statements } from "./statements.ts";

export const ASSEMBLER_OPTIONS: OptionTable = {
  dialect: {
    type: "choice",
    choices: Z80_DIALECTS,
    help: "The assembler that the source was written for. Default: detected",
  },
  defines: { type: "texts", help: "Names to define before the first line, each as NAME=VALUE" },
  autoLocal: { type: "boolean", help: "A label that begins with `_` is local, as with pasmo's --alocal" },
};

export interface Z80Settings {
  /** Where code goes until the source says `org`. */
  origin: number;
  dialect?: Z80Dialect;
  /** Each is `NAME` or `NAME=VALUE`. */
  defines?: readonly string[];
  autoLocal?: boolean;
}

export interface Z80Assembly extends Assembly {
  entry: number;
  /** The directive that names the entry, in lower case. */
  entryWord?: string;
  /** Only if the source asks for a 128K, with the bank that it wants at 0xC000 as it starts. */
  model?: 128;
  pagedBank?: number;
  notes: string[];
  picked: Options;
}

interface Attempt {
  reading: Reading;
  assembly: Assembly;
  assembler?: Statements;
  /** Why it was read so, if the user did not say. */
  note?: string;
}

/** Gaps are filled with zeros, so there is one segment, unless the source fills banks. */
export function assembleZ80(input: ProgramInput, settings: Z80Settings): Z80Assembly {
  const { origin, dialect, autoLocal } = settings;
  const first = attempt(input, settings, { dialect, exact: dialect !== undefined, autoLocal: autoLocal ?? false });
  const { reading, assembly, assembler, note } = betterAttempt(input, settings, first) ?? first;
  if (hasLostItsLineBreaks(assembly.sources[input.name] ?? "")) {
    const message = "the whole listing is on one line, so its line breaks were probably lost when it was copied";
    const hint = "put each instruction on a line of its own; a `;` hides everything after it";
    assembly.diagnostics.unshift(diagnosticAt("warning", startOf(input.name), message, hint));
  }
  const context = assembler?.context;
  const device = context?.device;
  return {
    ...assembly,
    entry: (assembler && entryOf(assembler, assembly, origin)) ?? origin,
    ...(context?.entryWord && { entryWord: context.entryWord.text.toLowerCase().replace(".", "") }),
    ...(device?.model === 128 && { model: 128, pagedBank: context?.savedPage ?? device.pageAt(MEMORY_SIZE - 1) }),
    ...(device?.usesBanks && { labelBanks: context?.names.banks() }),
    notes: note ? [note] : [],
    picked: {
      ...(reading.dialect && !context?.signs.departed && { dialect: reading.dialect }),
      ...(reading.autoLocal && { autoLocal: true }),
    },
  };
}

function attempt(input: ProgramInput, { origin, defines = [] }: Z80Settings, reading: Reading): Attempt {
  let latest: Statements | undefined;
  const result = assembleSource(input, {
    lexer: z80Lexer,
    ignoreCase: false,
    unitBits: 8,
    fillGaps: MEMORY_SIZE,
    overlap: "warning",
    // pasmo looks for a file where it was started, and sjasmplus beside the line that asks for it.
    searchPath: reading.dialect === "pasmo" ? ["main", "own"] : ["own", "main"],
    begin(pass) {
      latest = new Statements(pass, origin, reading, latest);
      for (const define of defines) pass.attempt(() => latest?.predefine(define, startOf(input.name)));
      return latest;
    },
  });
  return { reading, ...result };
}

/** Reads the source again as the assembler that it shows signs of, unless that goes worse. */
function betterAttempt(input: ProgramInput, settings: Z80Settings, first: Attempt): Attempt | undefined {
  const signs = first.assembler?.context.signs;
  if (!signs) return undefined;
  const local = settings.autoLocal === undefined && settings.dialect !== "sjasmplus" ? signs.autoLocal : undefined;
  const reread = (dialect: Z80Dialect | undefined, reason: string): Attempt => {
    const reading = { ...first.reading, dialect, autoLocal: first.reading.autoLocal || local !== undefined };
    const picks = [dialect !== settings.dialect && `dialect: ${dialect}`, local && "autoLocal: true"].filter(Boolean);
    return { ...attempt(input, settings, reading), note: `picked ${picks.join(" and ")}, because ${reason}` };
  };
  const shown = ({ what, place }: Sign): string => `the source ${what} (line ${place.line} of ${place.file})`;
  const ifNoWorse = (next: Attempt): Attempt | undefined => (errorCount(next) <= errorCount(first) ? next : undefined);

  if (local) return ifNoWorse(reread(settings.dialect ?? (signs.notPasmo ? undefined : "pasmo"), shown(local)));
  if (settings.dialect) return undefined;
  if (signs.sjasmplus) return ifNoWorse(reread("sjasmplus", shown(signs.sjasmplus)));
  if (signs.notPasmo) return undefined;
  if (signs.pasmo) return ifNoWorse(reread("pasmo", shown(signs.pasmo)));
  if (settings.autoLocal) return ifNoWorse(reread("pasmo", "`autoLocal` is an option of pasmo's"));
  if (/(?:^|\s);.*\bpasmo\b/i.test(first.assembly.sources[input.name].slice(0, 4000))) {
    return ifNoWorse(reread("pasmo", "a comment names it"));
  }
  if (first.assembly.ok) return undefined;
  // A slip such as `ld a,256` is only a warning to pasmo, and must stay an error.
  const last = reread("pasmo", "the source assembles only as pasmo reads it");
  return last.assembly.diagnostics.length === 0 ? last : undefined;
}

function errorCount({ assembly }: Attempt): number {
  return assembly.diagnostics.filter(({ severity }) => severity === "error").length;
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
