/** How each spec lays an instruction out in words. The CPU, the assembler and the disassembler all go through here. */

import type { Peek } from "../architecture.ts";
import { INSTRUCTIONS, type InstructionInfo, type Version } from "./instructions.ts";

/** In the CPU's own order. The first eight are also their operand codes. */
export const REGISTER_NAMES = ["a", "b", "c", "x", "y", "z", "i", "j", "sp", "pc", "ex", "ia"] as const;
export const Register = { A: 0, SP: 8, PC: 9, EX: 10, IA: 11 } as const;

export type Side = "target" | "source";

export type Operand =
  /** `I`, `[I]` and `[I + word]`. With SP, the last two are PEEK and PICK. */
  | { mode: "register" | "indirect" | "indexed"; register: number }
  /** `absolute` is `[word]`, and `long` is a literal in an extra word. */
  | { mode: "push" | "pop" | "absolute" | "long" }
  | { mode: "short"; value: number };

export interface Decoded {
  /** Missing if the opcode is undefined. */
  info: InstructionInfo | undefined;
  opcode: number;
  /** Missing in the one-operand format. */
  target: Operand | undefined;
  source: Operand;
  /** In words. */
  size: number;
}

export const SOURCE_SHIFT = 10;

export function opcodeBits(version: Version): number {
  return version === "1.1" ? 4 : 5;
}

/** The order in which operands are evaluated and their extra words stored. */
export function sidesInOrder(version: Version): readonly [Side, Side] {
  return version === "1.1" ? ["target", "source"] : ["source", "target"];
}

export function hasExtraWord(operand: Operand | undefined): boolean {
  return operand?.mode === "indexed" || operand?.mode === "absolute" || operand?.mode === "long";
}

export function isRegister(operand: Operand | undefined, register: number): boolean {
  return operand?.mode === "register" && operand.register === register;
}

export function writesPc({ info, target }: Decoded): boolean {
  return info?.shape === "store" && isRegister(target, Register.PC);
}

export function isInMemory(operand: Operand | undefined): boolean {
  return operand !== undefined && operand.mode !== "register" && operand.mode !== "long" && operand.mode !== "short";
}

export function fitsShortLiteral(version: Version, side: Side, word: number): boolean {
  return version === "1.1" ? word <= 31 : side === "source" && (word <= 30 || word === 0xffff);
}

export function decodeWord(version: Version, word: number): Decoded {
  const bits = opcodeBits(version);
  const low = word & ((1 << bits) - 1);
  const middle = (word & ((1 << SOURCE_SHIFT) - 1)) >> bits;
  const special = low === 0;
  const opcode = special ? middle : low;
  const target = special ? undefined : decodeOperand(version, "target", middle);
  const source = decodeOperand(version, "source", word >> SOURCE_SHIFT);
  const size = 1 + Number(hasExtraWord(target)) + Number(hasExtraWord(source));
  return { info: findInstruction(version, special, opcode), opcode, target, source, size };
}

/**
 * The addresses of the instructions that a failed IF skips, from `next` on, and last the address where it goes on.
 * Only 1.7 skips a whole chain of IFs. Undefined if more than `most` instructions are skipped.
 */
export function skipPath(version: Version, peek: Peek, next: number, most: number): number[] | undefined {
  const path = [next];
  for (let skipped = 0; skipped < most; skipped++) {
    const { info, size } = decodeWord(version, peek(path[skipped]));
    path.push((path[skipped] + size) & 0xffff);
    if (version === "1.1" || info?.shape !== "test") return path;
  }
  return undefined;
}

/** The instruction and its operands must exist in this spec. */
export function encodeWord(version: Version, opcode: number, target: Operand | undefined, source: Operand): number {
  const bits = opcodeBits(version);
  const rest = target ? opcode | (encodeOperand(version, target) << bits) : opcode << bits;
  return rest | (encodeOperand(version, source) << SOURCE_SHIFT);
}

function findInstruction(version: Version, special: boolean, opcode: number): InstructionInfo | undefined {
  for (const info of INSTRUCTIONS.values()) {
    if (info.encodings[version]?.[0] === opcode && (info.shape === "special") === special) return info;
  }
  return undefined;
}

function decodeOperand(version: Version, side: Side, code: number): Operand {
  if (code < 0x08) return { mode: "register", register: code };
  if (code < 0x10) return { mode: "indirect", register: code & 7 };
  if (code < 0x18) return { mode: "indexed", register: code & 7 };
  if (code === 0x18) return { mode: version === "1.7" && side === "target" ? "push" : "pop" };
  if (code === 0x19) return { mode: "indirect", register: Register.SP };
  if (code === 0x1a) return version === "1.1" ? { mode: "push" } : { mode: "indexed", register: Register.SP };
  if (code < 0x1e) return { mode: "register", register: code - 0x1b + Register.SP };
  if (code < 0x20) return { mode: code === 0x1e ? "absolute" : "long" };
  return { mode: "short", value: (code - codeOfZero(version)) & 0xffff };
}

function encodeOperand(version: Version, operand: Operand): number {
  switch (operand.mode) {
    case "register":
      return operand.register < Register.SP ? operand.register : 0x1b + operand.register - Register.SP;
    case "indirect":
      return operand.register === Register.SP ? 0x19 : 0x08 + operand.register;
    case "indexed":
      return operand.register === Register.SP ? 0x1a : 0x10 + operand.register;
    case "pop":
      return 0x18;
    case "push":
      return version === "1.1" ? 0x1a : 0x18;
    case "absolute":
      return 0x1e;
    case "long":
      return 0x1f;
    case "short":
      return (operand.value + codeOfZero(version)) & 0x3f;
  }
}

function codeOfZero(version: Version): number {
  return version === "1.1" ? 0x20 : 0x21;
}

/** As source writes it in this spec. */
export function registerLabel(version: Version, register: number): string {
  return version === "1.1" && register === Register.EX ? "O" : REGISTER_NAMES[register].toUpperCase();
}
