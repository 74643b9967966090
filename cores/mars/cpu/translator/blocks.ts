/** Finds the basic blocks and the tight loops in a stretch of code. */
import type { Range } from "../../../cpu.ts";
import type { Code } from "../code.ts";
import { Op } from "../decoded.ts";

/** All in offsets. */
export interface Block extends Range {
  /** Of its instructions. */
  offsets: readonly number[];
}

/** A block, or a tight loop: blocks in a row that can be entered at the first alone. */
export interface Piece {
  start: number;
  blocks: readonly Block[];
  loops: boolean;
}

/** The program is known to come to the `wanted` offsets from elsewhere. */
export function findPieces(code: Code, range: Range, wanted: readonly number[], delaySlots: boolean): Piece[] {
  const offsets = instructionsIn(code, range);
  const starts = new Set(offsets.slice(0, 1));
  const jumps: [at: number, target: number][] = [];
  /** The program comes to these from elsewhere. */
  const resumptions = [...wanted];
  for (const at of offsets) {
    const [op, , , target] = code.decodedAt(at);
    if (op >= Op.beq) starts.add(code.after(at));
    if (op >= Op.j && delaySlots) starts.add(at + 8);
    if (op >= Op.jr || op === Op.RARE) resumptions.push(code.after(at));
    if (op >= Op.beq && op !== Op.jr && op !== Op.jalr) jumps.push([at, target]);
  }
  for (const start of [...resumptions, ...jumps.map(([, target]) => target)]) starts.add(start);

  const blocks: (Block & { offsets: number[] })[] = [];
  for (const at of offsets) {
    if (starts.has(at)) blocks.push({ start: at, end: at, offsets: [] });
    const block = blocks[blocks.length - 1];
    block.offsets.push(at);
    block.end = code.after(at);
  }

  const tails = findLoops(new Set(offsets), jumps, resumptions);
  const pieces: (Piece & { blocks: Block[] })[] = [];
  for (const block of blocks) {
    const piece = pieces.at(-1);
    if (piece && block.start <= (tails.get(piece.start) ?? -1)) piece.blocks.push(block);
    else pieces.push({ start: block.start, blocks: [block], loops: tails.has(block.start) });
  }
  return pieces;
}

/** The offsets of those that start in a range. */
function instructionsIn(code: Code, { start, end }: Range): number[] {
  const offsets: number[] = [];
  // Whether 2 bytes that look like a short instruction are one, or are the end of a long one, another starts after them.
  let at = start;
  while (code.grain === 2 && at > 0 && code.after(at - 2) !== at) at -= 2;
  for (; at < end; at = code.after(at)) if (at >= start) offsets.push(at);
  return offsets;
}

/** By the offset of a loop's head, that of the jump back to it. No two overlap. */
function findLoops(
  offsets: ReadonlySet<number>,
  jumps: readonly [at: number, target: number][],
  resumptions: readonly number[],
): Map<number, number> {
  const tails = new Map<number, number>();
  let last = { head: -1, tail: -1 };
  for (const [tail, head] of jumps) {
    // A later jump to the same head takes the place of an earlier one.
    if (head >= tail || !offsets.has(head) || (head <= last.tail && head !== last.head)) continue;
    const inside = (at: number): boolean => at > head && at <= tail;
    if (resumptions.some(inside) || jumps.some(([at, target]) => inside(target) && at !== head && !inside(at)))
      continue;
    tails.set(head, tail);
    last = { head, tail };
  }
  return tails;
}
