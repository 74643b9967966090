import { type BasicForm, finderOf, formOf, type RowOf } from "../../mars/instruction-table.ts";
import { RELEASE_2 } from "./release2.ts";

/** Where each kind of operand lies in the word. `memory` is `offset(base)`: `signed` and `rs` together. `indexed` is `rt(rs)`. */
export const FIELDS = {
  rs: { shift: 21, bits: 5 },
  rt: { shift: 16, bits: 5 },
  rd: { shift: 11, bits: 5 },
  ft: { shift: 16, bits: 5 },
  fs: { shift: 11, bits: 5 },
  fd: { shift: 6, bits: 5 },
  fr: { shift: 21, bits: 5 },
  cp0: { shift: 11, bits: 5 },
  /** A hardware register, or a control register of the FPU. */
  special: { shift: 11, bits: 5 },
  /** A register that the instruction does not use. */
  copy: { shift: 16, bits: 5 },
  /** Two ways to hold a bit field's size: less one, and as the position of its highest bit. */
  width: { shift: 11, bits: 5 },
  lastBit: { shift: 11, bits: 5 },
  hint: { shift: 16, bits: 5 },
  indexedHint: { shift: 11, bits: 5 },
  trapCode: { shift: 6, bits: 10 },
  shift: { shift: 6, bits: 5 },
  signed: { shift: 0, bits: 16 },
  unsigned: { shift: 0, bits: 16 },
  /** Words from the next instruction. */
  branch: { shift: 0, bits: 16 },
  /** A word address within the current 256 MB. */
  target: { shift: 0, bits: 26 },
  code: { shift: 6, bits: 20 },
  /** The FPU condition flag that is tested. */
  flag: { shift: 18, bits: 3 },
  /** The FPU condition flag that a comparison sets. */
  resultFlag: { shift: 8, bits: 3 },
} as const;

export type Field = keyof typeof FIELDS;
export type Operand = Field | "memory" | "indexed";

export type Row = RowOf<Operand>;

