/** Finds the files that an outside tool wrote beside a program, and makes its names and lines from them. */
import type { Instruction } from "../../architecture.ts";
import { SourceError, startOf } from "../../asm/diagnostics.ts";
import type { Assembly, ProgramInput, Segment, SourceSpan } from "../../backend.ts";
import { nameInSdcc, SYMBOL_EXTENSIONS } from "../../debug-info.ts";
import { LIMITS } from "../../limits.ts";
import { firstBankAt } from "../../spectrum/memory-map.ts";
import { baseName, extensionOf, type Files, pathBeside, withoutExtension } from "../../support/files.ts";
import { listOf } from "../../support/suggest.ts";
import { sourceText } from "../../support/text.ts";
import { disassemble } from "../disassembler.ts";
import { readEquates, readListing, readSld } from "./assemblers.ts";
import { type Description, isFromC, linesOf, type Mark } from "./description.ts";
import { readCdb, readSdccMap } from "./sdcc.ts";
import { withFrames } from "./sdcc-frames.ts";
import { readZ88dkMap } from "./z88dk.ts";

const READERS = [readSld, readCdb, readListing, readSdccMap, readZ88dkMap, readEquates];
const MOST_SOURCES = 500;

export type Described = Pick<Assembly, "symbols" | "labels" | "labelBanks" | "sourceMap" | "sources" | "debugInfo">;

/** Undefined if there is nothing to go by. Only a file that the user `named` can be an error. */
export function describeBuild(
  { name, files }: ProgramInput,
  named: string | undefined,
  segments: readonly Segment[],
): (Described & { notes: string[] }) | undefined {
  const found = named === undefined ? readBeside(name, files) : new Map([[named, readNamed(name, named, files)]]);
  if (found.size === 0) return undefined;
  const all = [...found.values()];
  const isPlace = ({ address, line }: Mark): boolean => address >= 0 && address <= 0xffff && line >= 1;
  const marks = all.find(({ marks }) => marks.length > 0)?.marks.filter(isPlace) ?? [];
  const names = all.flatMap(({ names }) => names).filter(({ name }) => name !== "");
  const isBanked = [...marks, ...names.map(({ value, bank }) => ({ address: value, bank }))].some(
    ({ address, bank }) => bank !== undefined && address >= 0x4000 && bank !== firstBankAt(address),
  );
  const decode = decoderOf(segments);
  const sizeAt = (address: number, bank?: number): number => decode(address, bank).size;
  const recorded = all.find(({ debugInfo }) => debugInfo)?.debugInfo;
  const debugInfo = recorded && withFrames(recorded, marks, decode);

  // A C line ends with its function: at the latest, where the next name from C begins.
  const fromC = names.filter(({ name, isLabel }) => isLabel === false && isFromC(name));
  const ends = debugInfo ? debugInfo.functions.map(({ end }) => end) : fromC.map(({ value }) => value);
  const spans = spansOf(isBanked ? marks : marks.map((mark) => ({ ...mark, bank: undefined })), ends, sizeAt);
  const { sourceMap, sources, missing } = withSources(spans, [...found.keys()][0], files);

  const byName = new Map(names.toReversed().map((each) => [each.name, each]));
  const hasListing = marks.some(({ size }) => typeof size === "number");
  // Where the file does not say, a value in RAM is taken for a label. A listing has named all that are.
  const labels = [...byName.values()]
    .filter(({ value, isLabel = !hasListing && value >= 0x4000 }) => isLabel && value >= 0 && value <= 0xffff)
    .reverse();
  const banks = labels.flatMap(({ name, bank }) => (bank === undefined ? [] : [[name, bank] as const]));
  const notes = [`read the names${marks.length > 0 ? " and lines" : ""} in ${listOf([...found.keys()], "and")}`];
  if (missing.length > 0) notes.push(`to see its lines, put ${listOf(missing.slice(0, 3), "and")} beside the program`);
  return {
    symbols: Object.fromEntries([...byName].map(([name, { value }]) => [name, value])),
    labels: labels.map(({ name }) => name),
    ...(isBanked && { labelBanks: Object.fromEntries(banks) }),
    sourceMap,
    sources,
    ...(debugInfo && { debugInfo }),
    notes,
  };
}

function read(path: string, files: Files): Description | undefined {
  const text = sourceText(files.read(path));
  if (text === undefined) return undefined;
  const lines = linesOf(path, text);
  for (const reader of READERS) {
    const description = reader(lines);
    if (description) return description;
  }
  return undefined;
}

