import type { Category } from "../../cores/architecture.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { toCsv } from "../output/markup.ts";
import type { Divergence } from "./divergence.ts";
import type { Report } from "./measure.ts";
import type { Figures } from "./meter.ts";

export interface Figure {
  key: Exclude<keyof Figures, "mix" | "routines">;
  title: string;
  /** Of a column in the command's table. */
  heading: string;
  meaning: string;
  show(value: number): string;
}

export function showCount(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });
}

export function showBytes(value: number): string {
  return `${showCount(value)} B`;
}

export function showTime(microseconds: number): string {
  return scaled(microseconds, ["µs", "ms", "s"]);
}

export function showClock(hz: number): string {
  return scaled(hz, ["Hz", "kHz", "MHz", "GHz"]);
}

/** To three figures, in the largest unit that it fills. */
function scaled(value: number, [unit, ...larger]: readonly string[]): string {
  const rounded = Number(value.toPrecision(3));
  return rounded >= 1000 && larger.length > 0 ? scaled(value / 1000, larger) : `${rounded} ${unit}`;
}

// biome-ignore format: a row for each figure
export const FIGURES: readonly Figure[] = [
  { key: "codeBytes", title: "Code size", heading: "Code", meaning: "bytes, without data", show: showBytes },
  { key: "instructions", title: "Instructions", heading: "Instructions", meaning: "that were run", show: showCount },
  { key: "cycles", title: "Cycles", heading: "Cycles", meaning: "each machine's own unit", show: showCount },
  { key: "microseconds", title: "Time", heading: "Time", meaning: "at each machine's clock", show: showTime },
  { key: "reads", title: "Memory reads", heading: "Reads", meaning: "of data, of any width", show: showCount },
  { key: "writes", title: "Memory writes", heading: "Writes", meaning: "of any width", show: showCount },
  { key: "stackBytes", title: "Stack", heading: "Stack", meaning: "at its deepest", show: showBytes },
];

export const CATEGORIES = [
  "arithmetic",
  "logic",
  "move",
  "load",
  "store",
  "branch",
  "call",
  "system",
  "data",
] as const satisfies readonly Category[];

/** What holds for every comparison. */
export const CAVEATS: readonly string[] = [
  "Every figure is counted in a run of these programs on this input. Other programs would give other figures.",
  "Cycles are not one unit. The Z80's are T-states and the DCPU-16's come from its spec, but MIPS and RISC-V follow MARS and RARS, where every instruction counts as one. A MARS instruction is not a hardware cycle.",
  "Time is cycles at each machine's clock. Only the Spectrum's is that of real hardware: the DCPU-16 was never built, and the clocks of MIPS and RISC-V are options.",
];

/** One sentence on whether the contenders did their job. */
export function verdictOf({ passed, checked, moves, contenders }: Report): string {
  const failed = contenders.filter(({ problems }) => problems.length > 0).length;
  if (!passed) return `${failed} of ${contenders.length} went wrong`;
  if (!checked) return "No result is checked";
  return moves === undefined ? "Every result is right" : `All agree through ${showCount(moves)} moves`;
}

const HOW = {
  path: "they run different instructions",
  data: "that instruction gives different values",
  output: "that instruction prints different text",
};

export function describeDivergence({
  kind,
  instructions,
  complete,
  sides,
  skipped,
  outcomes = [],
}: Divergence): string {
  const pair = `${sides[0].name} and ${sides[1].name}`;
  const count = showCount(instructions);
  if (kind !== "none") return `${pair} diverge at instruction ${showCount(instructions + 1)}: ${HOW[kind]}`;
  if (skipped > 0)
    return complete ? `${pair} have no further difference` : `${pair} cannot be followed side by side any further`;
  const extent = `${complete ? "all" : "their first"} ${count} instructions`;
  if (outcomes.length === 0) return `${pair} do the same in ${extent}`;
  return `${pair} do the same in ${extent}, but differ in their ${listOf(
    outcomes.map(({ what }) => what),
    "and",
  )}`;
}

const CSV_FIGURES = [
  ...["clockHz", "codeBytes", "dataBytes", "instructions", "cycles", "microseconds"],
  ...["reads", "writes", "bytesRead", "bytesWritten", "stackBytes"],
] as const;

/** A row for each contender. */
export function reportsToCsv(reports: readonly Report[]): string {
  const rows = reports.flatMap(({ name, moves, checked, contenders }) =>
    contenders.map((each) => [
      name,
      each.name,
      each.cpu,
      each.problems.length > 0 ? "wrong" : checked ? "right" : "unchecked",
      moves ?? "",
      ...CSV_FIGURES.map((key) => each[key]),
      ...CATEGORIES.map((category) => each.mix[category] ?? 0),
    ]),
  );
  return toCsv([["comparison", "contender", "cpu", "result", "moves", ...CSV_FIGURES, ...CATEGORIES], ...rows]);
}
