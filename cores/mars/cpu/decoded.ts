/**
 * What the fast loop does itself, by the names that MIPS uses. Several instructions may share one, and `RARE` stands
 * for all the others. Jumps come last, and calls last of all: they put the return address in slot b.
 */
// biome-ignore format: one family to a line
export const Op = {
  RARE: 0,
  add: 1, addu: 2, sub: 3, subu: 4, slt: 5, sltu: 6, and: 7, or: 8, xor: 9, nor: 10, mul: 11, div: 12,
  addi: 13, addiu: 14, slti: 15, sltiu: 16, andi: 17, ori: 18, xori: 19,
  sll: 20, srl: 21, sra: 22, sllv: 23, srlv: 24, srav: 25,
  lw: 26, lh: 27, lhu: 28, lb: 29, lbu: 30, sw: 31, sh: 32, sb: 33,
  beq: 34, bne: 35, blez: 36, bgtz: 37, bltz: 38, bgez: 39, bc1f: 40, bc1t: 41,
  j: 42, jr: 43, jalr: 44, bltzal: 45, bgezal: 46,
} as const;

/** An operation and its operands a, b and c: register slots, constants, or a target's offset from `origin`. */
export type Decoded = readonly [op: number, a: number, b: number, c: number];

export const RARE: Decoded = [Op.RARE, 0, 0, 0];

/** How a CPU's words become `Decoded`. `Form` is its own description of an instruction. */
export interface Decoder<Form> {
  find(word: number): Form | undefined;
  decode(form: Form, word: number, address: number, origin: number): Decoded;
}
