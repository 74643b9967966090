import { matchLines } from "../../harness/edits/line-diff.ts";

/** Finds a line of one text in a later version. A line that was itself changed is found where its neighbours say. */
export function lineMapper(before: string, after: string): (line: number) => number {
  if (before === after) return (line) => line;
  const matches = matchLines(before.split("\n"), after.split("\n"));
  return (line) => {
    let index = Math.min(line, matches.length) - 1;
    while (index >= 0 && matches[index] < 0) index--;
    return (matches[index] ?? -1) + line - index;
  };
}

/** Changes that touch only the lines that differ, so that the cursor and the marks on the others stay with them. */
export function changesBetween(before: string, after: string): { from: number; to: number; insert: string }[] {
  const [old, next] = [before, after].map((text) => text.split(/(?<=\n)/));
  const matches = matchLines(old, next);
  const changes = [];
  let [from, to, taken] = [0, 0, 0];
  for (let index = 0; index <= old.length; index++) {
    const [match, length] = [matches[index] ?? next.length, old[index]?.length ?? 0];
    if (match >= 0) {
      if (to > from || match > taken) changes.push({ from, to, insert: next.slice(taken, match).join("") });
      [from, taken] = [to + length, match + 1];
    }
    to += length;
  }
  return changes;
}
