import type { BitField, Instruction, Labeller, Peek } from "../architecture.ts";
import { binaryDigits, hexDigits, signed } from "../support/numerals.ts";
import { FIELDS } from "./instructions.ts";
import { type Opcode, opcodeAt } from "./instructions-index.ts";

export interface Decoded {
  opcode: Opcode;
  /** For each operand, the number, address, offset or jump target that follows the opcode; otherwise 0. */
  values: number[];
}

const PREFIXES: Readonly<Record<string, string>> = {
  cb: "bit instructions",
  dd: "IX in place of HL",
  ed: "extended instructions",
  fd: "IY in place of HL",
};

export const dollarHex = (value: number, digits: number): string => `$${hexDigits(value, digits)}`;

/** Undefined for an index prefix that changes nothing in what follows it. */
export function decodeOperands(peek: Peek, address: number): Decoded | undefined {
  const byteAt = (offset: number): number => peek((address + offset) & 0xffff);
  const opcode = opcodeAt(byteAt(0), byteAt(1), byteAt(3));
  if (!opcode) return undefined;
  let at = opcode.operandsAt;
  const values = opcode.operands.map((operand, index) => {
    const width = opcode.widths[index];
    const value = width === 0 ? 0 : byteAt(at) | (width === 2 ? byteAt(at + 1) << 8 : 0);
    at += width;
    if (operand === "rel") return (address + opcode.size + signed(value, 8)) & 0xffff;
    return operand.endsWith("+d)") ? signed(value, 8) : value;
  });
  return { opcode, values };
}

export function disassemble(peek: Peek, address: number, label?: Labeller): Instruction {
  const decoded = decodeOperands(peek, address);
  const size = decoded?.opcode.size ?? 1;
  const bytes = Array.from({ length: size }, (_, offset) => peek((address + offset) & 0xffff));
  const data = `db ${bytes.map((byte) => dollarHex(byte, 2)).join(",")}`;
  if (!decoded) {
    const summary = "A prefix with no effect on what follows (4 T-states)";
    const fields = [{ name: "prefix", bits: binaryDigits(bytes[0], 8), meaning: "no effect" }];
    return { address, size, text: data, category: "system", flow: "next", summary, fields };
  }
  const { opcode, values } = decoded;
  const { mnemonic, category, flow, summary } = opcode.form;
  const operands = opcode.operands.map((_, at) => operandText(opcode, at, values[at], label));
  const source = `${mnemonic} ${operands.join(",")}`.trim();
  const target = targetOf(decoded);
  return {
    address,
    size,
    text: opcode.canonical ? source : `${data} ; ${source}`,
    category,
    flow,
    ...(target === undefined ? {} : { target }),
    summary: `${summary} (${opcode.tStates.join(" or ")} T-states)`,
    fields: bitFields(opcode, bytes, operands),
  };
}

export function targetOf({ opcode, values }: Decoded): number | undefined {
  const last = opcode.operands.at(-1);
  if (opcode.form.mnemonic === "rst") return Number(last);
  return opcode.form.flow !== "next" && (last === "nn" || last === "rel") ? values.at(-1) : undefined;
}

function operandText({ form, operands, widths }: Opcode, at: number, value: number, label?: Labeller): string {
  const operand = operands[at];
  if (form.mnemonic === "rst") return dollarHex(Number(operand), 2);
  if (operand.endsWith("+d)")) return operand.replace("+d", value < 0 ? String(value) : `+${value}`);
  if (widths[at] === 0) return operand;
  const text = operand === "n" || operand === "(n)" ? dollarHex(value, 2) : (label?.(value) ?? dollarHex(value, 4));
  return operand[0] === "(" ? `(${text})` : text;
}

function bitFields(opcode: Opcode, bytes: number[], operands: string[]): BitField[] {
  const { prefix, form } = opcode;
  const code = binaryDigits(opcode.code, 8);
  const own = [...form.pattern.matchAll(/[01]+|(.)\1*/g)].map(({ 0: run, index }): BitField => {
    const bits = code.slice(index, index + run.length);
    const field = FIELDS[run[0]];
    if (field) return { name: field.name, bits, meaning: operands[form.operands.indexOf(run[0])] };
    return run[0] === "x"
      ? { name: "unused", bits, meaning: "ignored" }
      : { name: "opcode", bits, meaning: form.mnemonic };
  });
  let at = opcode.operandsAt;
  const following = opcode.operands.flatMap((operand, index) => {
    const offset = operand === "rel" || operand.endsWith("+d)");
    const names = [[], [offset ? "offset" : "byte"], ["low byte", "high byte"]][opcode.widths[index]];
    return names.map((name): BitField => {
      const byte = bytes[at++];
      const meaning = offset ? `${signed(byte, 8)}, giving ${operands[index]}` : dollarHex(byte, 2);
      return { name, bits: binaryDigits(byte, 8), meaning };
    });
  });
  const prefixes = prefix.map((byte) => ({
    name: "prefix",
    bits: binaryDigits(byte, 8),
    meaning: PREFIXES[hexDigits(byte, 2)],
  }));
  return prefix.length === 2 ? [...prefixes, ...following, ...own] : [...prefixes, ...own, ...following];
}