/** The 155 basic forms of MARS. A special case, such as `nop` of `sll`, stands before the general form. */
// biome-ignore format: one form to a line
const TABLE = [
  ["nop", [], 0x00000000, "system", "Do nothing"],
  ["add", ["rd", "rs", "rt"], 0x00000020, "arithmetic", "rd = rs + rt; faults on signed overflow"],
  ["addu", ["rd", "rs", "rt"], 0x00000021, "arithmetic", "rd = rs + rt; ignores overflow"],
  ["sub", ["rd", "rs", "rt"], 0x00000022, "arithmetic", "rd = rs - rt; faults on signed overflow"],
  ["subu", ["rd", "rs", "rt"], 0x00000023, "arithmetic", "rd = rs - rt; ignores overflow"],
  ["addi", ["rt", "rs", "signed"], 0x20000000, "arithmetic", "rt = rs + imm; faults on signed overflow"],
  ["addiu", ["rt", "rs", "signed"], 0x24000000, "arithmetic", "rt = rs + imm; ignores overflow"],
  ["mult", ["rs", "rt"], 0x00000018, "arithmetic", "hi:lo = rs * rt, signed"],
  ["multu", ["rs", "rt"], 0x00000019, "arithmetic", "hi:lo = rs * rt, unsigned"],
  ["mul", ["rd", "rs", "rt"], 0x70000002, "arithmetic", "rd = the low word of rs * rt; hi:lo gets the whole product"],
  ["madd", ["rs", "rt"], 0x70000000, "arithmetic", "Add the signed product rs * rt to hi:lo"],
  ["maddu", ["rs", "rt"], 0x70000001, "arithmetic", "Add the unsigned product rs * rt to hi:lo"],
  ["msub", ["rs", "rt"], 0x70000004, "arithmetic", "Subtract the signed product rs * rt from hi:lo"],
  ["msubu", ["rs", "rt"], 0x70000005, "arithmetic", "Subtract the unsigned product rs * rt from hi:lo"],
  ["div", ["rs", "rt"], 0x0000001a, "arithmetic", "lo = rs / rt and hi = the remainder, signed"],
  ["divu", ["rs", "rt"], 0x0000001b, "arithmetic", "lo = rs / rt and hi = the remainder, unsigned"],
  ["slt", ["rd", "rs", "rt"], 0x0000002a, "arithmetic", "rd = 1 if rs < rt as signed numbers, else 0"],
  ["sltu", ["rd", "rs", "rt"], 0x0000002b, "arithmetic", "rd = 1 if rs < rt as unsigned numbers, else 0"],
  ["slti", ["rt", "rs", "signed"], 0x28000000, "arithmetic", "rt = 1 if rs < imm as signed numbers, else 0"],
  ["sltiu", ["rt", "rs", "signed"], 0x2c000000, "arithmetic", "rt = 1 if rs < the sign-extended imm as unsigned numbers, else 0"],
  ["clo", ["rd", "rs"], 0x70000021, "logic", "rd = the number of leading ones in rs"],
  ["clz", ["rd", "rs"], 0x70000020, "logic", "rd = the number of leading zeros in rs"],
  ["and", ["rd", "rs", "rt"], 0x00000024, "logic", "rd = rs AND rt, bit by bit"],
  ["andi", ["rt", "rs", "unsigned"], 0x30000000, "logic", "rt = rs AND the zero-extended imm"],
  ["or", ["rd", "rs", "rt"], 0x00000025, "logic", "rd = rs OR rt, bit by bit"],
  ["ori", ["rt", "rs", "unsigned"], 0x34000000, "logic", "rt = rs OR the zero-extended imm"],
  ["xor", ["rd", "rs", "rt"], 0x00000026, "logic", "rd = rs XOR rt, bit by bit"],
  ["xori", ["rt", "rs", "unsigned"], 0x38000000, "logic", "rt = rs XOR the zero-extended imm"],
  ["nor", ["rd", "rs", "rt"], 0x00000027, "logic", "rd = NOT (rs OR rt), bit by bit"],
  ["sll", ["rd", "rt", "shift"], 0x00000000, "logic", "rd = rt shifted left, filling with zeros"],
  ["sllv", ["rd", "rt", "rs"], 0x00000004, "logic", "rd = rt shifted left by the low 5 bits of rs, filling with zeros"],
  ["srl", ["rd", "rt", "shift"], 0x00000002, "logic", "rd = rt shifted right, filling with zeros"],
  ["srlv", ["rd", "rt", "rs"], 0x00000006, "logic", "rd = rt shifted right by the low 5 bits of rs, filling with zeros"],
  ["sra", ["rd", "rt", "shift"], 0x00000003, "logic", "rd = rt shifted right, filling with its sign"],
  ["srav", ["rd", "rt", "rs"], 0x00000007, "logic", "rd = rt shifted right by the low 5 bits of rs, filling with its sign"],
  ["lui", ["rt", "unsigned"], 0x3c000000, "move", "rt = imm in the upper half, zeros in the lower"],
  ["mfhi", ["rd"], 0x00000010, "move", "rd = hi"],
  ["mthi", ["rs"], 0x00000011, "move", "hi = rs"],
  ["mflo", ["rd"], 0x00000012, "move", "rd = lo"],
  ["mtlo", ["rs"], 0x00000013, "move", "lo = rs"],
  ["movz", ["rd", "rs", "rt"], 0x0000000a, "move", "rd = rs if rt is zero"],
  ["movn", ["rd", "rs", "rt"], 0x0000000b, "move", "rd = rs if rt is not zero"],
  ["movf", ["rd", "rs"], 0x00000001, "move", "rd = rs if FPU flag 0 is clear"],
  ["movf", ["rd", "rs", "flag"], 0x00000001, "move", "rd = rs if the given FPU flag is clear"],
  ["movt", ["rd", "rs"], 0x00010001, "move", "rd = rs if FPU flag 0 is set"],
  ["movt", ["rd", "rs", "flag"], 0x00010001, "move", "rd = rs if the given FPU flag is set"],
  ["lb", ["rt", "memory"], 0x80000000, "load", "Load a byte and extend its sign"],
  ["lbu", ["rt", "memory"], 0x90000000, "load", "Load a byte and fill with zeros"],
  ["lh", ["rt", "memory"], 0x84000000, "load", "Load a halfword and extend its sign"],
  ["lhu", ["rt", "memory"], 0x94000000, "load", "Load a halfword and fill with zeros"],
  ["lw", ["rt", "memory"], 0x8c000000, "load", "Load a word"],
  ["lwl", ["rt", "memory"], 0x88000000, "load", "Load the high bytes of an unaligned word"],
  ["lwr", ["rt", "memory"], 0x98000000, "load", "Load the low bytes of an unaligned word"],
  ["ll", ["rt", "memory"], 0xc0000000, "load", "Load a word to begin an atomic update"],
  ["sb", ["rt", "memory"], 0xa0000000, "store", "Store the low byte of rt"],
  ["sh", ["rt", "memory"], 0xa4000000, "store", "Store the low halfword of rt"],
  ["sw", ["rt", "memory"], 0xac000000, "store", "Store a word"],
  ["swl", ["rt", "memory"], 0xa8000000, "store", "Store the high bytes of an unaligned word"],
  ["swr", ["rt", "memory"], 0xb8000000, "store", "Store the low bytes of an unaligned word"],
  ["sc", ["rt", "memory"], 0xe0000000, "store", "Store a word to end an atomic update; rt = 1 for success"],
  ["beq", ["rs", "rt", "branch"], 0x10000000, "branch", "Branch if rs = rt", "branch"],
  ["bne", ["rs", "rt", "branch"], 0x14000000, "branch", "Branch if rs differs from rt", "branch"],
  ["blez", ["rs", "branch"], 0x18000000, "branch", "Branch if rs <= 0", "branch"],
  ["bgtz", ["rs", "branch"], 0x1c000000, "branch", "Branch if rs > 0", "branch"],
  ["bltz", ["rs", "branch"], 0x04000000, "branch", "Branch if rs < 0", "branch"],
  ["bgez", ["rs", "branch"], 0x04010000, "branch", "Branch if rs >= 0", "branch"],
  ["bltzal", ["rs", "branch"], 0x04100000, "call", "Call if rs < 0, with the return address in $ra", "call"],
  ["bgezal", ["rs", "branch"], 0x04110000, "call", "Call if rs >= 0, with the return address in $ra", "call"],
  ["j", ["target"], 0x08000000, "branch", "Jump", "jump"],
  ["jr", ["rs"], 0x00000008, "branch", "Jump to the address in rs", "jump"],
  ["jal", ["target"], 0x0c000000, "call", "Call, with the return address in $ra", "call"],
  ["jalr", ["rs"], 0x0000f809, "call", "Call the address in rs, with the return address in $ra", "call"],
  ["jalr", ["rd", "rs"], 0x00000009, "call", "Call the address in rs, with the return address in rd", "call"],
  ["syscall", [], 0x0000000c, "system", "Ask the system for the service whose number is in $v0"],
  ["break", [], 0x0000000d, "system", "Raise a breakpoint exception"],
  ["break", ["code"], 0x0000000d, "system", "Raise a breakpoint exception that carries a code"],
  ["teq", ["rs", "rt"], 0x00000034, "system", "Trap if rs = rt"],
  ["teqi", ["rs", "signed"], 0x040c0000, "system", "Trap if rs = imm"],
  ["tne", ["rs", "rt"], 0x00000036, "system", "Trap if rs differs from rt"],
  ["tnei", ["rs", "signed"], 0x040e0000, "system", "Trap if rs differs from imm"],
  ["tge", ["rs", "rt"], 0x00000030, "system", "Trap if rs >= rt, signed"],
  ["tgei", ["rs", "signed"], 0x04080000, "system", "Trap if rs >= imm, signed"],
  ["tgeu", ["rs", "rt"], 0x00000031, "system", "Trap if rs >= rt, unsigned"],
  ["tgeiu", ["rs", "signed"], 0x04090000, "system", "Trap if rs >= imm, unsigned"],
  ["tlt", ["rs", "rt"], 0x00000032, "system", "Trap if rs < rt, signed"],
  ["tlti", ["rs", "signed"], 0x040a0000, "system", "Trap if rs < imm, signed"],
  ["tltu", ["rs", "rt"], 0x00000033, "system", "Trap if rs < rt, unsigned"],
  ["tltiu", ["rs", "signed"], 0x040b0000, "system", "Trap if rs < imm, unsigned"],
  ["mfc0", ["rt", "cp0"], 0x40000000, "system", "rt = a register of coprocessor 0"],
  ["mtc0", ["rt", "cp0"], 0x40800000, "system", "A register of coprocessor 0 = rt"],
  ["eret", [], 0x42000018, "system", "Leave the exception handler for the address in epc", "return"],
  ["mfc1", ["rt", "fs"], 0x44000000, "move", "rt = the bits of fs, unconverted"],
  ["mtc1", ["rt", "fs"], 0x44800000, "move", "fs = the bits of rt, unconverted"],
  ["lwc1", ["ft", "memory"], 0xc4000000, "load", "Load a float"],
  ["ldc1", ["ft", "memory"], 0xd4000000, "load", "Load a double from a multiple of 8"],
  ["swc1", ["ft", "memory"], 0xe4000000, "store", "Store a float"],
  ["sdc1", ["ft", "memory"], 0xf4000000, "store", "Store a double at a multiple of 8"],
  ["bc1f", ["branch"], 0x45000000, "branch", "Branch if FPU flag 0 is clear", "branch"],
  ["bc1f", ["flag", "branch"], 0x45000000, "branch", "Branch if the given FPU flag is clear", "branch"],
  ["bc1t", ["branch"], 0x45010000, "branch", "Branch if FPU flag 0 is set", "branch"],
  ["bc1t", ["flag", "branch"], 0x45010000, "branch", "Branch if the given FPU flag is set", "branch"],
  ["add.s", ["fd", "fs", "ft"], 0x46000000, "arithmetic", "fd = fs + ft, as floats"],
  ["sub.s", ["fd", "fs", "ft"], 0x46000001, "arithmetic", "fd = fs - ft, as floats"],
  ["mul.s", ["fd", "fs", "ft"], 0x46000002, "arithmetic", "fd = fs * ft, as floats"],
  ["div.s", ["fd", "fs", "ft"], 0x46000003, "arithmetic", "fd = fs / ft, as floats"],
  ["sqrt.s", ["fd", "fs"], 0x46000004, "arithmetic", "fd = the square root of the float fs"],
  ["abs.s", ["fd", "fs"], 0x46000005, "arithmetic", "fd = the float fs without its sign"],
  ["neg.s", ["fd", "fs"], 0x46000007, "arithmetic", "fd = the float fs with its sign flipped"],
  ["mov.s", ["fd", "fs"], 0x46000006, "move", "fd = the float fs"],
  ["round.w.s", ["fd", "fs"], 0x4600000c, "arithmetic", "fd = the float fs rounded to the nearest integer, ties to even"],
  ["trunc.w.s", ["fd", "fs"], 0x4600000d, "arithmetic", "fd = the float fs rounded towards zero to an integer"],
  ["ceil.w.s", ["fd", "fs"], 0x4600000e, "arithmetic", "fd = the float fs rounded up to an integer"],
  ["floor.w.s", ["fd", "fs"], 0x4600000f, "arithmetic", "fd = the float fs rounded down to an integer"],
  ["movf.s", ["fd", "fs"], 0x46000011, "move", "fd = the float fs if FPU flag 0 is clear"],
  ["movf.s", ["fd", "fs", "flag"], 0x46000011, "move", "fd = the float fs if the given FPU flag is clear"],
  ["movt.s", ["fd", "fs"], 0x46010011, "move", "fd = the float fs if FPU flag 0 is set"],
  ["movt.s", ["fd", "fs", "flag"], 0x46010011, "move", "fd = the float fs if the given FPU flag is set"],
  ["movz.s", ["fd", "fs", "rt"], 0x46000012, "move", "fd = the float fs if rt is zero"],
  ["movn.s", ["fd", "fs", "rt"], 0x46000013, "move", "fd = the float fs if rt is not zero"],
  ["c.eq.s", ["fs", "ft"], 0x46000032, "arithmetic", "Set FPU flag 0 to whether fs = ft, as floats"],
  ["c.eq.s", ["resultFlag", "fs", "ft"], 0x46000032, "arithmetic", "Set the given FPU flag to whether fs = ft, as floats"],
  ["c.lt.s", ["fs", "ft"], 0x4600003c, "arithmetic", "Set FPU flag 0 to whether fs < ft, as floats"],
  ["c.lt.s", ["resultFlag", "fs", "ft"], 0x4600003c, "arithmetic", "Set the given FPU flag to whether fs < ft, as floats"],
  ["c.le.s", ["fs", "ft"], 0x4600003e, "arithmetic", "Set FPU flag 0 to whether fs <= ft, as floats"],
  ["c.le.s", ["resultFlag", "fs", "ft"], 0x4600003e, "arithmetic", "Set the given FPU flag to whether fs <= ft, as floats"],
  ["add.d", ["fd", "fs", "ft"], 0x46200000, "arithmetic", "fd = fs + ft, as doubles"],
  ["sub.d", ["fd", "fs", "ft"], 0x46200001, "arithmetic", "fd = fs - ft, as doubles"],
  ["mul.d", ["fd", "fs", "ft"], 0x46200002, "arithmetic", "fd = fs * ft, as doubles"],
  ["div.d", ["fd", "fs", "ft"], 0x46200003, "arithmetic", "fd = fs / ft, as doubles"],
  ["sqrt.d", ["fd", "fs"], 0x46200004, "arithmetic", "fd = the square root of the double fs"],
  ["abs.d", ["fd", "fs"], 0x46200005, "arithmetic", "fd = the double fs without its sign"],
  ["neg.d", ["fd", "fs"], 0x46200007, "arithmetic", "fd = the double fs with its sign flipped"],
  ["mov.d", ["fd", "fs"], 0x46200006, "move", "fd = the double fs"],
  ["round.w.d", ["fd", "fs"], 0x4620000c, "arithmetic", "fd = the double fs rounded to the nearest integer, ties to even"],
  ["trunc.w.d", ["fd", "fs"], 0x4620000d, "arithmetic", "fd = the double fs rounded towards zero to an integer"],
  ["ceil.w.d", ["fd", "fs"], 0x4620000e, "arithmetic", "fd = the double fs rounded up to an integer"],
  ["floor.w.d", ["fd", "fs"], 0x4620000f, "arithmetic", "fd = the double fs rounded down to an integer"],
  ["movf.d", ["fd", "fs"], 0x46200011, "move", "fd = the double fs if FPU flag 0 is clear"],
  ["movf.d", ["fd", "fs", "flag"], 0x46200011, "move", "fd = the double fs if the given FPU flag is clear"],
  ["movt.d", ["fd", "fs"], 0x46210011, "move", "fd = the double fs if FPU flag 0 is set"],
  ["movt.d", ["fd", "fs", "flag"], 0x46210011, "move", "fd = the double fs if the given FPU flag is set"],
  ["movz.d", ["fd", "fs", "rt"], 0x46200012, "move", "fd = the double fs if rt is zero"],
  ["movn.d", ["fd", "fs", "rt"], 0x46200013, "move", "fd = the double fs if rt is not zero"],
  ["c.eq.d", ["fs", "ft"], 0x46200032, "arithmetic", "Set FPU flag 0 to whether fs = ft, as doubles"],
  ["c.eq.d", ["resultFlag", "fs", "ft"], 0x46200032, "arithmetic", "Set the given FPU flag to whether fs = ft, as doubles"],
  ["c.lt.d", ["fs", "ft"], 0x4620003c, "arithmetic", "Set FPU flag 0 to whether fs < ft, as doubles"],
  ["c.lt.d", ["resultFlag", "fs", "ft"], 0x4620003c, "arithmetic", "Set the given FPU flag to whether fs < ft, as doubles"],
  ["c.le.d", ["fs", "ft"], 0x4620003e, "arithmetic", "Set FPU flag 0 to whether fs <= ft, as doubles"],
  ["c.le.d", ["resultFlag", "fs", "ft"], 0x4620003e, "arithmetic", "Set the given FPU flag to whether fs <= ft, as doubles"],
  ["cvt.s.d", ["fd", "fs"], 0x46200020, "arithmetic", "fd = the double fs as a float"],
  ["cvt.s.w", ["fd", "fs"], 0x46800020, "arithmetic", "fd = the integer fs as a float"],
  ["cvt.d.s", ["fd", "fs"], 0x46000021, "arithmetic", "fd = the float fs as a double"],
  ["cvt.d.w", ["fd", "fs"], 0x46800021, "arithmetic", "fd = the integer fs as a double"],
  ["cvt.w.s", ["fd", "fs"], 0x46000024, "arithmetic", "fd = the float fs as an integer"],
  ["cvt.w.d", ["fd", "fs"], 0x46200024, "arithmetic", "fd = the double fs as an integer"],
] as const satisfies readonly Row[];

