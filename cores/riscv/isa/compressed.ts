/** The C extension: 16-bit abbreviations of the commonest instructions. */
import { gather, type Layout, type Piece, scatter } from "./fields.ts";
import { encode, FORMS, type Mnemonic } from "./instructions.ts";
import { Register } from "./registers.ts";

export interface ShortField extends Layout {
  /** Three bits name one of the registers from this number up. */
  first?: number;
}

const [zero, ra, sp] = [Register.zero, Register.ra, Register.sp];
const unsigned = (...pieces: Piece[]): ShortField => ({ pieces });
const signed = (...pieces: Piece[]): ShortField => ({ pieces, signed: true });

const left = unsigned([7, 5, 0]);
const right = unsigned([2, 5, 0]);
const shortLeft: ShortField = { pieces: [[7, 3, 0]], first: 8 };
const shortRight: ShortField = { pieces: [[2, 3, 0]], first: 8 };
const small = signed([12, 1, 5], [2, 5, 0]);
const wordOffset = unsigned([10, 3, 3], [6, 1, 2], [5, 1, 6]);
const doubleOffset = unsigned([10, 3, 3], [5, 2, 6]);
const wordLoad = unsigned([12, 1, 5], [4, 3, 2], [2, 2, 6]);
const doubleLoad = unsigned([12, 1, 5], [5, 2, 3], [2, 3, 6]);
const wordStore = unsigned([9, 4, 2], [7, 2, 6]);
const doubleStore = unsigned([10, 3, 3], [7, 3, 6]);
const inFrame = unsigned([11, 2, 4], [7, 4, 6], [6, 1, 2], [5, 1, 3]);
const frameSize = signed([12, 1, 9], [6, 1, 4], [5, 1, 6], [3, 2, 7], [2, 1, 5]);
const branch = signed([12, 1, 8], [10, 2, 3], [5, 2, 6], [3, 2, 1], [2, 1, 5]);
const jump = signed([12, 1, 11], [11, 1, 4], [9, 2, 8], [8, 1, 10], [7, 1, 6], [6, 1, 7], [3, 3, 1], [2, 1, 5]);

type Row = readonly [
  name: string,
  encoding: number,
  full: Mnemonic,
  /** Where each field of the full form comes from: a field here, or a constant. */
  sources: readonly (ShortField | number)[],
  /** The field in which 0 is reserved. */
  nonZero?: ShortField,
];

/** A special case stands before the general form. */
// biome-ignore format: one form to a line
const TABLE: readonly Row[] = [
  ["c.addi4spn", 0x0000, "addi", [shortRight, sp, inFrame], inFrame],
  ["c.fld", 0x2000, "fld", [shortRight, doubleOffset, shortLeft]],
  ["c.lw", 0x4000, "lw", [shortRight, wordOffset, shortLeft]],
  ["c.flw", 0x6000, "flw", [shortRight, wordOffset, shortLeft]],
  ["c.fsd", 0xa000, "fsd", [shortRight, doubleOffset, shortLeft]],
  ["c.sw", 0xc000, "sw", [shortRight, wordOffset, shortLeft]],
  ["c.fsw", 0xe000, "fsw", [shortRight, wordOffset, shortLeft]],
  ["c.nop", 0x0001, "addi", [zero, zero, 0]],
  ["c.addi", 0x0001, "addi", [left, left, small]],
  ["c.jal", 0x2001, "jal", [ra, jump]],
  ["c.li", 0x4001, "addi", [left, zero, small]],
  ["c.addi16sp", 0x6101, "addi", [sp, sp, frameSize], frameSize],
  ["c.lui", 0x6001, "lui", [left, small], small],
  ["c.srli", 0x8001, "srli", [shortLeft, shortLeft, right]],
  ["c.srai", 0x8401, "srai", [shortLeft, shortLeft, right]],
  ["c.andi", 0x8801, "andi", [shortLeft, shortLeft, small]],
  ["c.sub", 0x8c01, "sub", [shortLeft, shortLeft, shortRight]],
  ["c.xor", 0x8c21, "xor", [shortLeft, shortLeft, shortRight]],
  ["c.or", 0x8c41, "or", [shortLeft, shortLeft, shortRight]],
  ["c.and", 0x8c61, "and", [shortLeft, shortLeft, shortRight]],
  ["c.j", 0xa001, "jal", [zero, jump]],
  ["c.beqz", 0xc001, "beq", [shortLeft, zero, branch]],
  ["c.bnez", 0xe001, "bne", [shortLeft, zero, branch]],
  ["c.slli", 0x0002, "slli", [left, left, right]],
  ["c.fldsp", 0x2002, "fld", [left, doubleLoad, sp]],
  ["c.lwsp", 0x4002, "lw", [left, wordLoad, sp], left],
  ["c.flwsp", 0x6002, "flw", [left, wordLoad, sp]],
  ["c.jr", 0x8002, "jalr", [zero, 0, left], left],
  ["c.mv", 0x8002, "add", [left, zero, right]],
  ["c.ebreak", 0x9002, "ebreak", []],
  ["c.jalr", 0x9002, "jalr", [ra, 0, left]],
  ["c.add", 0x9002, "add", [left, left, right]],
  ["c.fsdsp", 0xa002, "fsd", [right, doubleStore, sp]],
  ["c.swsp", 0xc002, "sw", [right, wordStore, sp]],
  ["c.fswsp", 0xe002, "fsw", [right, wordStore, sp]],
];

export interface CompressedForm {
  name: string;
  encoding: number;
  mask: number;
  full: Mnemonic;
  sources: Row[3];
  nonZero: ShortField | undefined;
  /** The indices of the full form's fields that source writes, in order. */
  written: readonly number[];
}

export const COMPRESSED: readonly CompressedForm[] = TABLE.map(([name, encoding, full, sources, nonZero]) => {
  const isOwn = (source: ShortField | number): source is ShortField => typeof source !== "number";
  const mask = sources.filter(isOwn).reduce((fixed, field) => fixed & ~scatter(field, -1), 0xffff);
  const written = sources.flatMap((source, index) =>
    sources.indexOf(source) === index && (isOwn(source) || source === sp) ? [index] : [],
  );
  return { name, encoding, mask, full, sources, nonZero, written };
});

/** An instruction is 4 bytes long if both of its lowest bits are set. */
export function isShort(bits: number): boolean {
  return (bits & 3) !== 3;
}

export function findCompressed(half: number): CompressedForm | undefined {
  const form = COMPRESSED.find(({ mask, encoding }) => (half & mask) === encoding);
  return form?.nonZero && gather(form.nonZero, half) === 0 ? undefined : form;
}

const expansions = new Map<number, number>();

/** The word that a short instruction stands for. Reserved bits stay as they are, which is no instruction. */
export function expand(half: number): number {
  let word = expansions.get(half);
  if (word === undefined) {
    const form = findCompressed(half);
    const read = (source: ShortField | number): number =>
      typeof source === "number" ? source : gather(source, half) + (source.first ?? 0);
    word = form ? encode(FORMS[form.full], form.sources.map(read)) : half;
    expansions.set(half, word);
  }
  return word;
}
