/** Turns the common MIPS32 instructions into the fast loop's operations. */
import { type Decoded, type Decoder, Op, OWN, RARE } from "../../mars/cpu/decoded.ts";
import { destination, F0, HI, LO, SINK } from "../../mars/cpu/slots.ts";
import { signed } from "../../support/numerals.ts";
import { type Field, findInMars, findInstruction, type InstructionForm, readField } from "../isa/instructions.ts";
import { Register } from "../isa/registers.ts";
import { cp0Slot, THREAD } from "./register-file.ts";
import { THREAD_POINTER } from "./release2.ts";
import { TRANSLATIONS } from "./translations.ts";

export const MIPS_DECODER: Decoder<InstructionForm> = {
  find: findInstruction,
  decode,
  translate: (form, word, writer) => TRANSLATIONS[form.name](writer, word),
};

export const MARS_DECODER: Decoder<InstructionForm> = { ...MIPS_DECODER, find: findInMars };

export function decode({ name, fields }: InstructionForm, word: number, address: number, origin: number): Decoded {
  const field = (which: Field): number => readField(which, word);
  const [rs, rt, rd] = [field("rs"), field("rt"), field("rd")];
  const immediate = fields.includes("unsigned") ? field("unsigned") : signed(word, 16);
  const branch = (address + 4 + immediate * 4 - origin) | 0;
  const jump = ((((address + 4) & 0xf0000000) | (field("target") << 2)) - origin) | 0;
  const move = (to: number, from: number): Decoded => [Op.ori, destination(to), from, 0];

  // biome-ignore format: one family to a line
  switch (name) {
    case "add": case "addu": case "sub": case "subu": case "slt": case "sltu":
    case "and": case "or": case "xor": case "nor": case "mul": case "div":
      return [Op[name], destination(rd), rs, rt];
    case "addi": case "addiu": case "slti": case "sltiu": case "andi": case "ori": case "xori":
    case "lw": case "lh": case "lhu": case "lb": case "lbu":
      return [Op[name], destination(rt), rs, immediate];
    case "sw": case "sh": case "sb":
      return [Op[name], rt, rs, immediate];
    case "sll": case "srl": case "sra":
      return [Op[name], destination(rd), rt, field("shift")];
    case "sllv": case "srlv": case "srav":
      return [Op[name], destination(rd), rt, rs];
    case "beq": case "bne": return [Op[name], rs, rt, branch];
    case "bltz": return [Op.blt, rs, Register.zero, branch];
    case "bgez": return [Op.bge, rs, Register.zero, branch];
    case "bgtz": return [Op.blt, Register.zero, rs, branch];
    case "blez": return [Op.bge, Register.zero, rs, branch];
    case "bltzal": case "bgezal":
      return [Op[name], rs, Register.ra, branch];
    case "bc1f": case "bc1t":
      return [Op[name], 1 << field("flag"), 0, branch];
    case "j": return [Op.j, 0, 0, jump];
    case "jal": return [Op.bgezal, Register.zero, Register.ra, jump];
    case "jr": return [Op.jr, rs, 0, 0];
    case "jalr": return [Op.jalr, rs, destination(rd), 0];
    case "lui": return [Op.ori, destination(rt), Register.zero, immediate << 16];
    case "mult": return [Op.mul, SINK, rs, rt];
    case "ll": return [Op.lw, destination(rt), rs, immediate];
    case "lwc1": return [Op.lw, F0 + rt, rs, immediate];
    case "swc1": return [Op.sw, F0 + rt, rs, immediate];
    case "nop": case "sync": case "pref": case "prefx": return move(0, 0);
    case "mfhi": return move(rd, HI);
    case "mflo": return move(rd, LO);
    case "mthi": return move(HI, rs);
    case "mtlo": return move(LO, rs);
    case "mfc0": return move(rt, cp0Slot(field("cp0")));
    case "mfc1": return move(rt, F0 + field("fs"));
    case "mtc1": return move(F0 + field("fs"), rt);
    case "mfhc1": return move(rt, F0 + (field("fs") | 1));
    case "mthc1": return move(F0 + (field("fs") | 1), rt);
    case "rdhwr": return rd === THREAD_POINTER ? move(rt, THREAD) : RARE;
    case "mov.s": return move(F0 + field("fd"), F0 + field("fs"));
    default: return name in TRANSLATIONS ? OWN : RARE;
  }
}
