/** An ELF file's names, lines and variables, in the shapes that the rest of Retrobench knows. */
import type { Assembly, SourceSpan } from "../backend.ts";
import type { AddressRange, CompiledFunction, DebugInfo, FrameRule } from "../debug-info.ts";
import { LIMITS } from "../limits.ts";
import { contains, type MemoryLayout } from "../mars/memory-map.ts";
import { type Files, normaliseLocalPath } from "../support/files.ts";
import { listOf } from "../support/suggest.ts";
import { Unreadable } from "./cursor.ts";
import { Attribute, Dwarf, textOf, type Unit } from "./dwarf/entries.ts";
import { readFrames } from "./dwarf/frames.ts";
import { LineTable, type Row } from "./dwarf/lines.ts";
import { rangesOf } from "./dwarf/lists.ts";
import type { RegisterNames } from "./dwarf/places.ts";
import { Collector } from "./dwarf/variables.ts";
import { type ElfFile, type ElfSymbol, SectionFlag } from "./file.ts";
import { findSources, type Source } from "./sources.ts";

export interface Description extends Pick<Assembly, "symbols" | "labels" | "sourceMap" | "sources"> {
  debugInfo: DebugInfo;
  notes: string[];
}

/** What must be known of a CPU to read its debugging information. */
export interface Reading {
  registers: RegisterNames;
  /** For the functions that DWARF has no rules for. */
  otherFrames?(file: ElfFile, functions: readonly CompiledFunction[]): FrameRule[];
}

const SYSTEM_FOLDER = /^\/(usr|opt|lib|nix)\/|\/(sys-)?include\//;
const NAMED_MISSING = 3;

/** Damaged debugging information gives a note, because the program can run without it. */
export function describe(file: ElfFile, layout: MemoryLayout, files: Files, reading: Reading): Description {
  const symbols = file.symbols().sort(byPreference);
  const inCode = ({ address, end }: AddressRange): boolean => contains(layout.text, address) && end <= layout.text.end;
  const functions = withoutOverlaps(symbols.flatMap(functionOf).filter(inCode));
  const bare: Description = {
    symbols: Object.fromEntries(symbols.toReversed().map(({ name, value }) => [name, value])),
    labels: [...new Set(symbols.filter(({ kind }) => kind !== "constant").map(({ name }) => name))],
    sourceMap: [],
    sources: {},
    debugInfo: { types: [], globals: [], functions, frames: [] },
    notes: [],
  };
  const without = (reason: string): Description => ({
    ...bare,
    notes: [`there are no source lines, because ${reason}`],
  });
  if (symbols.length === 0)
    return without("the program was stripped of its names; set the option `symbols` to a copy that still has them");
  if (!file.section(".debug_info")) return without("the program was compiled without `-g`");
  if (file.sections.some(({ flags }) => flags & SectionFlag.compressed))
    return without("the program was compiled with `-gz`");
  try {
    const main = bare.symbols.main ?? file.entry;
    const described = withDwarf(bare, new Dwarf(file), { main, symbols, inCode, files, reading });
    if (described.sourceMap.length > 0) return described;
    const how = file.section(".debug_gnu_pubnames") ? "with `-gsplit-dwarf`" : "without `-g`";
    return without(`the program was compiled ${how}`);
  } catch (error) {
    if (error instanceof Unreadable) return without(`the program's debugging information ${error.message}`);
    throw error;
  }
}

/** Of several names for one address, `printf` is better than `_IO_printf`. */
function byPreference(a: ElfSymbol, b: ElfSymbol): number {
  const rank = ({ local, kind, name }: ElfSymbol): number =>
    (local ? 100 : 0) + (kind === "label" ? 50 : 0) + name.search(/[^_]|$/);
  return rank(a) - rank(b);
}

function functionOf({ name, value, size, kind }: ElfSymbol): CompiledFunction[] {
  return kind === "function" && size > 0
    ? [{ name, address: value, end: value + size, body: value, variables: [] }]
    : [];
}

/** In address order. Of those that overlap, the first stays. */
function withoutOverlaps<Item extends AddressRange>(items: readonly Item[]): Item[] {
  const kept: Item[] = [];
  for (const item of items.toSorted((a, b) => a.address - b.address)) {
    if (item.end > item.address && item.address >= (kept.at(-1)?.end ?? 0)) kept.push(item);
  }
  return kept;
}

interface Context {
  main: number;
  symbols: readonly ElfSymbol[];
  inCode(range: AddressRange): boolean;
  files: Files;
  reading: Reading;
}

