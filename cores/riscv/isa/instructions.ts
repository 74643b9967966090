import { type BasicForm, finderOf, formOf, type RowOf } from "../../mars/instruction-table.ts";
import { type Field, placeField } from "./fields.ts";

/** The operands that are written `offset(base)`, or `(base)` alone, and the fields that each is made of. */
export const MEMORY_OPERANDS = {
  memory: ["immediate", "rs1"],
  storeMemory: ["storeOffset", "rs1"],
  atomicMemory: ["rs1"],
} as const;

export type Operand = Field | keyof typeof MEMORY_OPERANDS;

type Row = RowOf<Operand>;

/** RV32I with Zicsr and RARS's `uret`, and then the extensions M, A, F and D. C only abbreviates these. */
// biome-ignore format: one form to a line
const TABLE = [
  ["add", ["rd", "rs1", "rs2"], 0x00000033, "arithmetic", "rd = rs1 + rs2; ignores overflow"],
  ["addi", ["rd", "rs1", "immediate"], 0x00000013, "arithmetic", "rd = rs1 + imm; ignores overflow"],
  ["sub", ["rd", "rs1", "rs2"], 0x40000033, "arithmetic", "rd = rs1 - rs2; ignores overflow"],
  ["slt", ["rd", "rs1", "rs2"], 0x00002033, "arithmetic", "rd = 1 if rs1 < rs2 as signed numbers, else 0"],
  ["slti", ["rd", "rs1", "immediate"], 0x00002013, "arithmetic", "rd = 1 if rs1 < imm as signed numbers, else 0"],
  ["sltu", ["rd", "rs1", "rs2"], 0x00003033, "arithmetic", "rd = 1 if rs1 < rs2 as unsigned numbers, else 0"],
  ["sltiu", ["rd", "rs1", "immediate"], 0x00003013, "arithmetic", "rd = 1 if rs1 < the sign-extended imm as unsigned numbers, else 0"],
  ["and", ["rd", "rs1", "rs2"], 0x00007033, "logic", "rd = rs1 AND rs2, bit by bit"],
  ["andi", ["rd", "rs1", "immediate"], 0x00007013, "logic", "rd = rs1 AND the sign-extended imm"],
  ["or", ["rd", "rs1", "rs2"], 0x00006033, "logic", "rd = rs1 OR rs2, bit by bit"],
  ["ori", ["rd", "rs1", "immediate"], 0x00006013, "logic", "rd = rs1 OR the sign-extended imm"],
  ["xor", ["rd", "rs1", "rs2"], 0x00004033, "logic", "rd = rs1 XOR rs2, bit by bit"],
  ["xori", ["rd", "rs1", "immediate"], 0x00004013, "logic", "rd = rs1 XOR the sign-extended imm"],
  ["sll", ["rd", "rs1", "rs2"], 0x00001033, "logic", "rd = rs1 shifted left by the low 5 bits of rs2, filling with zeros"],
  ["slli", ["rd", "rs1", "shift"], 0x00001013, "logic", "rd = rs1 shifted left, filling with zeros"],
  ["srl", ["rd", "rs1", "rs2"], 0x00005033, "logic", "rd = rs1 shifted right by the low 5 bits of rs2, filling with zeros"],
  ["srli", ["rd", "rs1", "shift"], 0x00005013, "logic", "rd = rs1 shifted right, filling with zeros"],
  ["sra", ["rd", "rs1", "rs2"], 0x40005033, "logic", "rd = rs1 shifted right by the low 5 bits of rs2, filling with its sign"],
  ["srai", ["rd", "rs1", "shift"], 0x40005013, "logic", "rd = rs1 shifted right, filling with its sign"],
  ["lui", ["rd", "upper"], 0x00000037, "move", "rd = imm in the upper 20 bits, zeros in the lower 12"],
  ["auipc", ["rd", "upper"], 0x00000017, "move", "rd = the address of this instruction + imm in the upper 20 bits"],
  ["lb", ["rd", "memory"], 0x00000003, "load", "Load a byte and extend its sign"],
  ["lbu", ["rd", "memory"], 0x00004003, "load", "Load a byte and fill with zeros"],
  ["lh", ["rd", "memory"], 0x00001003, "load", "Load a halfword and extend its sign"],
  ["lhu", ["rd", "memory"], 0x00005003, "load", "Load a halfword and fill with zeros"],
  ["lw", ["rd", "memory"], 0x00002003, "load", "Load a word"],
  ["sb", ["rs2", "storeMemory"], 0x00000023, "store", "Store the low byte of rs2"],
  ["sh", ["rs2", "storeMemory"], 0x00001023, "store", "Store the low halfword of rs2"],
  ["sw", ["rs2", "storeMemory"], 0x00002023, "store", "Store a word"],
  ["beq", ["rs1", "rs2", "branch"], 0x00000063, "branch", "Branch if rs1 = rs2", "branch"],
  ["bne", ["rs1", "rs2", "branch"], 0x00001063, "branch", "Branch if rs1 differs from rs2", "branch"],
  ["blt", ["rs1", "rs2", "branch"], 0x00004063, "branch", "Branch if rs1 < rs2, signed", "branch"],
  ["bge", ["rs1", "rs2", "branch"], 0x00005063, "branch", "Branch if rs1 >= rs2, signed", "branch"],
  ["bltu", ["rs1", "rs2", "branch"], 0x00006063, "branch", "Branch if rs1 < rs2, unsigned", "branch"],
  ["bgeu", ["rs1", "rs2", "branch"], 0x00007063, "branch", "Branch if rs1 >= rs2, unsigned", "branch"],
  ["jal", ["rd", "jump"], 0x0000006f, "call", "Jump, with the return address in rd", "call"],
  ["jalr", ["rd", "memory"], 0x00000067, "call", "Jump to rs1 + imm, with the return address in rd", "call"],
  ["ecall", [], 0x00000073, "system", "Ask the system for a service"],
  ["ebreak", [], 0x00100073, "system", "Mark a place for a debugger"],
  ["fence", ["before", "after"], 0x0000000f, "system", "Finish the memory accesses before this, ahead of those after it"],
  ["fence.tso", [], 0x8330000f, "system", "Keep memory accesses in order, except for a load after a store"],
  ["fence.i", [], 0x0000100f, "system", "Make stores to instructions take effect"],
  ["uret", [], 0x00200073, "system", "Leave the trap handler for the address in uepc", "return"],
  ["wfi", [], 0x10500073, "system", "Wait for an interrupt"],
  ["csrrw", ["rd", "csr", "rs1"], 0x00001073, "system", "rd = the CSR; then write rs1 to it"],
  ["csrrwi", ["rd", "csr", "csrImmediate"], 0x00005073, "system", "rd = the CSR; then write imm to it"],
  ["csrrs", ["rd", "csr", "rs1"], 0x00002073, "system", "rd = the CSR; then set the bits of it that are 1 in rs1"],
  ["csrrsi", ["rd", "csr", "csrImmediate"], 0x00006073, "system", "rd = the CSR; then set the bits of it that are 1 in imm"],
  ["csrrc", ["rd", "csr", "rs1"], 0x00003073, "system", "rd = the CSR; then clear the bits of it that are 1 in rs1"],
  ["csrrci", ["rd", "csr", "csrImmediate"], 0x00007073, "system", "rd = the CSR; then clear the bits of it that are 1 in imm"],

  ["mul", ["rd", "rs1", "rs2"], 0x02000033, "arithmetic", "rd = the low word of rs1 * rs2"],
  ["mulh", ["rd", "rs1", "rs2"], 0x02001033, "arithmetic", "rd = the high word of rs1 * rs2, signed"],
  ["mulhsu", ["rd", "rs1", "rs2"], 0x02002033, "arithmetic", "rd = the high word of the signed rs1 * the unsigned rs2"],
  ["mulhu", ["rd", "rs1", "rs2"], 0x02003033, "arithmetic", "rd = the high word of rs1 * rs2, unsigned"],
  ["div", ["rd", "rs1", "rs2"], 0x02004033, "arithmetic", "rd = rs1 / rs2, signed; -1 if rs2 is 0"],
  ["divu", ["rd", "rs1", "rs2"], 0x02005033, "arithmetic", "rd = rs1 / rs2, unsigned; all ones if rs2 is 0"],
  ["rem", ["rd", "rs1", "rs2"], 0x02006033, "arithmetic", "rd = the remainder of rs1 / rs2, signed; rs1 if rs2 is 0"],
  ["remu", ["rd", "rs1", "rs2"], 0x02007033, "arithmetic", "rd = the remainder of rs1 / rs2, unsigned; rs1 if rs2 is 0"],

  ["lr.w", ["rd", "atomicMemory"], 0x1000202f, "load", "Load a word and reserve it, to begin an atomic update"],
  ["sc.w", ["rd", "rs2", "atomicMemory"], 0x1800202f, "store", "Store a word if it is still reserved; rd = 0 for success, else 1"],
  ["amoswap.w", ["rd", "rs2", "atomicMemory"], 0x0800202f, "store", "In one step, load a word into rd and store rs2"],
  ["amoadd.w", ["rd", "rs2", "atomicMemory"], 0x0000202f, "store", "In one step, load a word into rd and store word + rs2"],
  ["amoand.w", ["rd", "rs2", "atomicMemory"], 0x6000202f, "store", "In one step, load a word into rd and store word AND rs2"],
  ["amoor.w", ["rd", "rs2", "atomicMemory"], 0x4000202f, "store", "In one step, load a word into rd and store word OR rs2"],
  ["amoxor.w", ["rd", "rs2", "atomicMemory"], 0x2000202f, "store", "In one step, load a word into rd and store word XOR rs2"],
  ["amomin.w", ["rd", "rs2", "atomicMemory"], 0x8000202f, "store", "In one step, load a word into rd and store the smaller of it and rs2, signed"],
  ["amomax.w", ["rd", "rs2", "atomicMemory"], 0xa000202f, "store", "In one step, load a word into rd and store the larger of it and rs2, signed"],
  ["amominu.w", ["rd", "rs2", "atomicMemory"], 0xc000202f, "store", "In one step, load a word into rd and store the smaller of it and rs2, unsigned"],
  ["amomaxu.w", ["rd", "rs2", "atomicMemory"], 0xe000202f, "store", "In one step, load a word into rd and store the larger of it and rs2, unsigned"],

  ["flw", ["fd", "memory"], 0x00002007, "load", "Load a float"],
  ["fsw", ["fs2", "storeMemory"], 0x00002027, "store", "Store a float"],
  ["fadd.s", ["fd", "fs1", "fs2", "rounding"], 0x00000053, "arithmetic", "fd = fs1 + fs2, as floats"],
  ["fsub.s", ["fd", "fs1", "fs2", "rounding"], 0x08000053, "arithmetic", "fd = fs1 - fs2, as floats"],
  ["fmul.s", ["fd", "fs1", "fs2", "rounding"], 0x10000053, "arithmetic", "fd = fs1 * fs2, as floats"],
  ["fdiv.s", ["fd", "fs1", "fs2", "rounding"], 0x18000053, "arithmetic", "fd = fs1 / fs2, as floats"],
  ["fsqrt.s", ["fd", "fs1", "rounding"], 0x58000053, "arithmetic", "fd = the square root of the float fs1"],
  ["fmadd.s", ["fd", "fs1", "fs2", "fs3", "rounding"], 0x00000043, "arithmetic", "fd = fs1 * fs2 + fs3, as floats, rounded once"],
  ["fmsub.s", ["fd", "fs1", "fs2", "fs3", "rounding"], 0x00000047, "arithmetic", "fd = fs1 * fs2 - fs3, as floats, rounded once"],
  ["fnmsub.s", ["fd", "fs1", "fs2", "fs3", "rounding"], 0x0000004b, "arithmetic", "fd = -(fs1 * fs2) + fs3, as floats, rounded once"],
  ["fnmadd.s", ["fd", "fs1", "fs2", "fs3", "rounding"], 0x0000004f, "arithmetic", "fd = -(fs1 * fs2) - fs3, as floats, rounded once"],
  ["fmin.s", ["fd", "fs1", "fs2"], 0x28000053, "arithmetic", "fd = the smaller of the floats fs1 and fs2"],
  ["fmax.s", ["fd", "fs1", "fs2"], 0x28001053, "arithmetic", "fd = the larger of the floats fs1 and fs2"],
  ["fsgnj.s", ["fd", "fs1", "fs2"], 0x20000053, "move", "fd = the float fs1 with the sign of fs2"],
  ["fsgnjn.s", ["fd", "fs1", "fs2"], 0x20001053, "move", "fd = the float fs1 with the opposite sign to fs2"],
  ["fsgnjx.s", ["fd", "fs1", "fs2"], 0x20002053, "move", "fd = the float fs1 with its sign flipped if fs2 is negative"],
  ["feq.s", ["rd", "fs1", "fs2"], 0xa0002053, "arithmetic", "rd = 1 if fs1 = fs2 as floats, else 0"],
  ["flt.s", ["rd", "fs1", "fs2"], 0xa0001053, "arithmetic", "rd = 1 if fs1 < fs2 as floats, else 0"],
  ["fle.s", ["rd", "fs1", "fs2"], 0xa0000053, "arithmetic", "rd = 1 if fs1 <= fs2 as floats, else 0"],
  ["fclass.s", ["rd", "fs1"], 0xe0001053, "arithmetic", "rd = one bit that tells what kind of float fs1 is"],
  ["fcvt.w.s", ["rd", "fs1", "rounding"], 0xc0000053, "arithmetic", "rd = the float fs1 rounded to a signed integer"],
  ["fcvt.s.w", ["fd", "rs1", "rounding"], 0xd0000053, "arithmetic", "fd = the signed integer rs1 as a float"],
  ["fcvt.wu.s", ["rd", "fs1", "rounding"], 0xc0100053, "arithmetic", "rd = the float fs1 rounded to an unsigned integer"],
  ["fcvt.s.wu", ["fd", "rs1", "rounding"], 0xd0100053, "arithmetic", "fd = the unsigned integer rs1 as a float"],
  ["fmv.x.w", ["rd", "fs1"], 0xe0000053, "move", "rd = the low 32 bits of fs1, unconverted"],
  ["fmv.w.x", ["fd", "rs1"], 0xf0000053, "move", "fd = the bits of rs1, unconverted"],

  ["fld", ["fd", "memory"], 0x00003007, "load", "Load a double"],
  ["fsd", ["fs2", "storeMemory"], 0x00003027, "store", "Store a double"],
  ["fadd.d", ["fd", "fs1", "fs2", "rounding"], 0x02000053, "arithmetic", "fd = fs1 + fs2, as doubles"],
  ["fsub.d", ["fd", "fs1", "fs2", "rounding"], 0x0a000053, "arithmetic", "fd = fs1 - fs2, as doubles"],
  ["fmul.d", ["fd", "fs1", "fs2", "rounding"], 0x12000053, "arithmetic", "fd = fs1 * fs2, as doubles"],
  ["fdiv.d", ["fd", "fs1", "fs2", "rounding"], 0x1a000053, "arithmetic", "fd = fs1 / fs2, as doubles"],
  ["fsqrt.d", ["fd", "fs1", "rounding"], 0x5a000053, "arithmetic", "fd = the square root of the double fs1"],
  ["fmadd.d", ["fd", "fs1", "fs2", "fs3", "rounding"], 0x02000043, "arithmetic", "fd = fs1 * fs2 + fs3, as doubles, rounded once"],
  ["fmsub.d", ["fd", "fs1", "fs2", "fs3", "rounding"], 0x02000047, "arithmetic", "fd = fs1 * fs2 - fs3, as doubles, rounded once"],
  ["fnmsub.d", ["fd", "fs1", "fs2", "fs3", "rounding"], 0x0200004b, "arithmetic", "fd = -(fs1 * fs2) + fs3, as doubles, rounded once"],
  ["fnmadd.d", ["fd", "fs1", "fs2", "fs3", "rounding"], 0x0200004f, "arithmetic", "fd = -(fs1 * fs2) - fs3, as doubles, rounded once"],
  ["fmin.d", ["fd", "fs1", "fs2"], 0x2a000053, "arithmetic", "fd = the smaller of the doubles fs1 and fs2"],
  ["fmax.d", ["fd", "fs1", "fs2"], 0x2a001053, "arithmetic", "fd = the larger of the doubles fs1 and fs2"],
  ["fsgnj.d", ["fd", "fs1", "fs2"], 0x22000053, "move", "fd = the double fs1 with the sign of fs2"],
  ["fsgnjn.d", ["fd", "fs1", "fs2"], 0x22001053, "move", "fd = the double fs1 with the opposite sign to fs2"],
  ["fsgnjx.d", ["fd", "fs1", "fs2"], 0x22002053, "move", "fd = the double fs1 with its sign flipped if fs2 is negative"],
  ["feq.d", ["rd", "fs1", "fs2"], 0xa2002053, "arithmetic", "rd = 1 if fs1 = fs2 as doubles, else 0"],
  ["flt.d", ["rd", "fs1", "fs2"], 0xa2001053, "arithmetic", "rd = 1 if fs1 < fs2 as doubles, else 0"],
  ["fle.d", ["rd", "fs1", "fs2"], 0xa2000053, "arithmetic", "rd = 1 if fs1 <= fs2 as doubles, else 0"],
  ["fclass.d", ["rd", "fs1"], 0xe2001053, "arithmetic", "rd = one bit that tells what kind of double fs1 is"],
  ["fcvt.w.d", ["rd", "fs1", "rounding"], 0xc2000053, "arithmetic", "rd = the double fs1 rounded to a signed integer"],
  ["fcvt.d.w", ["fd", "rs1", "rounding"], 0xd2000053, "arithmetic", "fd = the signed integer rs1 as a double"],
  ["fcvt.wu.d", ["rd", "fs1", "rounding"], 0xc2100053, "arithmetic", "rd = the double fs1 rounded to an unsigned integer"],
  ["fcvt.d.wu", ["fd", "rs1", "rounding"], 0xd2100053, "arithmetic", "fd = the unsigned integer rs1 as a double"],
  ["fcvt.s.d", ["fd", "fs1", "rounding"], 0x40100053, "arithmetic", "fd = the double fs1 rounded to a float"],
  ["fcvt.d.s", ["fd", "fs1", "rounding"], 0x42000053, "arithmetic", "fd = the float fs1 as a double"],
] as const satisfies readonly Row[];

