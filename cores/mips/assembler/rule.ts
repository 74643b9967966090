import type { FormOf, Slot } from "../../mars/assembler/forms.ts";
import type { Mnemonic } from "../isa/instructions.ts";
import { Register } from "../isa/registers.ts";
import type { Code } from "./code.ts";

export type Form = FormOf<Code>;

export function pseudo(name: string, slots: readonly Slot[], expand: Form["expand"]): Form {
  return { name, slots, pseudo: true, expand };
}

export const { at: AT, zero: ZERO } = Register;

/** MARS takes two words for this even when one would do. */
export function loadWord(code: Code, register: number, value: number): void {
  code.op("lui", AT, value >>> 16);
  code.op("ori", register, AT, value);
}

/** The last operand as a register: itself, or `$at` with a constant loaded into it. */
export function inRegister(code: Code, slot: Slot, value: number): number {
  if (slot === "r") return value;
  if (slot === "s16") code.op("addi", AT, ZERO, value);
  else loadWord(code, AT, value);
  return AT;
}

/** `name rd, rs, last` for each kind of last operand, which `finish` gets in a register. */
export function threeOperand(
  name: string,
  lasts: readonly Slot[],
  finish: Mnemonic | ((code: Code, rd: number, rs: number, rt: number) => void),
): Form[] {
  return lasts.map((last) =>
    pseudo(name, ["r", "r", last], (code, [rd, rs, value]) => {
      const rt = inRegister(code, last, value);
      if (typeof finish === "string") code.op(finish, rd, rs, rt);
      else finish(code, rd, rs, rt);
    }),
  );
}
