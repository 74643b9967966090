import type { Assembly, ProgramInput, SourceSpan } from "../backend.ts";
import { LIMITS } from "../limits.ts";
import { hex } from "../support/numerals.ts";
import {
  type Diagnostic,
  Diagnostics,
  diagnosticAt,
  FatalSourceError,
  type Place,
  SourceError,
  startOf,
} from "./diagnostics.ts";
import { Image } from "./image.ts";
import type { Lexer } from "./lexer.ts";
import { LineStream } from "./line-stream.ts";
import { Macros } from "./macros.ts";
import { type SearchPath, Sources } from "./sources.ts";
import { type SymbolEntry, Symbols } from "./symbols.ts";
import type { Line } from "./tokens.ts";

/** The part of an assembler that knows one language. A fresh one is made for each pass. */
export interface LineAssembler {
  /** May throw a `SourceError`. */
  line(line: Line): void;
  /** After the last line. It may include another file, and is then called again after that one. */
  finish?(): void;
}

export interface Dialect<Assembler extends LineAssembler> {
  lexer: Lexer;
  /** For symbols and macros. */
  ignoreCase: boolean;
  unitBits: 8 | 16;
  /** The largest gap that is filled with zeros instead of starting a new segment. */
  fillGaps: number;
  /** What it is for two statements to claim one address. */
  overlap: Diagnostic["severity"];
  /** Where included files are looked for. Without it, only beside the file that names them. */
  searchPath?: SearchPath;
  begin(pass: Pass): Assembler;
}

/** One reading of the whole source. Passes repeat until every forward reference has settled; only the last counts. */
export class Pass {
  readonly diagnostics = new Diagnostics();
  readonly image = new Image();
  readonly sources: Sources;
  readonly lines: LineStream;
  readonly symbols: Symbols;
  readonly macros: Macros;

  constructor(sources: Sources, ignoreCase: boolean, previous?: Pass) {
    this.sources = sources;
    this.lines = new LineStream(sources);
    this.symbols = new Symbols(ignoreCase, this.diagnostics, previous?.symbols);
    this.macros = new Macros(ignoreCase);
  }

  emit(address: number, units: ArrayLike<number>, kind: SourceSpan["kind"], place: Place, bank?: number): void {
    // Large blocks count as work too, or a repeat of `org` and a fill could take any amount of memory.
    this.sources.charge(units.length >> 3, place);
    if (!this.symbols.needsSecondPass) this.image.add(address, units, kind, this.lines.macroCall ?? place, bank);
  }

  /** Runs `action`, and turns a `SourceError` into a diagnostic. */
  attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof SourceError) || error instanceof FatalSourceError) throw error;
      this.sources.charge(LIMITS.errorTokens, error.place);
      const call = this.lines.macroCall;
      const context = call && `in the macro called on line ${call.line} of ${call.file}`;
      this.diagnostics.error(error.place, error.message, [error.hint, context].filter(Boolean).join("; "));
    }
  }
}

/** Also returns the last pass's assembler, for whatever else the dialect learnt, such as an entry point. */
export function assembleSource<Assembler extends LineAssembler>(
  input: ProgramInput,
  dialect: Dialect<Assembler>,
): { assembly: Assembly; assembler?: Assembler } {
  const sources = new Sources(input, dialect.lexer, dialect.searchPath);
  const texts = (): Record<string, string> =>
    Object.fromEntries([...sources.opened].map(([path, file]) => [path, file.text]));
  try {
    let pass: Pass | undefined;
    for (let count = 1; ; count++) {
      pass = new Pass(sources, dialect.ignoreCase, pass);
      const assembler = runPass(pass, dialect, input.name);
      const unsettled = pass.symbols.unsettled();
      if (unsettled && count < LIMITS.passes) continue;
      if (unsettled)
        pass.diagnostics.error(unsettled, "this value never settles: it depends on addresses, and it also moves them");
      return { assembly: { ...collect(pass, dialect), sources: texts() }, assembler };
    }
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return { assembly: { ...failedAssembly(error.place, error.message, error.hint), sources: texts() } };
  }
}

function runPass<Assembler extends LineAssembler>(pass: Pass, dialect: Dialect<Assembler>, name: string): Assembler {
  pass.lines.include(name, startOf(name));
  const assembler = dialect.begin(pass);
  let line = pass.lines.next();
  const assembleLine = (): void => assembler.line(line as Line);
  do {
    for (; line; line = pass.lines.next()) pass.attempt(assembleLine);
    pass.attempt(() => assembler.finish?.());
    line = pass.lines.next();
  } while (line);
  return assembler;
}

function collect({ diagnostics, image, symbols }: Pass, dialect: Dialect<LineAssembler>): Omit<Assembly, "sources"> {
  const { segments, sourceMap, overlaps } = image.layOut(dialect.unitBits, dialect.fillGaps);
  for (const { place, address, earlier } of overlaps) {
    if (diagnostics.isFull(dialect.overlap)) break;
    const message = `address ${hex(address, 4)} is already filled by line ${earlier.line} of ${earlier.file}`;
    if (dialect.overlap === "error") diagnostics.error(place, message);
    else diagnostics.warn(place, message);
  }
  const visible = symbols.visible();
  return {
    ok: diagnostics.list.every(({ severity }) => severity !== "error"),
    diagnostics: diagnostics.list,
    symbols: valuesOf(visible),
    labels: visible.filter(({ kind }) => kind === "label").map(({ name }) => name),
    segments,
    sourceMap,
  };
}

function valuesOf(entries: readonly SymbolEntry[]): Record<string, number> {
  // An object with no prototype is a hash table from the start, and `__proto__` is a key like any other in it.
  const values: Record<string, number> = Object.create(null);
  for (const { name, value } of entries) values[name] = value.number;
  return Object.setPrototypeOf(values, Object.prototype);
}

/** The assembly of a program that came as an image, with no source. */
export function bareAssembly(segments: Assembly["segments"] = []): Assembly {
  return { ok: true, diagnostics: [], symbols: {}, labels: [], segments, sourceMap: [], sources: {} };
}

export function failedAssembly(place: Place, message: string, hint?: string): Assembly {
  return { ...bareAssembly(), ok: false, diagnostics: [diagnosticAt("error", place, message, hint)] };
}
