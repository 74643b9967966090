/**
 * An instruction word, decoded into one integer for the CPU's loop. A form depends on the word alone and not on where
 * it is stored, so code that modifies itself needs no invalidation.
 */
import { decodeWord, isRegister, type Operand, Register, sidesInOrder } from "./encoding.ts";
import { Op, type Version } from "./instructions.ts";

/** `SET PC, word`, which is common enough to have a short cut. */
export const JUMP = 62;
export const UNDEFINED = 63;

/** An operand is a register's number, one of these plus a register's number or a literal, or one of the last four. */
export const INDIRECT = 16;
export const INDEXED = 32;
export const ABSOLUTE = 48;
export const LONG = 49;
export const PUSH = 50;
export const POP = 51;
/** Short literals are -1 to 31, so they start one below this. */
export const SHORT = 65;

export const OP_MASK = 0x3f;
export const OPERAND_MASK = 0x7f;
export const FIRST_SHIFT = 6;
export const SECOND_SHIFT = 13;
export const SETS_EX = 1 << 20;
export const SIZE_SHIFT = 21;
export const CYCLES_SHIFT = 23;

/** Never 0. */
export function formOf(version: Version, word: number): number {
  const decoded = decodeWord(version, word);
  const { info, target, source, size } = decoded;
  const cycles = info?.encodings[version]?.[1];
  if (!info || cycles === undefined) return UNDEFINED | (size << SIZE_SHIFT);
  const [first, second] = sidesInOrder(version).map((side) => numberOf(decoded[side]));
  const jumps = info.op === Op.SET && isRegister(target, Register.PC) && source.mode === "long";
  return (
    (jumps ? JUMP : info.op) |
    (first << FIRST_SHIFT) |
    (second << SECOND_SHIFT) |
    (info.setsEx ? SETS_EX : 0) |
    (size << SIZE_SHIFT) |
    ((cycles + size - 1) << CYCLES_SHIFT)
  );
}

/** A missing operand stands as register A, which can be read with no effect. */
function numberOf(operand: Operand | undefined): number {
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
      return SHORT + (operand.value === 0xffff ? -1 : operand.value);
  }
}
