/**
 * Builds of one source, line by line: what each line became, and what it cost. Here a file goes by its name alone,
 * since each compiler has its own idea of the folder.
 */

import { getOrAdd } from "../../cores/support/collections.ts";
import { baseName } from "../../cores/support/files.ts";
import { didYouMean } from "../../cores/support/suggest.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { UsageError } from "../errors.ts";
import { type FileLine, sameLine, showPlace } from "../program/file-line.ts";
import { instructionsIn, isCompiled } from "../program/line-code.ts";
import type { Comparison } from "./comparison.ts";

export interface Cost {
  /** That ran. */
  instructions: number;
  cycles: number;
  /** The part of `cycles` that was spent in code without source, such as the routine that multiplies on a Z80. */
  libraryCycles: number;
}

export interface ListedInstruction extends Cost {
  /** How often it ran. */
  count: number;
  address: number;
  /** In memory units. */
  size: number;
  text: string;
}

export interface LineFigures extends FileLine, Cost {
  codeBytes: number;
  listing: ListedInstruction[];
}

export interface SharedSource {
  /** By name. */
  texts: Record<string, string>;
  /** The line to show first. */
  first: FileLine;
}

/**
 * The source files of programs that were all compiled from the same text, or else undefined. A file that only some of
 * them have is among these. A file of which they have different versions is not, because its lines do not match.
 */
export function sharedTexts(emulators: readonly Emulator[]): SharedSource["texts"] | undefined {
  if (!emulators.every(isCompiled)) return undefined;
  const all = emulators.flatMap(({ program: { sources, sourceMap } }) => {
    const withCode = new Set(sourceMap.flatMap(({ file, kind }) => (kind === "code" ? file : [])));
    return [...withCode].map((path) => [baseName(path), sources[path] ?? ""] as const);
  });
  const copiesOf = (name: string): string[] => all.flatMap(([other, text]) => (other === name ? text : []));
  const agreed = all.filter(([name, text]) => text.trim() !== "" && copiesOf(name).every((copy) => copy === text));
  return agreed.some(([name]) => copiesOf(name).length === emulators.length) ? Object.fromEntries(agreed) : undefined;
}

/** In the order of the source. `costAt` is that of one instruction, with any library code that it led to. */
export function lineFigures(emulator: Emulator, costAt: (address: number) => Cost & { count: number }): LineFigures[] {
  const unitBytes = emulator.cpu.architecture.unitBits / 8;
  const lines = new Map<string, FileLine & Pick<LineFigures, "listing">>();
  for (const span of emulator.program.sourceMap.filter(({ kind }) => kind === "code")) {
    const place = { file: baseName(span.file), line: span.line };
    const entry = getOrAdd(lines, showPlace(place), () => ({ ...place, listing: [] }));
    for (const { address, size, text } of instructionsIn(span, emulator))
      entry.listing.push({ address, size, text, ...costAt(address) });
  }
  return Array.from(lines.values(), ({ file, line, listing }) => {
    const total = (key: keyof Cost | "size"): number =>
      Math.round(100 * listing.reduce((sum, each) => sum + each[key], 0)) / 100;
    const costs = {
      instructions: total("instructions"),
      cycles: total("cycles"),
      libraryCycles: total("libraryCycles"),
    };
    return { file, line, codeBytes: total("size") * unitBytes, ...costs, listing };
  }).sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line);
}

export function figuresAt(lines: readonly LineFigures[] = [], place: FileLine): LineFigures | undefined {
  return lines.find((each) => sameLine(each, place));
}

/** The lines that ran, with the largest share of a contender's cycles first. The shares of all contenders are added. */
export function costliestLines(contenders: readonly { lines?: readonly LineFigures[] }[]): FileLine[] {
  const shares = new Map<string, FileLine & { share: number }>();
  for (const { lines = [] } of contenders) {
    const total = lines.reduce((sum, { cycles }) => sum + cycles, 0);
    for (const { file, line, cycles } of lines.filter(({ cycles }) => cycles > 0)) {
      getOrAdd(shares, showPlace({ file, line }), () => ({ file, line, share: 0 })).share += cycles / total;
    }
  }
  return [...shares.values()].sort((a, b) => b.share - a.share).map(({ file, line }) => ({ file, line }));
}

/** Reads `dot.c:10`. If that is no line of these files, it gives the reason as text. */
export function readPlace(written: string, texts: SharedSource["texts"]): FileLine | string {
  const [, path, digits] = /^(.+):(\d{1,9})$/.exec(written) ?? [];
  const names = Object.keys(texts);
  if (!path) return `give a file and a line, as in \`${names[0]}:10\``;
  const [file, line] = [baseName(path), Number(digits)];
  if (!names.includes(file))
    return `the programs share no file \`${file}\`; ${didYouMean(file, names) ?? `try \`${names[0]}\``}`;
  const count = texts[file].trimEnd().split("\n").length;
  return line >= 1 && line <= count ? { file, line } : `${file} has the lines 1 to ${count}`;
}

/** Starts at the comparison's own `line`, or else at the costliest. */
export function firstPlace(
  { line }: Pick<Comparison, "line">,
  texts: SharedSource["texts"],
  contenders: readonly { lines?: readonly LineFigures[] }[],
): FileLine {
  if (line === undefined) {
    const costliest = costliestLines(contenders).find(({ file }) => Object.hasOwn(texts, file));
    return costliest ?? { file: Object.keys(texts)[0], line: 1 };
  }
  const place = readPlace(line.text, texts);
  if (typeof place === "string") throw refusalOf(line, place);
  return place;
}

export function refusalOf({ written }: NonNullable<Comparison["line"]>, reason: string): Error {
  return written ? written.file.error(written.path, reason) : new UsageError(`--line: ${reason}`);
}
