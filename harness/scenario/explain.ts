import { pathBeside } from "../../cores/support/files.ts";
import { printable } from "../../cores/support/printable.ts";
import type { Failure, GuestLine, Mismatch } from "./results.ts";

/** Columns wider than this in all are put one below another. */
const WIDTH = 120;

/** A failure as plain text. The guest's files are named as seen from wherever `programPath` is. */
export function explainFailure(failure: Failure, programPath = ""): string {
  const { file, line, column, context, mismatches, guest, hints = [] } = failure;
  const [first, ...others] = mismatches;
  const details = [
    ...context,
    ...comparison(first),
    ...others.flatMap((each) => [each.message, ...comparison(each)]),
    ...explainGuestLines(guest, programPath),
    ...hints.map((text) => `hint: ${printable(text)}`),
  ];
  return [file ? `${file}:${line}:${column}: ${first.message}` : first.message, ...details].join("\n  ");
}

/** Lines that share a role are listed under it. */
export function explainGuestLines(lines: readonly GuestLine[], programPath: string): string[] {
  return lines.map(({ role, file, line, text }, index) => {
    const shown = index > 0 && role === "loops in" ? " ".repeat(role.length) : role;
    return `${shown} ${pathBeside(programPath, file)}:${line}: ${printable(text.trim().slice(0, WIDTH))}`;
  });
}

function comparison({ expected, actual, difference }: Mismatch): string[] {
  const columns = Object.entries({ expected, actual, difference })
    .filter((entry): entry is [string, string] => entry[1] !== undefined)
    .map(([title, text]) => ({ title, lines: text.split("\n").map(printable) }));
  const titleWidth = Math.max(...columns.map(({ title }) => title.length)) + 1;
  if (columns.every(({ lines }) => lines.length === 1)) {
    return columns.map(({ title, lines }) => `${`${title}:`.padEnd(titleWidth)} ${lines[0]}`);
  }

  const widths = columns.map(({ title, lines }) => Math.max(title.length, ...lines.map((line) => line.length)) + 3);
  if (widths.reduce((total, width) => total + width) > WIDTH) {
    return columns.flatMap(({ title, lines }) => [`${title}:`, ...lines.map((line) => `  ${line}`)]);
  }
  const row = (cell: (column: (typeof columns)[number]) => string | undefined): string =>
    columns
      .map((column, index) => (cell(column) ?? "").padEnd(widths[index]))
      .join("")
      .trimEnd();
  const height = Math.max(...columns.map(({ lines }) => lines.length));
  return [row(({ title }) => title), ...Array.from({ length: height }, (_, index) => row(({ lines }) => lines[index]))];
}
