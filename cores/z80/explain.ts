// Says what the next instruction will do, with the values that it will work on.

import type { Peek } from "../architecture.ts";
import { binaryDigits, hex, signed } from "../support/numerals.ts";
import { type Decoded, decodeOperands, targetOf } from "./disassembler.ts";

type Registers = (name: string) => number;

interface Value {
  name: string;
  number: number;
  bits: 8 | 16;
}

/** Each condition's flag bit, the state that it wants, and the flag's name. */
const CONDITIONS: Readonly<Record<string, readonly [number, number, string]>> = {
  nz: [6, 0, "Z"],
  z: [6, 1, "Z"],
  nc: [0, 0, "the carry"],
  c: [0, 1, "the carry"],
  po: [2, 0, "P/V"],
  pe: [2, 1, "P/V"],
  p: [7, 0, "S"],
  m: [7, 1, "S"],
};

/** The result in the low byte, and the new carry in bit 8. */
const SHIFTS: Readonly<Record<string, (value: number, carry: number) => number>> = {
  rlc: (value) => (value << 1) | (value >> 7),
  rl: (value, carry) => (value << 1) | carry,
  sla: (value) => value << 1,
  sll: (value) => (value << 1) | 1,
  rrc: (value) => (value >> 1) | ((value & 1) * 0x180),
  rr: (value, carry) => (value >> 1) | (carry << 7) | ((value & 1) << 8),
  sra: (value) => (value >> 1) | (value & 0x80) | ((value & 1) << 8),
  srl: (value) => (value >> 1) | ((value & 1) << 8),
};

const address = (number: number): string => hex(number & 0xffff, 4);
const binary = (number: number): string => `%${binaryDigits(number, 8)}`;
const show = ({ number, bits }: Omit<Value, "name">): string => (bits === 8 ? String(number) : address(number));
const wordAt = (peek: Peek, at: number): number => peek(at) | (peek((at + 1) & 0xffff) << 8);

export function explain(register: Registers, peek: Peek): string {
  const decoded = decodeOperands(peek, register("pc"));
  if (!decoded) return "Do nothing: this prefix has no effect on what follows";
  const { mnemonic, flow, summary } = decoded.opcode.form;
  if (flow !== "next") return explainJump(decoded, register, peek);
  const values = operandValues(decoded, register, peek);
  return (
    explainSum(mnemonic, values, register) ??
    explainBits(mnemonic, values, register) ??
    explainMove(mnemonic, values, register, peek) ??
    summary
  );
}

function operandValues({ opcode, values }: Decoded, register: Registers, peek: Peek): Value[] {
  const bits = opcode.operands.some((operand) => /^(?:af|bc|de|hl|sp|ix|iy)$/.test(operand)) ? 16 : 8;
  const isPort = opcode.form.mnemonic === "in" || opcode.form.mnemonic === "out";
  return opcode.operands.map((operand, at): Value => {
    if (/^(?:\d|nn?)$/.test(operand)) return { name: "", number: Number(operand) || values[at], bits };
    if (operand[0] !== "(") return { name: operand.toUpperCase(), number: register(operand), bits };
    if (isPort) {
      const port = operand === "(c)" ? register("bc") : (register("a") << 8) | values[at];
      return { name: `port ${address(port)}`, number: port, bits };
    }
    const where = ((operand === "(nn)" ? 0 : register(operand.slice(1, 3))) + values[at]) & 0xffff;
    return { name: `(${address(where)})`, number: bits === 8 ? peek(where) : wordAt(peek, where), bits };
  });
}

function explainJump(decoded: Decoded, register: Registers, peek: Peek): string {
  const { form, operands, size } = decoded.opcode;
  const target =
    targetOf(decoded) ?? (form.flow === "return" ? wordAt(peek, register("sp")) : register(operands[0].slice(1, 3)));
  let action = `${form.flow === "return" ? "return" : "jump"} to ${address(target)}`;
  if (form.flow === "call") action = `call ${address(target)}, to come back to ${address(register("pc") + size)}`;
  if (form.mnemonic === "djnz") {
    const left = (register("b") - 1) & 0xff;
    return `B = ${register("b")} - 1 = ${left}, so ${left ? action : "go on"}`;
  }
  const condition = CONDITIONS[operands[0]];
  if (!condition) return action[0].toUpperCase() + action.slice(1);
  const [bit, wanted, name] = condition;
  const state = (register("f") >> bit) & 1;
  return `As ${name} is ${state ? "set" : "clear"}, ${state === wanted ? action : "go on"}`;
}