export type Mnemonic = (typeof TABLE)[number][0];

/** The source may leave out the operand `rounding`. An atomic instruction has the field `ordering` last. */
export type InstructionForm = BasicForm<Mnemonic, Operand, Field>;

export function isMemoryOperand(operand: Operand): operand is keyof typeof MEMORY_OPERANDS {
  return operand in MEMORY_OPERANDS;
}

export const INSTRUCTIONS: readonly InstructionForm[] = TABLE.map((row: Row) => {
  const [, operands] = row;
  const fields = operands.flatMap((each): readonly Field[] => (isMemoryOperand(each) ? MEMORY_OPERANDS[each] : [each]));
  if (operands.includes("atomicMemory")) fields.push("ordering");
  return formOf<Mnemonic, Operand, Field>(row, fields, placeField);
});

export const FORMS = Object.fromEntries(INSTRUCTIONS.map((form) => [form.name, form])) as Readonly<
  Record<Mnemonic, InstructionForm>
>;

const OPCODE = 0x7f;
export const findInstruction = finderOf(INSTRUCTIONS, (word) => word & OPCODE);

/** `values` go with the form's `fields`, in order. Those left out are 0, and each is cut to fit. */
export function encode({ encoding, fields }: InstructionForm, values: readonly number[]): number {
  return fields.reduce((word, field, index) => word | placeField(field, values[index] ?? 0), encoding);
}
