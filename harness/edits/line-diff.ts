/** Beyond this many lines added and removed, the stretch from the first difference to the last counts as one change. */
const MOST_DIFFERENCES = 2000;

/** For each line of `a`, its index in `b`, or -1 if it is gone. Myers's shortest edit script. */
export function matchLines(a: readonly string[], b: readonly string[]): Int32Array {
  const matches = new Int32Array(a.length).fill(-1);
  let [start, aEnd, bEnd] = [0, a.length, b.length];
  for (; start < aEnd && start < bEnd && a[start] === b[start]; start++) matches[start] = start;
  while (aEnd > start && bEnd > start && a[aEnd - 1] === b[bEnd - 1]) matches[--aEnd] = --bEnd;

  // rounds[d][i] is how far along `a` one gets with d differences, of which i are removals.
  const rounds: Int32Array[] = [];
  const isRemoval = (d: number, i: number): boolean => i === d || (i > 0 && rounds[d - 1][i - 1] >= rounds[d - 1][i]);
  const startOf = (d: number, i: number): number =>
    d === 0 ? start : isRemoval(d, i) ? rounds[d - 1][i - 1] + 1 : rounds[d - 1][i];
  const traceBack = (lastRound: number, removals: number): Int32Array => {
    for (let d = lastRound, i = removals; d >= 0; d--) {
      for (let x = startOf(d, i); x < rounds[d][i]; x++) matches[x] = x + d - 2 * i;
      if (isRemoval(d, i)) i--;
    }
    return matches;
  };
  for (let d = 0; d <= MOST_DIFFERENCES; d++) {
    rounds.push(new Int32Array(d + 1));
    for (let i = 0; i <= d; i++) {
      const shift = d - 2 * i;
      let x = startOf(d, i);
      while (x < aEnd && x + shift < bEnd && a[x] === b[x + shift]) x++;
      rounds[d][i] = x;
      if (x >= aEnd && x + shift >= bEnd) return traceBack(d, i);
    }
  }
  return matches;
}

/** Both sets of changes to `base` in one text. Undefined if they change the same or neighbouring lines differently. */
export function mergeTexts(base: string, mine: string, theirs: string): string | undefined {
  const sides = [base, mine, theirs].map((text) => text.split("\n"));
  const [inMine, inTheirs] = [matchLines(sides[0], sides[1]), matchLines(sides[0], sides[2])];
  const merged: string[][] = [];
  let from = [0, 0, 0];
  for (let line = 0; line <= sides[0].length; line++) {
    const to = [line, inMine[line] ?? sides[1].length, inTheirs[line] ?? sides[2].length];
    if (to.includes(-1)) continue;
    const [old, ours, others] = sides.map((lines, side) => lines.slice(from[side], to[side]));
    if (sameLines(old, ours)) merged.push(others);
    else if (sameLines(old, others) || sameLines(ours, others)) merged.push(ours);
    else return undefined;
    merged.push(sides[0].slice(line, line + 1));
    from = to.map((index) => index + 1);
  }
  return merged.flat().join("\n");
}

function sameLines(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((line, index) => line === b[index]);
}
