/**
 * An instruction word, decoded into one integer for the CPU's loop. A form depends on the word alone and not on where
 * it is stored, so code that modifies itself needs no invalidation.
 */
import { toSigned } from "./arithmetic.ts";
import { REGISTERS, ZERO } from "./cells.ts";
import { decodeWord, isRegister, type Operand, Register, type Side, sidesInOrder } from "./encoding.ts";
import { Op, type Version } from "./instructions.ts";

/** The operations at which the loop's paths part, as literals for the bundler to put in place. */
export const SET = 1 satisfies typeof Op.SET;
export const STI = 18 satisfies typeof Op.STI;
export const FIRST_TEST = 20 satisfies typeof Op.IFB;
export const JSR = 28 satisfies typeof Op.JSR;
/** `SET PC, word`, which is common enough to have a short cut. */
export const JUMP = 62;
export const UNDEFINED = 63;

/**
 * Operands. Below INDIRECT is a register or a short literal, as its cell's distance from the first register. INDIRECT
 * and INDEXED have a register's number added, and SHORT_TARGET a literal's value.
 */
export const INDIRECT = 48;
export const INDEXED = 64;
export const ABSOLUTE = 80;
export const LONG = 81;
export const PUSH = 82;
export const POP = 83;
/** Only 1.1 has these. A store to one must not reach the cell that holds the literal for everyone. */
export const SHORT_TARGET = 96;

export const OP_MASK = 0x3f;
export const OPERAND_MASK = 0x7f;
export const FIRST_SHIFT = 6;
export const SECOND_SHIFT = 13;
export const SETS_EX = 0x100000;
export const SIZE_SHIFT = 21;
/** A calculation or a test that does not name PC, and whose target is no literal, unless a long one in a test. */
export const PLAIN = 0x800000;
export const CYCLES_SHIFT = 24;

/** Never 0. */
export function formOf(version: Version, word: number): number {
  const decoded = decodeWord(version, word);
  const { info, target, source, size } = decoded;
  const cycles = info?.encodings[version]?.[1];
  if (!info || cycles === undefined) return UNDEFINED | (size << SIZE_SHIFT);
  const [first, second] = sidesInOrder(version).map((side) => numberOf(decoded[side], side));
  const jumps = info.op === Op.SET && isRegister(target, Register.PC) && source.mode === "long";
  const literalTarget = target?.mode === "short" || (target?.mode === "long" && info.op < FIRST_TEST);
  const plain = info.op < JSR && !literalTarget && !isRegister(target, Register.PC) && !isRegister(source, Register.PC);
  return (
    (plain ? PLAIN : 0) |
    (jumps ? JUMP : info.op) |
    (first << FIRST_SHIFT) |
    (second << SECOND_SHIFT) |
    (info.setsEx ? SETS_EX : 0) |
    (size << SIZE_SHIFT) |
    ((cycles + size - 1) << CYCLES_SHIFT)
  );
}

/** Of a debugging instruction. It is undefined to the CPU, but has an operand and takes a cycle, as IAS does. */
export function debugFormOf(word: number): number {
  return (formOf("1.7", (word & ~0x3ff) | (0x0a << 5)) & ~OP_MASK) | UNDEFINED;
}

/** A missing operand stands as register A, which can be read with no effect. */
function numberOf(operand: Operand | undefined, side: Side): number {
  switch (operand?.mode) {
    case undefined:
      return Register.A;
    case "register":
      return operand.register;
    case "indirect":
      return INDIRECT + operand.register;
    case "indexed":
      return INDEXED + operand.register;
    case "absolute":
      return ABSOLUTE;
    case "long":
      return LONG;
    case "push":
      return PUSH;
    case "pop":
      return POP;
    case "short":
      return side === "target" ? SHORT_TARGET + operand.value : ZERO - REGISTERS + toSigned(operand.value);
  }
}