function withDwarf(bare: Description, dwarf: Dwarf, context: Context): Description {
  const { inCode, reading } = context;
  const tables = new Map(dwarf.units.map((unit) => [unit, new LineTable(unit)]));
  const sources = sourcesOf(tables, context);
  const collector = new Collector(reading.registers);
  const sequences: Row[][] = [];
  const spans: (SourceSpan & AddressRange)[] = [];
  const addSpan = (unit: Unit, row: Omit<Row, "endsPrologue">, kind: SourceSpan["kind"]): void => {
    const { address, end, file, line } = row;
    const source = sources.get(tables.get(unit)?.paths[file] ?? "");
    if (source && line > 0 && line <= LIMITS.sourceLines)
      spans.push({ address, end, size: end - address, file: source.name, line, kind });
  };
  for (const [unit, table] of tables) {
    if (!table.paths.some((path) => sources.has(path))) continue;
    collector.collect(unit);
    for (const rows of table.sequences().filter(([first]) => inCode(first))) {
      sequences.push(rows);
      for (const row of wholeLines(rows).filter(inCode)) addSpan(unit, row, "code");
    }
  }
  const definitions = collector.definitions.filter(({ address, size }) => address + size <= 2 ** 32);
  for (const each of definitions) addSpan(each.unit, { ...each, end: each.address + each.size }, "data");

  const own = withoutOverlaps(collector.functions.filter(inCode));
  findBodies(own, sequences.flat());
  const functions = withoutOverlaps([...own, ...bare.debugInfo.functions]);
  const frames = withoutOverlaps(readFrames(dwarf.file, reading.registers).filter(inCode));
  const sourceMap = withoutOverlaps(spans).map(({ end: _, ...span }) => span);
  const placed = new Set(context.symbols.map(({ name, value }) => `${value} ${name}`));
  const hasSymbol = ({ name, address }: CompiledFunction): boolean => placed.has(`${address} ${name}`);
  // The user's own names win over a library's. A part of a function that the optimiser made has a symbol of its own.
  const names = [...own.filter(hasSymbol), ...definitions.filter(({ isGlobal }) => isGlobal)];
  return {
    symbols: { ...bare.symbols, ...Object.fromEntries(names.map(({ name, address }) => [name, address])) },
    labels: [...new Set([...names.map(({ name }) => name), ...bare.labels])],
    sourceMap,
    ...textsOf([...sources.values()], sourceMap, context.main),
    debugInfo: {
      types: collector.types.finish(),
      globals: collector.globals,
      functions,
      frames: withoutOverlaps([...frames, ...(reading.otherFrames?.(dwarf.file, functions) ?? [])]),
    },
  };
}

/** The user's files are those that were compiled in or under the same folder as `main`, apart from system headers. */
function sourcesOf(tables: ReadonlyMap<Unit, LineTable>, { main, files }: Context): Map<string, Source> {
  const units = [...tables.keys()];
  const folderOf = ({ root }: Unit): string => `${normaliseLocalPath(textOf(root, Attribute.folder) ?? "")}/`;
  const first = units.find(({ root }) => rangesOf(root).some(({ address, end }) => main >= address && main < end));
  const home = first && folderOf(first);
  const [own, others]: string[][] = [[], []];
  for (const [unit, { paths }] of tables) {
    const isOwn = home !== undefined && folderOf(unit).startsWith(home);
    const name = normaliseLocalPath(textOf(unit.root, Attribute.name) ?? "");
    for (const path of paths) {
      const isUsers = isOwn && (path.startsWith(home) || path.endsWith(name) || !SYSTEM_FOLDER.test(path));
      (isUsers ? own : others).push(path);
    }
  }
  return findSources(own, others, files);
}

/** One row for each run of a line. Line 0 is code that the compiler added, which counts to the line before it. */
function wholeLines(rows: readonly Row[]): Row[] {
  const lines: Row[] = [];
  for (const row of rows.filter(({ address, end }) => end > address)) {
    const last = lines.at(-1);
    if (last && (row.line === 0 || (row.line === last.line && row.file === last.file))) last.end = row.end;
    else lines.push({ ...row });
  }
  return lines;
}

/** Clang marks where a prologue ends. For GCC, that is the function's second row. */
function findBodies(functions: readonly CompiledFunction[], unsorted: readonly Row[]): void {
  const rows = unsorted.toSorted((a, b) => a.address - b.address);
  let next = 0;
  for (const each of functions) {
    const inside: Row[] = [];
    for (; next < rows.length && rows[next].address < each.end; next++) {
      if (rows[next].address >= each.address) inside.push(rows[next]);
    }
    each.body = (inside.find(({ endsPrologue }) => endsPrologue) ?? inside[1] ?? each).address;
  }
}

/** The file that holds `main` comes first. A missing file is given empty lines, so that its line numbers still serve. */
function textsOf(
  sources: readonly Source[],
  sourceMap: readonly SourceSpan[],
  main: number,
): Pick<Description, "sources" | "notes"> {
  const lastLines = new Map<string, number>();
  for (const { file, line } of sourceMap) lastLines.set(file, Math.max(line, lastLines.get(file) ?? 0));
  const mainFile = sourceMap.findLast(({ address, kind }) => kind === "code" && address <= main)?.file;
  const shown = sources
    .filter(({ name, text }) => text !== undefined || lastLines.has(name))
    .sort((a, b) => Number(b.name === mainFile) - Number(a.name === mainFile));
  const missing = shown.filter(({ text }) => text === undefined).map(({ name }) => name);
  const named = missing.length > NAMED_MISSING ? [...missing.slice(0, NAMED_MISSING), "others"] : missing;
  return {
    sources: Object.fromEntries(shown.map(({ name, text }) => [name, text ?? "\n".repeat(lastLines.get(name) ?? 0)])),
    notes: missing.length > 0 ? [`to see the source, put ${listOf(named, "and")} beside the program`] : [],
  };
}
