/** Turns the common RISC-V instructions into the fast loop's operations. */
import { type Decoded, type Decoder, Op, OWN, RARE } from "../../mars/cpu/decoded.ts";
import { SINK } from "../../mars/cpu/slots.ts";
import { expand, isShort } from "../isa/compressed.ts";
import { readField } from "../isa/fields.ts";
import { findInstruction, type InstructionForm, type Mnemonic } from "../isa/instructions.ts";
import { Register } from "../isa/registers.ts";
import { rd, result, rs1, rs2 } from "./operation.ts";
import { floatSlot } from "./register-file.ts";
import { TRANSLATIONS } from "./translations.ts";

const DECODER: Decoder<InstructionForm> = {
  find: findInstruction,
  decode,
  translate: (form, word, writer) => TRANSLATIONS[form.name](writer, word),
  targetMask: ~1,
};
const COMPRESSED_DECODER = { ...DECODER, expand: (half: number) => (isShort(half) ? expand(half) : undefined) };

/** Without `compressed`, as in RARS, every instruction is 4 bytes long and lies at a multiple of 4. */
export function riscvDecoder(compressed: boolean): Decoder<InstructionForm> {
  return compressed ? COMPRESSED_DECODER : DECODER;
}

/** Those whose operands go into the operation just as they are. */
// biome-ignore format: one family to a line
const OPS: Partial<Record<Mnemonic, number>> = {
  add: Op.addu, sub: Op.subu, slt: Op.slt, sltu: Op.sltu, and: Op.and, or: Op.or, xor: Op.xor,
  addi: Op.addiu, slti: Op.slti, sltiu: Op.sltiu, andi: Op.andi, ori: Op.ori, xori: Op.xori,
  sll: Op.sllv, srl: Op.srlv, sra: Op.srav, slli: Op.sll, srli: Op.srl, srai: Op.sra,
  mul: Op.product, mulh: Op.productHigh, mulhu: Op.productHighUnsigned,
  div: Op.quotient, divu: Op.quotientUnsigned, rem: Op.remainder, remu: Op.remainderUnsigned,
  lw: Op.lw, lh: Op.lh, lhu: Op.lhu, lb: Op.lb, lbu: Op.lbu,
};

function decode({ name, fields }: InstructionForm, word: number, address: number, origin: number): Decoded {
  const op = OPS[name];
  if (op) return [op, result(word), rs1(word), readField(fields[1] === "rs1" ? fields[2] : fields[1], word)];
  const target = (field: "branch" | "jump"): number => (address + readField(field, word) - origin) | 0;
  const links = rd(word) !== Register.zero;

  // biome-ignore format: one family to a line
  switch (name) {
    case "sw": case "sh": case "sb":
      return [Op[name], rs2(word), rs1(word), readField("storeOffset", word)];
    case "beq": case "bne": case "blt": case "bge": case "bltu": case "bgeu":
      return [Op[name], rs1(word), rs2(word), target("branch")];
    case "jal": return [links ? Op.bgezal : Op.j, Register.zero, rd(word), target("jump")];
    case "jalr": return [links ? Op.jalr : Op.jr, rs1(word), rd(word), readField("immediate", word)];
    case "lui": return [Op.ori, result(word), Register.zero, readField("upper", word) << 12];
    case "auipc": return [Op.ori, result(word), Register.zero, (address + (readField("upper", word) << 12)) | 0];
    case "fsw": return [Op.sw, floatSlot(rs2(word)), rs1(word), readField("storeOffset", word)];
    case "fmv.x.w": return [Op.ori, result(word), floatSlot(rs1(word)), 0];
    // With one processor and no caches, there is nothing to wait for.
    case "fence": case "fence.tso": case "fence.i": return [Op.ori, SINK, Register.zero, 0];
    default: return name in TRANSLATIONS ? OWN : RARE;
  }
}
