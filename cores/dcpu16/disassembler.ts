import type { BitField, Category, Instruction, Labeller, Peek } from "../architecture.ts";
import { binaryDigits, hex } from "../support/numerals.ts";
import { calculate } from "./arithmetic.ts";
import {
  type Decoded,
  decodeWord,
  fitsShortLiteral,
  hasExtraWord,
  isInMemory,
  type Operand,
  opcodeBits,
  Register,
  registerLabel,
  type Side,
  SOURCE_SHIFT,
  sidesInOrder,
  skipPath,
  writesPc,
} from "./encoding.ts";
import { type InstructionInfo, Op, type Version } from "./instructions.ts";

/** Below this, an offset from a register is more likely a field than a table's address. */
const SMALLEST_TABLE = 32;
/** A chain of IFs is followed only this far, or listing a memory full of them would take quadratic time. */
const LONGEST_CHAIN = 32;

export function disassemble(version: Version, peek: Peek, address: number, label?: Labeller): Instruction {
  const word = peek(address);
  const decoded = decodeWord(version, word);
  const { info, size } = decoded;
  if (!info) {
    const fields = [{ name: "word", bits: binaryDigits(word, 16), meaning: "no instruction" }];
    return { address, size: 1, text: `DAT ${hex(word, 4)}`, category: "data", flow: "next", summary: "Data", fields };
  }

  const withWords = sidesInOrder(version).filter((side) => hasExtraWord(decoded[side]));
  const extra = (side: Side): number => peek((address + 1 + withWords.indexOf(side)) & 0xffff);
  const goesToSource = info.op === Op.JSR || info.op === Op.IAS || (info.op === Op.SET && writesPc(decoded));
  const text = (side: Side, operand: Operand): string =>
    operandText(version, side, operand, extra(side), goesToSource, label);
  const source = text("source", decoded.source);
  const target = decoded.target && text("target", decoded.target);

  const bits = opcodeBits(version);
  const [middle, low] = [binaryDigits(word >> bits, SOURCE_SHIFT - bits), binaryDigits(word, bits)];
  const fields: BitField[] = [
    { name: "a", bits: binaryDigits(word >> SOURCE_SHIFT, 16 - SOURCE_SHIFT), meaning: source },
    target ? { name: "b", bits: middle, meaning: target } : { name: "opcode", bits: middle, meaning: info.name },
    target ? { name: "opcode", bits: low, meaning: info.name } : { name: "format", bits: low, meaning: "one operand" },
    ...withWords.map((side) => ({
      name: side === "source" ? "word of a" : "word of b",
      bits: binaryDigits(extra(side), 16),
      meaning: hex(extra(side), 4),
    })),
  ];
  const flow = flowOf(info, decoded);
  const destination =
    flow === "branch"
      ? skipPath(version, peek, (address + size) & 0xffff, LONGEST_CHAIN)?.at(-1)
      : fixedDestination(version, info, decoded, address, extra("source"));
  return {
    address,
    size,
    text: target ? `${info.name} ${target}, ${source}` : `${info.name} ${source}`,
    category: categoryOf(info, decoded, flow),
    flow,
    ...(destination === undefined ? {} : { target: destination }),
    summary: info.summary,
    fields,
  };
}

function operandText(
  version: Version,
  side: Side,
  operand: Operand,
  word: number,
  isCode: boolean,
  label: Labeller | undefined,
): string {
  switch (operand.mode) {
    case "register":
      return registerLabel(version, operand.register);
    case "indirect":
      return operand.register === Register.SP ? "PEEK" : `[${registerLabel(version, operand.register)}]`;
    case "indexed": {
      if (operand.register === Register.SP) return `PICK ${numberText(word)}`;
      const base = (word >= SMALLEST_TABLE ? label?.(word) : undefined) ?? numberText(word);
      return `[${base}+${registerLabel(version, operand.register)}]`;
    }
    case "absolute":
      return `[${label?.(word) ?? hex(word, 4)}]`;
    case "push":
      return "PUSH";
    case "pop":
      return "POP";
    case "short":
      return numberText(operand.value);
    case "long": {
      // Written as a plain number, a small value would come back one word shorter.
      const small = fitsShortLiteral(version, side, word);
      const name = isCode || small ? label?.(word) : undefined;
      return name ?? `${small ? "LONG " : ""}${isCode ? hex(word, 4) : numberText(word)}`;
    }
  }
}

function numberText(word: number): string {
  return word < 0x100 ? String(word) : hex(word, 4);
}

function flowOf(info: InstructionInfo, decoded: Decoded): Instruction["flow"] {
  if (info.shape === "test") return "branch";
  if (info.op === Op.JSR) return "call";
  if (info.op === Op.RFI) return "return";
  if (!writesPc(decoded)) return "next";
  return info.op === Op.SET && decoded.source.mode === "pop" ? "return" : "jump";
}

function categoryOf(info: InstructionInfo, { target, source }: Decoded, flow: Instruction["flow"]): Category {
  if (flow === "jump") return "branch";
  if (info.category !== "move") return info.category;
  if (flow === "return") return "call";
  return isInMemory(target) ? "store" : isInMemory(source) ? "load" : "move";
}

/** Where a call or a jump by a literal goes. */
function fixedDestination(
  version: Version,
  info: InstructionInfo,
  decoded: Decoded,
  address: number,
  word: number,
): number | undefined {
  const { source, size } = decoded;
  const literal = source.mode === "short" ? source.value : source.mode === "long" ? word : undefined;
  if (literal === undefined || info.op === Op.JSR) return literal;
  if (!writesPc(decoded) || info.op === Op.ADX || info.op === Op.SBX) return undefined;
  // Spec 1.1 reads PC before it takes the source's extra word.
  const pc = (address + (version === "1.1" ? 1 : size)) & 0xffff;
  return calculate(info.op, pc, literal, 0) & 0xffff;
}