export type Mnemonic = (typeof TABLE | typeof RELEASE_2)[number][0];

const PARTS: Partial<Record<Operand, readonly Field[]>> = { memory: ["signed", "rs"], indexed: ["rt", "rs"] };

export interface InstructionForm extends BasicForm<Mnemonic, Operand, Field> {
  inMars: boolean;
}

export const INSTRUCTIONS: readonly InstructionForm[] = [...TABLE, ...RELEASE_2].map((row: Row, index) => {
  const fields = row[1].flatMap((operand) => PARTS[operand] ?? [operand as Field]);
  return Object.assign(formOf<Mnemonic, Operand, Field>(row, fields, placeField), { inMars: index < TABLE.length });
});

const findByMask = finderOf(INSTRUCTIONS, (word) => word >>> 26);

/** As in MARS, a word with a stray bit in an unused field is no instruction. */
export function findInstruction(word: number): InstructionForm | undefined {
  const found = findByMask(word);
  const sizeField = found?.fields[3];
  if (sizeField !== "width" && sizeField !== "lastBit") return found;
  const { position, size } = bitFieldOf(sizeField, word);
  return size > 0 && position + size <= 32 ? found : undefined;
}

export function findInMars(word: number): InstructionForm | undefined {
  const form = findInstruction(word);
  return form?.inMars ? form : undefined;
}

/** The bits that `ext` or `ins` names. */
export function bitFieldOf(field: "width" | "lastBit", word: number): { position: number; size: number; mask: number } {
  const position = readField("shift", word);
  const size = readField(field, word) + 1 - (field === "lastBit" ? position : 0);
  return { position, size, mask: (-1 >>> (32 - size)) << position };
}

/** The field's bits, as an unsigned number. */
export function readField(field: Field, word: number): number {
  const { shift, bits } = FIELDS[field];
  return (word >>> shift) & ((1 << bits) - 1);
}

/** The low bits of `value`, moved to where the field lies. */
export function placeField(field: Field, value: number): number {
  const { shift, bits } = FIELDS[field];
  return (value & ((1 << bits) - 1)) << shift;
}
