/** RAM and the registers share one array of words, so that any operand comes down to one index. */
import { REGISTER_NAMES, Register } from "./encoding.ts";

export const RAM_WORDS = 0x10000;

export const REGISTERS = RAM_WORDS;
export const A = REGISTERS + Register.A;
export const B = REGISTERS + Register.B;
export const C = REGISTERS + Register.C;
export const X = REGISTERS + Register.X;
export const Y = REGISTERS + Register.Y;
export const I = REGISTERS + Register.I;
export const J = REGISTERS + Register.J;
export const SP = REGISTERS + Register.SP;
export const PC = REGISTERS + Register.PC;
export const EX = REGISTERS + Register.EX;
export const IA = REGISTERS + Register.IA;

/** Holds a literal while its instruction runs, and swallows a store to it. It is not part of the machine's state. */
export const LITERAL = REGISTERS + REGISTER_NAMES.length;

export function createCells(): Uint16Array {
  return new Uint16Array(LITERAL + 1);
}
