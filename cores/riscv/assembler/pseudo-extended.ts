// The forms that RARS lacks or expands in another way. They are tried before RARS's.
import type { Dialect } from "../dialects.ts";
import type { Mnemonic } from "../isa/instructions.ts";
import { Csr, Register } from "../isa/registers.ts";
import { type Code, type Form, high, low, pseudo } from "./code.ts";
import { alias, BASE, farJump, loadAddress, loadWord } from "./pseudo-rars.ts";

const { zero, ra } = Register;
const ALL_ACCESSES = 0xf;

export function extendedForms(dialect: Dialect): Form[] {
  return [
    ...commonForms(dialect === "gnu" || dialect === "ripes" ? loadShortest : loadWord),
    ...(dialect === "venus" ? venusForms() : []),
    ...(dialect === "gnu" ? gnuForms() : []),
  ];
}

function loadShortest(code: Code, values: readonly number[]): void {
  const [rd, value] = values;
  if (low(value) === 0 && !code.settings.late) code.op("lui", rd, high(value));
  else loadWord(code, values);
}

function commonForms(load: Form["expand"]): Form[] {
  return [
    alias("mv", ["r", "r"], "addi", (rd, rs) => [rd, rs, 0]),
    ...["li", "la", "lla"].flatMap((name) => [
      alias(name, ["r", "s12"], "addi", (rd, value) => [rd, zero, value]),
      pseudo(name, ["r", "i32"], load),
    ]),
    pseudo("lla", ["r", "label"], loadAddress),
    pseudo("call", ["label"], (code, [target]) => farJump(code, ra, ra, target)),
    pseudo("call", ["r", "label"], (code, [link, target]) => farJump(code, link, Register.t1, target)),
    pseudo("jump", ["label", "r"], (code, [target, through]) => farJump(code, zero, through, target)),
    alias("jalr", ["r", "r"], "jalr", (rd, rs) => [rd, 0, rs]),
    alias("jalr", ["r", ...BASE], "jalr", (rd, rs) => [rd, 0, rs]),
    ...Object.entries({ jr: zero, jalr: ra }).flatMap(([name, link]) => [
      alias(name, BASE, "jalr", (rs) => [link, 0, rs]),
      alias(name, ["s12", ...BASE], "jalr", (offset, rs) => [link, offset, rs]),
    ]),
    alias("fence", [], "fence", () => [ALL_ACCESSES, ALL_ACCESSES]),
    alias("unimp", [], "csrrw", () => [zero, Csr.cycle, zero]),
    ...(["w", "s", "c"] as const).flatMap((action) => [
      alias(`csr${action}`, ["csr", "r"], `csrr${action}`, (csr, rs) => [zero, csr, rs]),
      alias(`csr${action}`, ["csr", "u5"], `csrr${action}i`, (csr, value) => [zero, csr, value]),
      alias(`csrr${action}`, ["r", "csr", "u5"], `csrr${action}i`, (...operands) => operands),
    ]),
    ...Object.entries({ fsrmi: Csr.frm, fsflagsi: Csr.fflags }).flatMap(([name, csr]) => [
      alias(name, ["u5"], "csrrwi", (value) => [zero, csr, value]),
      alias(name, ["r", "u5"], "csrrwi", (rd, value) => [rd, csr, value]),
    ]),
  ];
}

/** Comparisons that take two instructions. */
function venusForms(): Form[] {
  const compare = (name: string, first: Mnemonic, swap: boolean, finish: (code: Code, rd: number) => void): Form =>
    pseudo(name, ["r", "r", "r"], (code, [rd, left, right]) => {
      code.op(first, rd, swap ? right : left, swap ? left : right);
      finish(code, rd);
    });
  const invert = (code: Code, rd: number): void => code.op("xori", rd, rd, 1);
  return [
    compare("seq", "sub", false, (code, rd) => code.op("sltiu", rd, rd, 1)),
    compare("sne", "sub", false, (code, rd) => code.op("sltu", rd, zero, rd)),
    compare("sge", "slt", false, invert),
    compare("sgeu", "sltu", false, invert),
    compare("sle", "slt", true, invert),
    compare("sleu", "sltu", true, invert),
  ];
}

function gnuForms(): Form[] {
  const immediates = { add: "addi", and: "andi", or: "ori", xor: "xori", slt: "slti", sltu: "sltiu" } as const;
  const same = (...operands: number[]): number[] => operands;
  return [
    ...Object.entries(immediates).map(([name, basic]) => alias(name, ["r", "r", "s12"], basic, same)),
    ...(["sll", "srl", "sra"] as const).map((name) => alias(name, ["r", "r", "u5"], `${name}i`, same)),
    alias("move", ["r", "r"], "addi", (rd, rs) => [rd, rs, 0]),
    alias("scall", [], "ecall", same),
    alias("sbreak", [], "ebreak", same),
    // These are exact, so GNU as leaves their rounding field zero.
    alias("fcvt.d.s", ["f", "f"], "fcvt.d.s", same),
    alias("fcvt.d.w", ["f", "r"], "fcvt.d.w", same),
    alias("fcvt.d.wu", ["f", "r"], "fcvt.d.wu", same),
  ];
}
