import { showBytes, showCount } from "../../compare/figures.ts";
import { costliestLines, figuresAt } from "../../compare/lines.ts";
import type { Report } from "../../compare/measure.ts";
import { type FileLine, showPlace } from "../../program/file-line.ts";

const MOST_LINES = 8;
const SOURCE_WIDTH = 48;

type Rows = string[][];

/** The costliest lines, with a column of size and cycles for each contender. */
export function lineTable(report: Report): Rows {
  const { contenders } = report;
  const places = costliestLines(contenders).filter(({ file }) => Object.hasOwn(report.source?.texts ?? {}, file));
  const rows = places.slice(0, MOST_LINES).map((place) => [
    showPlace(place),
    ...contenders.map(({ lines }) => {
      const figures = figuresAt(lines, place);
      return figures ? `${showCount(figures.cycles)} (${showBytes(figures.codeBytes)})` : "-";
    }),
    textAt(report, place).slice(0, SOURCE_WIDTH),
  ]);
  return [["", ...contenders.map(({ name }) => name), ""], ...rows];
}

/** One line's instructions, with a column for each contender. */
export function listingTable({ contenders }: Report, place: FileLine): Rows {
  const columns = contenders.map(({ name, lines }) => {
    const figures = figuresAt(lines, place);
    if (!figures) return [name, "no instructions"];
    const { codeBytes, cycles, listing } = figures;
    return [name, `${showBytes(codeBytes)}, ${showCount(cycles)} cycles`, ...listing.map(({ text }) => text)];
  });
  const height = Math.max(...columns.map(({ length }) => length));
  return Array.from({ length: height }, (_, row) => columns.map((column) => column[row] ?? ""));
}

export function textAt({ source }: Report, { file, line }: FileLine): string {
  return source?.texts[file].split("\n")[line - 1].trim() ?? "";
}