function explainSum(mnemonic: string, values: Value[], register: Registers): string | undefined {
  const a: Value = { name: "A", number: register("a"), bits: 8 };
  if (mnemonic === "neg")
    return `A = 0 - ${a.number} = ${-a.number & 0xff}, which is ${signed(-a.number, 8)} if signed`;
  if (mnemonic === "cp") {
    const { number } = values[0];
    const start = `Compare A = ${a.number} with ${number}: A is`;
    if (a.number === number) return `${start} equal, so Z is set`;
    return `${start} ${a.number < number ? "smaller, so the carry is set" : "greater, so Z and the carry are cleared"}`;
  }
  const sign = ["add", "adc", "inc"].includes(mnemonic) ? "+" : ["sub", "sbc", "dec"].includes(mnemonic) ? "-" : "";
  if (!sign) return undefined;
  const [left, right] = mnemonic === "sub" ? [a, values[0]] : values;
  const carry = mnemonic === "adc" || mnemonic === "sbc" ? register("f") & 1 : 0;
  const exact = left.number + ((right?.number ?? 1) + carry) * (sign === "+" ? 1 : -1);
  const number = exact & (2 ** left.bits - 1);
  const terms = [show(left), right ? show(right) : "1", ...(carry ? ["1 (the carry)"] : [])].join(` ${sign} `);
  const wrap = number === exact ? "" : right ? ", and the carry is set" : ", wrapping round";
  return `${left.name} = ${terms} = ${show({ ...left, number })}${wrap}`;
}

function explainBits(mnemonic: string, [first, second, third]: Value[], register: Registers): string | undefined {
  const a = register("a");
  const also = (copy?: Value): string => (copy ? `${copy.name} = ` : "");
  if (mnemonic === "cpl") return `A = NOT ${binary(a)} = ${binary(~a)}`;
  if (mnemonic === "and" || mnemonic === "or" || mnemonic === "xor") {
    const result = { and: a & first.number, or: a | first.number, xor: a ^ first.number }[mnemonic];
    return `A = ${binary(a)} ${mnemonic.toUpperCase()} ${binary(first.number)} = ${binary(result)}`;
  }
  if (mnemonic === "bit") {
    const bit = (second.number >> first.number) & 1;
    return `Bit ${first.number} of ${second.name} = ${binary(second.number)} is ${bit}, so Z is ${bit ? "cleared" : "set"}`;
  }
  if (mnemonic === "set" || mnemonic === "res") {
    const mask = 1 << first.number;
    const [result, verb] = mnemonic === "set" ? [second.number | mask, "set"] : [second.number & ~mask, "cleared"];
    return `${also(third)}${second.name} = ${binary(second.number)} with bit ${first.number} ${verb} = ${binary(result)}`;
  }
  const shift = SHIFTS[mnemonic] ?? (mnemonic.endsWith("a") ? SHIFTS[mnemonic.slice(0, -1)] : undefined);
  if (!shift) return undefined;
  const { name, number } = first ?? { name: "A", number: a };
  const result = shift(number, register("f") & 1);
  const how = `${mnemonic[0] === "r" ? "rotated" : "shifted"} ${mnemonic[1] === "l" ? "left" : "right"}`;
  return `${also(second)}${name} = ${binary(number)} ${how} = ${binary(result)}, and the carry is ${result >> 8}`;
}

function explainMove(mnemonic: string, [first, second]: Value[], register: Registers, peek: Peek): string | undefined {
  const [sp, hl, de, bc] = ["sp", "hl", "de", "bc"].map(register);
  if (mnemonic === "ld") {
    // R has counted this instruction's two fetches by the time it is read.
    const number = second.name === "R" ? (second.number & 0x80) | ((second.number + 2) & 0x7f) : second.number;
    return [first.name, second.name, show({ ...second, number })].filter(Boolean).join(" = ");
  }
  if (mnemonic === "ex") return `Swap ${first.name} = ${show(first)} with ${second.name} = ${show(second)}`;
  if (mnemonic === "push") return `Put ${first.name} = ${show(first)} on the stack at ${address(sp - 2)}`;
  if (mnemonic === "pop") return `${first.name} = ${address(wordAt(peek, sp))}, from the stack at ${address(sp)}`;
  if (mnemonic === "in") return `Read ${second.name} into ${first.name === "F" ? "the flags" : first.name}`;
  if (mnemonic === "out") return `Write ${show(second)} to ${first.name}`;
  const left = `BC = ${(bc - 1) & 0xffff}`;
  if (/^ld[id]r?$/.test(mnemonic)) return `Copy ${peek(hl)} from ${address(hl)} to ${address(de)}, leaving ${left}`;
  if (/^cp[id]r?$/.test(mnemonic))
    return `Compare A = ${register("a")} with ${peek(hl)} at ${address(hl)}, leaving ${left}`;
  return undefined;
}