function readNamed(program: string, path: string, files: Files): Description {
  if (files.read(path) === undefined) throw new SourceError(startOf(program), `cannot find the symbols file "${path}"`);
  const description = read(path, files);
  if (description) return description;
  const hint = "give sjasmplus's .sld, .lst or .sym, pasmo's symbols, SDCC's .cdb or .map, or z88dk's .map";
  const message = `"${path}" is not a symbols file, or is over ${LIMITS.sourceBytes >> 20} MB`;
  throw new SourceError(startOf(program), message, hint);
}

/** A file of another kind, such as a game's own `.map`, is passed over. */
function readBeside(program: string, files: Files): Map<string, Description> {
  const found = new Map<string, Description>();
  for (const extension of SYMBOL_EXTENSIONS) {
    const path = withoutExtension(program) + extension;
    try {
      const description = read(path, files);
      if (description) found.set(path, description);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
    }
    if (extension === ".sld" && found.size > 0) break;
  }
  return found;
}

/** Code that is not in memory yet, as on a tape with a loader of its own, counts as one byte an instruction. */
function decoderOf(segments: readonly Segment[]): (address: number, bank?: number) => Instruction {
  const memories = new Map<number | undefined, Uint8Array>([[undefined, new Uint8Array(0x10004)]]);
  for (const { address, bank, data } of segments) {
    if (bank !== undefined) memories.set(bank, memories.get(bank) ?? new Uint8Array(0x10004));
    memories.get(bank)?.set(data, address);
    if (bank === firstBankAt(address)) memories.get(undefined)?.set(data, address);
  }
  return (address, bank) => {
    const memory = memories.get(bank) ?? memories.get(undefined);
    return disassemble((at) => memory?.[at] ?? 0, address);
  };
}

function spansOf(
  marks: readonly Mark[],
  ends: readonly number[],
  sizeAt: (address: number, bank?: number) => number,
): SourceSpan[] {
  const isEnd = new Set(ends);
  const lastEnd = ends.reduce((last, end) => Math.max(last, end), 0);
  // Of several lines at one address, the last has the code: the others, such as a function's head, have none.
  const sorted = marks.toSorted((a, b) => (a.bank ?? -1) - (b.bank ?? -1) || a.address - b.address || a.line - b.line);
  const spans: SourceSpan[] = [];
  sorted.forEach(({ address, bank, file, line, kind, size: reach }, index) => {
    const next = sorted[index + 1]?.bank === bank ? sorted[index + 1]?.address : undefined;
    if (next === address) return;
    let size = typeof reach === "number" ? reach : sizeAt(address, bank);
    if (reach === "toNext") while (address + size < (next ?? lastEnd) && !isEnd.has(address + size)) size++;
    // A listing has no banks, so its lines may lie on top of each other.
    size = Math.min(size, (next ?? 0x10000) - address);
    const last = spans.at(-1);
    const goesOn = last?.line === line && last.file === file && last.bank === bank && last.kind === kind;
    if (goesOn && last.address + last.size === address) last.size += size;
    else spans.push({ address, size, file, line, kind, ...(bank !== undefined && { bank }) });
  });
  return spans.sort((a, b) => a.address - b.address);
}

/** A source is looked for as the symbols file names it, and then by its name alone. */
function withSources(
  spans: readonly SourceSpan[],
  symbolsFile: string,
  files: Files,
): Pick<Described, "sourceMap" | "sources"> & { missing: string[] } {
  const sources = new Map<string, string>();
  const paths = new Map<string, string>();
  const missing: string[] = [];
  for (const file of [...new Set(spans.map(({ file }) => file))].slice(0, MOST_SOURCES)) {
    const name = baseName(file);
    const names = spellingsOf(name, symbolsFile);
    const candidates = [symbolsFile, ""].flatMap((from) => [file, ...names].map((each) => pathBeside(from, each)));
    const path = [...candidates, ...names.map((each) => `src/${each}`)].find((each) => files.read(each) !== undefined);
    const text = path && (sources.get(path) ?? sourceText(files.read(path)));
    if (path && text) {
      sources.set(path, text);
      paths.set(file, path);
    } else missing.push(name);
  }
  const sourceMap = spans.flatMap((span) => {
    const file = paths.get(span.file);
    return file === undefined ? [] : [{ ...span, file }];
  });
  // A C library's own sources are always missing, and that is not worth a word.
  return {
    sourceMap,
    sources: Object.fromEntries(sources),
    missing: missing.length > 3 && sources.size > 0 ? [] : missing,
  };
}

/** What a source may really be called. The main source is usually named like the symbols file. */
function spellingsOf(name: string, symbolsFile: string): string[] {
  if (extensionOf(name) !== ".c") return [name];
  const main = baseName(symbolsFile).replace(/\.[^.]*$/, ".c");
  return [name, nameInSdcc(main) === name ? main : name.replaceAll("_", "-")];
}
