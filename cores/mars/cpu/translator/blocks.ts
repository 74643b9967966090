/** Finds the basic blocks and the tight loops in a stretch of code. */
import type { Code } from "../code.ts";
import { Op } from "../decoded.ts";

/** Offsets of the first block of a loop, and of the instruction that jumps back to it. */
export interface Loop {
  head: number;
  tail: number;
}

export interface Blocks {
  /** Of the instructions, in order. */
  offsets: readonly number[];
  /** Where the last of them ends. */
  end: number;
  /** Of the basic blocks, in order. */
  starts: readonly number[];
  /** Those that can be entered at their heads alone. No two overlap. */
  loops: readonly Loop[];
}

export function findBlocks(code: Code, from: number, to: number, delaySlots: boolean): Blocks {
  const offsets: number[] = [];
  const starts = new Set([from]);
  const jumps: [at: number, target: number][] = [];
  /** The program comes back to these from elsewhere. */
  const resumptions: number[] = [];
  let end = from;
  for (; end < to; end = code.after(end)) {
    const [op, , , target] = code.decodedAt(end);
    offsets.push(end);
    if (op >= Op.beq || op === Op.RARE) starts.add(code.after(end));
    if (op >= Op.j && delaySlots) starts.add(end + 8);
    if (op >= Op.jr || op === Op.RARE) resumptions.push(code.after(end));
    if (op >= Op.beq && op !== Op.jr && op !== Op.jalr) jumps.push([end, target]);
  }
  for (const [, target] of jumps) starts.add(target);
  const ordered = offsets.filter((offset) => starts.has(offset));

  const loops: Loop[] = [];
  // A later jump to the same head takes the place of an earlier one.
  for (const [tail, head] of jumps.filter(([at, target]) => target < at && ordered.includes(target))) {
    const inside = (at: number): boolean => at > head && at <= tail;
    const enteredAside = jumps.some(([at, target]) => inside(target) && at !== head && !inside(at));
    if (enteredAside || resumptions.some(inside)) continue;
    if (loops.at(-1)?.head === head) loops.pop();
    if (head > (loops.at(-1)?.tail ?? -1)) loops.push({ head, tail });
  }
  return { offsets, end, starts: ordered, loops };
}
