import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { pathBeside } from "../../../cores/support/files.ts";
import { printable } from "../../../cores/support/printable.ts";
import { encodePng } from "../../output/picture.ts";
import { explainFailure } from "../../scenario/explain.ts";
import { type Failure, lineRanges, scoreOf } from "../../scenario/results.ts";
import { writeAtomically } from "../io/disk.ts";
import { indent, paint, shellQuote } from "../io/terminal.ts";
import type { TestedSpec, TestFlags } from "./test-spec.ts";

export function describeSpec({ result, updated }: TestedSpec, flags: TestFlags): string {
  const { title, path, program = "", error, scenarios, coverage = [] } = result;
  const lines = [
    title === path ? paint("bold", path) : `${paint("bold", printable(title))} ${paint("dim", shortPath(path))}`,
  ];
  for (const { name, failure } of scenarios) {
    lines.push(`  ${failure ? paint("red", "✗") : paint("green", "✓")} ${printable(name)}`);
    if (!failure) continue;
    const explanation = explainFailure({ ...failure, file: shortPath(failure.file) }, shortPath(program));
    lines.push(indent(explanation, 4), ...savePictures(failure), `      see it: ${viewerCommand(path, name, flags)}`);
  }
  if (error !== undefined) lines.push(indent(error, 2));
  for (const { file, lines: total, missed } of coverage) {
    const share = Math.floor((100 * (total - missed.length)) / total);
    const gaps = missed.length > 0 ? `; not run: ${lineRanges(missed)}` : "";
    lines.push(
      `  coverage of ${shortPath(pathBeside(program, file))}: ${share}% (${total - missed.length} of ${total} lines)${gaps}`,
    );
  }
  const { points, outOf } = scoreOf(scenarios);
  if (outOf > 0) lines.push(`  ${points} of ${outOf} points`);
  return [...lines, ...updated.map((picture) => `  wrote ${shortPath(picture)}`), ""].join("\n");
}

function shortPath(path: string): string {
  const fromHere = relative(".", path);
  return fromHere.startsWith("..") ? path : fromHere;
}

export function viewerCommand(path: string, scenario: string, { program, machine, set = {}, seed }: TestFlags): string {
  const settings = Object.entries(set).map(([name, value]) => ["--set", `${name}=${value}`]);
  const flags = [
    ["--scenario", scenario],
    ["--program", program],
    ["--machine", machine],
    ["--seed", seed],
    ...settings,
  ];
  const words = flags.filter(([, value]) => value !== undefined).flat();
  return ["retrobench", "serve", shortPath(path), ...words]
    .map((word) => shellQuote(printable(String(word))))
    .join(" ");
}

function savePictures({ mismatches }: Failure): string[] {
  return mismatches.flatMap(({ pictures }) => {
    if (!pictures) return [];
    const folder = mkdtempSync(join(tmpdir(), "retrobench-"));
    return Object.entries(pictures).map(([name, frame]) => {
      writeAtomically(join(folder, `${name}.png`), encodePng(frame));
      return `      ${`${name}:`.padEnd(11)} ${join(folder, `${name}.png`)}`;
    });
  });
}
