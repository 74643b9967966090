/** Where the operands lie in a RISC-V instruction. Constants are scattered, so that each bit needs few wires. */
import { signed } from "../../support/numerals.ts";

/** `bits` bits of the value, from its bit `from` up, lie in the instruction from bit `at` up. */
export type Piece = readonly [at: number, bits: number, from: number];

export interface Layout {
  /** From the instruction's top bit down. */
  pieces: readonly Piece[];
  signed?: true;
}

const plain = (at: number, bits: number): Layout => ({ pieces: [[at, bits, 0]] });

// biome-ignore format: one field to a line
const LAYOUTS = {
  rd: plain(7, 5), rs1: plain(15, 5), rs2: plain(20, 5),
  fd: plain(7, 5), fs1: plain(15, 5), fs2: plain(20, 5), fs3: plain(27, 5),
  immediate: { pieces: [[20, 12, 0]], signed: true },
  storeOffset: { pieces: [[25, 7, 5], [7, 5, 0]], signed: true },
  shift: plain(20, 5),
  /** As source writes it, before it is moved up by 12 bits. */
  upper: plain(12, 20),
  /** Bytes from this instruction. */
  branch: { pieces: [[31, 1, 12], [25, 6, 5], [8, 4, 1], [7, 1, 11]], signed: true },
  /** Bytes from this instruction. */
  jump: { pieces: [[31, 1, 20], [21, 10, 1], [20, 1, 11], [12, 8, 12]], signed: true },
  csr: plain(20, 12),
  csrImmediate: plain(15, 5),
  rounding: plain(12, 3),
  /** The kinds of access before a fence, and after it: 8 input, 4 output, 2 read and 1 write. */
  before: plain(24, 4), after: plain(20, 4),
  /** No operand, but the suffix of an atomic instruction: see `ORDERINGS`. */
  ordering: plain(25, 2),
} as const satisfies Record<string, Layout>;

export type Field = keyof typeof LAYOUTS;
export const FIELDS: Readonly<Record<Field, Layout>> = LAYOUTS;

/** By the value of the field. Two values of `rounding` are reserved, and `dyn` takes the mode from `frm`. */
export const ROUNDING_MODES = ["rne", "rtz", "rdn", "rup", "rmm", undefined, undefined, "dyn"] as const;
export const ORDERINGS = ["", ".rl", ".aq", ".aqrl"] as const;

export function gather(layout: Layout, word: number): number {
  let value = 0;
  let width = 0;
  for (const [at, bits, from] of layout.pieces) {
    value |= ((word >>> at) & ((1 << bits) - 1)) << from;
    width = Math.max(width, from + bits);
  }
  return layout.signed ? signed(value, width) : value;
}

export function scatter({ pieces }: Layout, value: number): number {
  return pieces.reduce((word, [at, bits, from]) => word | (((value >> from) & ((1 << bits) - 1)) << at), 0);
}

/** The field's value, with its sign if it has one. */
export function readField(field: Field, word: number): number {
  return gather(FIELDS[field], word);
}

/** The bits of `value` that the field has room for, moved to where they lie. */
export function placeField(field: Field, value: number): number {
  return scatter(FIELDS[field], value);
}

export function fits(field: Field, value: number): boolean {
  return readField(field, placeField(field, value)) === value;
}
