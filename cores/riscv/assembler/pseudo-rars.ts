// The pseudo-instructions of RARS 1.6, each with RARS's own expansion.
import type { Slot } from "../../mars/assembler/forms.ts";
import { ROUNDING_MODES } from "../isa/fields.ts";
import { INSTRUCTIONS, type Mnemonic } from "../isa/instructions.ts";
import { Csr, Register } from "../isa/registers.ts";
import { type Code, type Form, high, low, pseudo } from "./code.ts";

const { zero, ra, t1 } = Register;
const DYNAMIC = ROUNDING_MODES.indexOf("dyn");
export const BASE: readonly Slot[] = ["(", "r", ")"];

/** A pseudo-instruction that is one basic instruction. `operands` arranges what was written. */
export function alias(
  name: string,
  slots: readonly Slot[],
  basic: Mnemonic,
  operands: (...written: number[]) => number[],
): Form {
  return pseudo(name, slots, (code, values) => code.op(basic, ...operands(...values)));
}

export function loadWord(code: Code, [rd, value]: readonly number[]): void {
  code.op("lui", rd, high(value));
  code.op("addi", rd, rd, low(value));
}

export function loadAddress(code: Code, [rd, target]: readonly number[]): void {
  code.op("addi", rd, rd, code.towards(rd, target));
}

export function farJump(code: Code, link: number, through: number, target: number): void {
  code.op("jalr", link, code.towards(through, target), through);
}

export function rarsPseudoForms(basic: readonly Form[]): Form[] {
  const rounded = basic.filter(({ slots }) => slots.at(-1) === "rounding");
  return [
    ...arithmeticForms(),
    ...jumpForms(),
    ...memoryForms(),
    ...csrForms(),
    ...floatForms(),
    ...rounded.map(({ name, slots, expand }) =>
      pseudo(name, slots.slice(0, -1), (code, values) => expand(code, [...values, DYNAMIC])),
    ),
  ];
}

function arithmeticForms(): Form[] {
  const extend = (name: string, back: Mnemonic, bits: number): Form =>
    pseudo(name, ["r", "r"], (code, [rd, rs]) => {
      code.op("slli", rd, rs, bits);
      code.op(back, rd, rd, bits);
    });
  return [
    alias("nop", [], "addi", () => [zero, zero, 0]),
    alias("mv", ["r", "r"], "add", (rd, rs) => [rd, zero, rs]),
    alias("not", ["r", "r"], "xori", (rd, rs) => [rd, rs, -1]),
    alias("neg", ["r", "r"], "sub", (rd, rs) => [rd, zero, rs]),
    alias("li", ["r", "s12"], "addi", (rd, value) => [rd, zero, value]),
    pseudo("li", ["r", "i32"], loadWord),
    pseudo("la", ["r", "label"], loadAddress),
    alias("seqz", ["r", "r"], "sltiu", (rd, rs) => [rd, rs, 1]),
    alias("snez", ["r", "r"], "sltu", (rd, rs) => [rd, zero, rs]),
    alias("sltz", ["r", "r"], "slt", (rd, rs) => [rd, rs, zero]),
    alias("sgtz", ["r", "r"], "slt", (rd, rs) => [rd, zero, rs]),
    alias("sgt", ["r", "r", "r"], "slt", (rd, left, right) => [rd, right, left]),
    alias("sgtu", ["r", "r", "r"], "sltu", (rd, left, right) => [rd, right, left]),
    extend("sext.b", "srai", 24),
    extend("sext.h", "srai", 16),
    extend("zext.h", "srli", 16),
    alias("zext.b", ["r", "r"], "andi", (rd, rs) => [rd, rs, 0xff]),
    alias("lui", ["r", "%hi", "(", "label", ")"], "lui", (rd, address) => [rd, high(address)]),
    alias("addi", ["r", "r", "%lo", "(", "label", ")"], "addi", (rd, rs, address) => [rd, rs, low(address)]),
  ];
}

