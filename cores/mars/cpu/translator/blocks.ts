/** Finds the blocks and the loops in a stretch of code. */
import type { Range } from "../../../cpu.ts";
import type { Code } from "../code.ts";
import { Op } from "../decoded.ts";

/** What is to be translated. It is in offsets, as all here is. */
export interface Plan {
  /** Of the instructions, in order. */
  offsets: readonly number[];
  /** The program has jumped to these. */
  targets: readonly number[];
  /** Translated code has come to these, and could not go on. */
  wanted: readonly number[];
}

/** Instructions in a row that are entered only at the first. With delay slots, a branch may leave them in the middle. */
export interface Block extends Range {
  offsets: number[];
  /** The instruction after it is not in the unit. */
  beforeGap: boolean;
}

/** Blocks in a row, of which some jump back to the first. It makes no call. */
export interface Loop extends Range {
  pieces: Piece[];
  /** The blocks after the first at which it can be entered, in order. */
  sideEntries: number[];
}

export type Piece = Block | Loop;

type Jump = readonly [at: number, target: number];

export function findPieces(code: Code, { offsets, targets, wanted }: Plan, delaySlots: boolean): Piece[] {
  const starts = new Set(targets);
  const jumps: Jump[] = [];
  const calls: number[] = [];
  /** The program comes to these from elsewhere. */
  const resumptions = [...wanted];
  for (const at of offsets) {
    const [op, , , target] = code.decodedAt(at);
    if (op >= Op.beq && !delaySlots) starts.add(code.after(at));
    if (op >= Op.j && delaySlots) starts.add(at + 8);
    if (op === Op.RARE) resumptions.push(code.after(at));
    if (op >= Op.jr) calls.push(at);
    if (op >= Op.beq && op !== Op.jr && op !== Op.jalr) jumps.push([at, target]);
  }
  for (const start of [...resumptions, ...jumps.map(([, target]) => target)]) starts.add(start);

  const isHere = new Set(offsets);
  const loops = findLoops(
    code,
    jumps.filter(([, target]) => isHere.has(target)),
    calls,
    resumptions.filter((at) => isHere.has(at)),
  );
  for (const { end } of loops.values()) starts.add(end);
  const pieces: Piece[] = [];
  const open: Loop[] = [];
  let block: Block | undefined;
  for (const at of offsets) {
    while (open.length > 0 && open[open.length - 1].end <= at) open.pop();
    const loop = loops.get(at);
    if (loop) (open.at(-1)?.pieces ?? pieces).push(loop);
    if (loop) open.push(loop);
    if (!block || block.beforeGap || starts.has(at)) {
      block = { start: at, end: at, offsets: [], beforeGap: false };
      (open.at(-1)?.pieces ?? pieces).push(block);
    }
    block.offsets.push(at);
    block.end = code.after(at);
    block.beforeGap = !isHere.has(block.end);
  }
  return pieces;
}

export function isLoop(piece: Piece): piece is Loop {
  return "pieces" in piece;
}

export function blocksIn(pieces: readonly Piece[]): Block[] {
  return pieces.flatMap((piece) => (isLoop(piece) ? blocksIn(piece.pieces) : piece));
}

/** By each offset at which one of the pieces can be entered: the start of that piece. */
export function entriesOf(pieces: readonly Piece[]): Map<number, number> {
  const entries = new Map<number, number>();
  for (const piece of pieces) {
    for (const entry of [piece.start, ...(isLoop(piece) ? piece.sideEntries : [])]) entries.set(entry, piece.start);
  }
  return entries;
}

/** The offsets of those that start in a range. */
export function instructionsIn(code: Code, { start, end }: Range): number[] {
  const offsets: number[] = [];
  // Whether 2 bytes that look like a short instruction are one, or are the end of a long one, another starts after them.
  let at = start;
  while (code.grain === 2 && at > 0 && code.after(at - 2) !== at) at -= 2;
  for (; at < end; at = code.after(at)) if (at >= start) offsets.push(at);
  return offsets;
}

/** By their starts, and still without their pieces. Of two that overlap, the first holds the second. */
function findLoops(
  code: Code,
  jumps: readonly Jump[],
  calls: readonly number[],
  resumptions: readonly number[],
): Map<number, Loop> {
  const ends = new Map<number, number>();
  for (const [at, target] of jumps) {
    if (target < at && !calls.some((call) => call >= target && call <= at)) ends.set(target, code.after(at));
  }
  const loops = new Map<number, Loop>();
  const starts = [...ends.keys()].sort((a, b) => a - b);
  for (const start of starts) {
    let end = ends.get(start) as number;
    for (const other of starts) if (other > start && other < end) end = Math.max(end, ends.get(other) as number);
    const fromOutside = jumps.flatMap(([at, target]) => (at < start || at >= end ? target : []));
    // A run that stops in an inner loop must be able to go on from there.
    const entries = [...fromOutside, ...resumptions, ...starts].filter((at) => at > start && at < end);
    loops.set(start, { start, end, pieces: [], sideEntries: [...new Set(entries)].sort((a, b) => a - b) });
  }
  return loops;
}
