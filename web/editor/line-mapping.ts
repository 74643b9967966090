import { changedLines } from "../../harness/edits/line-diff.ts";

/** Finds a line of one text in a later version. A line that was itself changed is found where its neighbours say. */
export function lineMapper(before: string, after: string): (line: number) => number {
  const changes = before === after ? [] : changedLines(before.split("\n"), after.split("\n"));
  return (line) =>
    changes.reduce((moved, { from, to, lines }) => (to < line ? moved + lines.length - (to - from) : moved), line);
}

/** Changes that touch only the lines that differ, so that the cursor and the marks on the others stay with them. */
export function changesBetween(before: string, after: string): { from: number; to: number; insert: string }[] {
  const old = before.split("\n");
  const starts = [0];
  for (const [index, line] of old.entries()) starts.push(starts[index] + line.length + 1);
  return changedLines(old, after.split("\n")).map(({ from, to, lines }) => {
    if (to < old.length) return { from: starts[from], to: starts[to], insert: [...lines, ""].join("\n") };
    if (from < to && lines.length > 0) return { from: starts[from], to: before.length, insert: lines.join("\n") };
    // The last line has no line end, so lines that come or go at the end take the line end before them.
    return { from: starts[from] - 1, to: before.length, insert: ["", ...lines].join("\n") };
  });
}
