import { align } from "../../columns.ts";
import { CAVEATS, describeDivergence, FIGURES, showCount, verdictOf } from "../../compare/figures.ts";
import type { Measurement, Report } from "../../compare/measure.ts";
import { showPlace } from "../../program/file-line.ts";
import { paint } from "../io/terminal.ts";
import { lineTable, listingTable, textAt } from "./compare-lines.ts";

const WIDTH = 100;
/** A share below this is left out of a list. */
const LEAST_PERCENT = 1;
const MOST_SHARES = 8;

/** One table of them all. `inDetail` adds each one's instruction mix and routines. */
export function describeReports(reports: readonly Report[], inDetail: boolean): string {
  const rows = reports.flatMap(({ name, moves, checked, contenders }) =>
    contenders.map((each, index) => [
      index === 0 ? name : index === 1 && moves !== undefined ? "  per move" : "",
      each.name,
      ...FIGURES.map(({ key, show }) => show(each[key])),
      each.problems.length > 0 ? "WRONG" : checked ? "right" : "-",
    ]),
  );
  const headings = ["Comparison", "Contender", ...FIGURES.map(({ heading }) => heading), "Result"];
  const [head, ...body] = align([headings, ...rows], (column) => column > 1 && column < headings.length - 1);
  return [
    [paint("bold", head), ...body.map((line) => line.replace(/WRONG$/, paint("red", "WRONG")))].join("\n"),
    ...reports.flatMap((report) => (inDetail || !report.passed ? [details(report)] : [])),
    [
      ...CAVEATS.map((caveat) => paint("dim", wrap(caveat))),
      ...(inDetail ? [] : ["Name a comparison to see its instruction mix, its routines and its own caveat."]),
    ].join("\n"),
  ].join("\n\n");
}

function details(report: Report): string {
  const { title, description, caveat, contenders, divergences, passed } = report;
  const section = (heading: string, describe: (contender: Measurement) => string): string[] => [
    `  ${heading}`,
    ...align(contenders.map((each) => [`    ${each.name}`, describe(each)])),
  ];
  return [
    `${paint("bold", title)}: ${paint(passed ? "green" : "red", verdictOf(report).toLowerCase())}`,
    ...contenders.flatMap(({ name, problems }) => problems.map((problem) => `  ${name}: ${problem}`)),
    ...(description ? [wrap(description, "  ")] : []),
    ...section("Instruction mix", ({ mix }) => shares(Object.entries(mix))),
    ...section("Where the time goes", ({ routines }) => shares(routines.map(({ name, cycles }) => [name, cycles]))),
    ...(report.moves === undefined
      ? []
      : section("Cycles in a move", ({ moveCycles: { least, most } = { least: 0, most: 0 } }) =>
          [least, most].map(showCount).join(" to "),
        )),
    ...byLine(report),
    ...divergences.flatMap((divergence) => [
      `  ${describeDivergence(divergence)}`,
      ...align(
        (divergence.kind === "none" ? [] : divergence.sides).map(({ name, file, line, cycle, text, effect }) => [
          `    ${name}`,
          file === undefined ? "" : `${file}:${line}`,
          `cycle ${cycle}`,
          text,
          effect ?? "",
        ]),
      ),
      ...(divergence.outcomes ?? []).flatMap(({ what, values }) => [
        `  The ${what} differs`,
        ...align(divergence.sides.map(({ name }, index) => [`    ${name}`, values[index]])),
      ]),
    ]),
    ...(caveat ? [wrap(caveat, "  ")] : []),
  ].join("\n");
}

function byLine(report: Report): string[] {
  if (!report.source) return [];
  const { first } = report.source;
  const indent = (line: string): string => `    ${line}`;
  return [
    "  The costliest lines: cycles (code)",
    ...align(lineTable(report), (column) => column > 0 && column <= report.contenders.length).map(indent),
    `  ${showPlace(first)}: ${textAt(report, first)}`,
    ...align(listingTable(report, first)).map(indent),
  ];
}

function shares(parts: readonly (readonly [string, number])[]): string {
  const total = parts.reduce((sum, [, amount]) => sum + amount, 0);
  return parts
    .map(([name, amount]) => ({ name, percent: Math.round((100 * amount) / total) }))
    .filter(({ percent }) => percent >= LEAST_PERCENT)
    .sort((a, b) => b.percent - a.percent)
    .slice(0, MOST_SHARES)
    .map(({ name, percent }) => `${name} ${percent}%`)
    .join(", ");
}

function wrap(text: string, margin = ""): string {
  const lines = text.trim().match(new RegExp(`\\S.{0,${WIDTH - margin.length - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.map((line) => margin + line).join("\n");
}
