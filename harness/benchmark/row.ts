import { align } from "../columns.ts";

/** One figure of the benchmark. `met` is undefined where there is no target, or the peer is not installed. */
export interface Row {
  name: string;
  result: string;
  /** What it is compared with, or what else helps to read it. */
  detail?: string;
  target?: string;
  met?: boolean;
}

export function figure(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: value >= 100 ? 0 : value >= 10 ? 1 : 2 });
}

export function under(name: string, value: number, limit: number, unit: string, detail?: string): Row {
  const target = `under ${figure(limit)} ${unit}`;
  return { name, result: `${figure(value)} ${unit}`, detail, target, met: value < limit };
}

export function atLeast(name: string, result: string, value: number, least: number, detail: string): Row {
  return { name, result, detail, target: `at least ${least}`, met: value >= least };
}

export function skipped(name: string, reason: string): Row {
  return { name, result: "not measured", detail: reason };
}

const HEADINGS = ["Measure", "Result", "Beside it", "Target", "Met"];

function cellsOf({ name, result, detail = "", target = "", met }: Row): string[] {
  return [name, result, detail, target, met === undefined ? "" : met ? "yes" : "NO"];
}

export function textTable(rows: readonly Row[]): string {
  return align([HEADINGS, ...rows.map(cellsOf)]).join("\n");
}

export function markdownTable(rows: readonly Row[]): string {
  const lines = [HEADINGS, HEADINGS.map(() => "---"), ...rows.map(cellsOf)];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