function jumpForms(): Form[] {
  const swapped = { bgt: "blt", bgtu: "bltu", ble: "bge", bleu: "bgeu" } as const;
  return [
    ...Object.entries(swapped).map(([name, basic]) =>
      alias(name, ["r", "r", "label"], basic, (left, right, target) => [right, left, target]),
    ),
    ...(["beq", "bne", "blt", "bge"] as const).map((basic) =>
      alias(`${basic}z`, ["r", "label"], basic, (rs, target) => [rs, zero, target]),
    ),
    alias("bgtz", ["r", "label"], "blt", (rs, target) => [zero, rs, target]),
    alias("blez", ["r", "label"], "bge", (rs, target) => [zero, rs, target]),
    ...["j", "b"].map((name) => alias(name, ["label"], "jal", (target) => [zero, target])),
    alias("jal", ["label"], "jal", (target) => [ra, target]),
    ...Object.entries({ jr: zero, jalr: ra }).flatMap(([name, link]) => [
      alias(name, ["r"], "jalr", (rs) => [link, 0, rs]),
      alias(name, ["r", "s12"], "jalr", (rs, offset) => [link, offset, rs]),
    ]),
    alias("jalr", ["r", "s12", ...BASE], "jalr", (...operands) => operands),
    alias("ret", [], "jalr", () => [zero, 0, ra]),
    pseudo("call", ["label"], (code, [target]) => farJump(code, ra, t1, target)),
    pseudo("tail", ["label"], (code, [target]) => farJump(code, zero, t1, target)),
  ];
}

function memoryForms(): Form[] {
  const accesses = INSTRUCTIONS.filter(
    ({ name, operands }) => name !== "jalr" && /^(?:memory|storeMemory)$/.test(operands[1]),
  );
  return accesses.flatMap(({ name, operands }) => {
    const register = name[0] === "f" ? "f" : "r";
    // An integer load can keep the address in the register that it is about to fill. The others are given one.
    const scratch: Slot[] = operands[0] === "rd" ? [] : ["r"];
    const forms = [
      alias(name, [register, ...BASE], name, (value, base) => [value, 0, base]),
      alias(name, [register, "s12"], name, (value, address) => [value, address, zero]),
      pseudo(name, [register, "i32", ...scratch], (code, [value, address, through = value]) => {
        code.op("lui", through, high(address));
        code.op(name, value, low(address), through);
      }),
      pseudo(name, [register, "label", ...scratch], (code, [value, address, through = value]) =>
        code.op(name, value, code.towards(through, address), through),
      ),
    ];
    if (operands[1] !== "memory" || name.endsWith("u")) return forms;
    const withLow: Slot[] = [register, "%lo", "(", "label", ")", ...BASE];
    return [...forms, alias(name, withLow, name, (rd, address, base) => [rd, low(address), base])];
  });
}

function csrForms(): Form[] {
  const { fcsr, frm, fflags } = Csr;
  const floatCsrs = Object.entries({ csr: fcsr, sr: fcsr, rm: frm, flags: fflags });
  const read = (name: string, csr: number): Form => alias(name, ["r"], "csrrs", (rd) => [rd, csr, zero]);
  return [
    alias("csrr", ["r", "csr"], "csrrs", (rd, csr) => [rd, csr, zero]),
    ...(["w", "s", "c"] as const).flatMap((action) => [
      alias(`csr${action}`, ["r", "csr"], `csrr${action}`, (rs, csr) => [zero, csr, rs]),
      pseudo(`csr${action}i`, ["csr", "s12"], (code, [csr, value]) => {
        if (value >>> 5) code.flaw = `there is room for 5 bits only, so ${value} becomes ${value & 31}`;
        code.op(`csrr${action}i`, zero, csr, value & 31);
      }),
    ]),
    ...(["cycle", "time", "instret", "cycleh", "timeh", "instreth"] as const).map((name) =>
      read(`rd${name}`, Csr[name]),
    ),
    ...floatCsrs.flatMap(([name, csr]) => [
      read(`fr${name}`, csr),
      alias(`fs${name}`, ["r"], "csrrw", (rs) => [zero, csr, rs]),
      alias(`fs${name}`, ["r", "r"], "csrrw", (rd, rs) => [rd, csr, rs]),
    ]),
  ];
}

function floatForms(): Form[] {
  const signs = { fmv: "fsgnj", fneg: "fsgnjn", fabs: "fsgnjx" } as const;
  const swapped = { fgt: "flt", fge: "fle" } as const;
  return (["s", "d"] as const).flatMap((size) => [
    ...Object.entries(signs).map(([name, basic]) =>
      alias(`${name}.${size}`, ["f", "f"], `${basic}.${size}`, (fd, fs) => [fd, fs, fs]),
    ),
    ...Object.entries(swapped).map(([name, basic]) =>
      alias(`${name}.${size}`, ["r", "f", "f"], `${basic}.${size}`, (rd, left, right) => [rd, right, left]),
    ),
  ]);
}
