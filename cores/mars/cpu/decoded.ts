import type { Wasm } from "../../wasm/emitter.ts";
import type { Writer } from "./translator/writer.ts";

/**
 * What the fast loop does itself, by the names that MIPS uses where it has the same. Several instructions may share
 * one. It declines `RARE` and `OWN`, which stand for all the others; an `OWN` one is for `Decoder.translate`.
 * Jumps come last, and calls last of all: they put the return address in slot b.
 */
// biome-ignore format: one family to a line
export const Op = {
  RARE: 0,
  add: 1, addu: 2, sub: 3, subu: 4, slt: 5, sltu: 6, and: 7, or: 8, xor: 9, nor: 10, mul: 11, div: 12,
  addi: 13, addiu: 14, slti: 15, sltiu: 16, andi: 17, ori: 18, xori: 19,
  sll: 20, srl: 21, sra: 22, sllv: 23, srlv: 24, srav: 25,
  lw: 26, lh: 27, lhu: 28, lb: 29, lbu: 30, sw: 31, sh: 32, sb: 33,
  // RISC-V's, which write one register, and give -1 and the dividend for a division by zero.
  product: 34, productHigh: 35, productHighUnsigned: 36,
  quotient: 37, quotientUnsigned: 38, remainder: 39, remainderUnsigned: 40,
  OWN: 41,
  beq: 42, bne: 43, blt: 44, bge: 45, bltu: 46, bgeu: 47, bc1f: 48, bc1t: 49,
  j: 50, jr: 51, jalr: 52, bltzal: 53, bgezal: 54,
} as const;

/** How many bytes an operation loads or stores. The stores begin at `Op.sw`. */
export function accessBytes(op: number): number {
  if (op < Op.lw || op > Op.sb) return 0;
  if (op === Op.lw || op === Op.sw) return 4;
  return op === Op.lh || op === Op.lhu || op === Op.sh ? 2 : 1;
}

/** An operation and its operands a, b and c: register slots, constants, or a target's offset from `origin`. */
export type Decoded = readonly [op: number, a: number, b: number, c: number];

export const RARE: Decoded = [Op.RARE, 0, 0, 0];
export const OWN: Decoded = [Op.OWN, 0, 0, 0];

/** How a CPU's words become `Decoded`. `Form` is its own description of an instruction. */
export interface Decoder<Form> {
  find(word: number): Form | undefined;
  decode(form: Form, word: number, address: number, origin: number): Decoded;
  /** Writes an instruction that decodes as `OWN`. */
  translate(form: Form, word: number, writer: Writer): Wasm;
  /** Only where instructions may be 2 bytes long: the word that these 16 bits stand for, if they are such a one. */
  expand?(half: number): number | undefined;
  /** The bits that a jump through a register keeps of its target. Without it, all. */
  targetMask?: number;
}
