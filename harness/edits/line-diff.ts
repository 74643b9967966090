import { diffIndices } from "node-diff3";

/** The search takes time for every pair of equal lines. Without a limit, 10,000 lines of data take over a second. */
const MOST_PAIRS = 1_000_000;

/** The lines from index `from` up to `to` give way to `lines`. */
export interface LineChange {
  from: number;
  to: number;
  lines: string[];
}

/** The changes, in order, that turn `before` into `after`. */
export function changedLines(before: readonly string[], after: readonly string[]): LineChange[] {
  // Among equal lines the search could take one changed line for an insertion here and a removal elsewhere.
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [old, next] = inBlocks([before, after].map((lines) => lines.slice(head, lines.length - tail)));
  const starts = [head];
  for (const [index, block] of old.entries()) starts.push(starts[index] + linesOf([block]).length);
  return diffIndices(old, next).map(({ buffer1: [first, count], buffer2Content }) => {
    const lines = linesOf(buffer2Content);
    let [from, to, start, end] = [starts[first], starts[first + count], 0, lines.length];
    // A block that has changed may still begin and end as it did.
    for (; from < to && start < end && before[from] === lines[start]; start++) from++;
    for (; from < to && start < end && before[to - 1] === lines[end - 1]; end--) to--;
    return { from, to, lines: lines.slice(start, end) };
  });
}

/** Both sets of changes to `base` in one text. Undefined if they change the same or neighbouring lines differently. */
export function mergeTexts(base: string, mine: string, theirs: string): string | undefined {
  const old = base.split("\n");
  const changes = [mine, theirs].flatMap((text) => changedLines(old, text.split("\n")));
  const parts: string[][] = [];
  let last: LineChange | undefined;
  for (const change of changes.sort((a, b) => a.from - b.from)) {
    if (last && change.from <= last.to) {
      if (JSON.stringify(change) === JSON.stringify(last)) continue;
      return undefined;
    }
    parts.push(old.slice(last?.to ?? 0, change.from), change.lines);
    last = change;
  }
  return [...parts.flat(), ...old.slice(last?.to ?? 0)].join("\n");
}

/** Keeps within `MOST_PAIRS`: a line that comes too often is joined to the line before it. Other lines stay apart. */
function inBlocks(texts: readonly (readonly string[])[]): string[][] {
  const counts = new Map<string, number>();
  for (const lines of texts) for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  const mostRepeats = Math.max(texts.length, MOST_PAIRS / Math.max(...texts.map(({ length }) => length)));
  return texts.map((lines) => {
    const blocks: string[] = [];
    for (const line of lines) {
      if (blocks.length > 0 && (counts.get(line) ?? 0) > mostRepeats) blocks[blocks.length - 1] += `\n${line}`;
      else blocks.push(line);
    }
    return blocks;
  });
}

function linesOf(blocks: readonly string[]): string[] {
  return blocks.flatMap((block) => block.split("\n"));
}
