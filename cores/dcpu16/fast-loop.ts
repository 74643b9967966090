import { calculate, passes } from "./arithmetic.ts";
import type { EX, I, J, PC, REGISTERS, SP } from "./cells.ts";
import {
  ABSOLUTE,
  CYCLES_SHIFT,
  FIRST_SHIFT,
  FIRST_TEST,
  INDEXED,
  INDIRECT,
  JSR,
  JUMP,
  LONG,
  OP_MASK,
  OPERAND_MASK,
  PLAIN,
  PUSH,
  SECOND_SHIFT,
  SET,
  SETS_EX,
  SIZE_SHIFT,
  STI,
} from "./forms.ts";
import type { Version } from "./instructions.ts";

/** What the fast loop has done. */
export interface Tally {
  cycles: number;
  instructions: number;
  /** It stopped after an IF that failed, and has not skipped what that guards. */
  owesSkip: boolean;
}

/**
 * Runs instructions until `budget` cycles are spent or one is not plain (see forms.ts) or not yet decoded.
 * Its helpers are just small enough for the compiler to put them all in line. One real call would cost it a fifth.
 */
export function runFast(cells: Uint16Array, forms: Int32Array, version: Version, budget: number, tally: Tally): void {
  // The bundler turns large constants into variables, which the loop would have to look up.
  const pc = 0x10009 satisfies typeof PC;
  const ex = 0x1000a satisfies typeof EX;
  const sourceFirst = version === "1.7";
  let limit = budget | 0;
  let at = cells[pc];
  let spent = 0;
  let count = 0;
  let owesSkip = false;
  while (spent < limit) {
    const form = forms[cells[at]];
    const op = form & OP_MASK;
    const afterWord = (at + 1) & 0xffff;
    if (op === JUMP && cells[afterWord] !== at) at = cells[afterWord];
    else if (form & PLAIN) {
      at = (at + ((form >> SIZE_SHIFT) & 3)) & 0xffff;
      const firstCell = locate(cells, (form >> FIRST_SHIFT) & OPERAND_MASK, afterWord);
      const first = cells[firstCell];
      const secondCell = locate(cells, (form >> SECOND_SHIFT) & OPERAND_MASK, (at - 1) & 0xffff);
      const second = cells[secondCell];
      const a = sourceFirst ? first : second;
      const b = sourceFirst ? second : first;
      if (op < FIRST_TEST) {
        const result = op === SET ? a : calculate(op, b, a, cells[ex]);
        if (form & SETS_EX) cells[ex] = result >> 16;
        cells[sourceFirst ? secondCell : firstCell] = result;
        if (op >= STI) {
          cells[0x10006 satisfies typeof I] += op === STI ? 1 : -1;
          cells[0x10007 satisfies typeof J] += op === STI ? 1 : -1;
        }
      } else if (!passes(op, b, a)) {
        const guarded = forms[cells[at]];
        const guardedOp = guarded & OP_MASK;
        if (guarded === 0 || (guardedOp >= FIRST_TEST && guardedOp < JSR)) {
          owesSkip = true;
          limit = 0;
        } else {
          at = (at + ((guarded >> SIZE_SHIFT) & 3)) & 0xffff;
          spent = (spent + 1) | 0;
        }
      }
    } else break;
    spent = (spent + (form >> CYCLES_SHIFT)) | 0;
    count = (count + 1) | 0;
  }
  cells[pc] = at;
  tally.cycles = spent;
  tally.instructions = count;
  tally.owesSkip = owesSkip;
}

/** The cell of a plain instruction's operand, whose extra word would be at `wordAt`. A long literal is read in place. */
export function locate(cells: Uint16Array, operand: number, wordAt: number): number {
  const registers = 0x10000 satisfies typeof REGISTERS;
  if (operand < INDIRECT) return registers + operand;
  if (operand === LONG) return wordAt;
  if (operand < INDEXED) return cells[registers + operand - INDIRECT];
  if (operand < LONG)
    return (cells[wordAt] + (operand === ABSOLUTE ? 0 : cells[registers + operand - INDEXED])) & 0xffff;
  const sp = 0x10008 satisfies typeof SP;
  return (operand === PUSH ? --cells[sp] : cells[sp]++) & 0xffff;
}
