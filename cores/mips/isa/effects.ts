import type { Architecture } from "../../architecture.ts";
import { type Effects, MEMORY, NO_EFFECTS } from "../../effects.ts";
import { signed } from "../../support/numerals.ts";
import { dataflow, wordAt } from "./dataflow.ts";
import { findInstruction, readField } from "./instructions.ts";
import { Cp0Register } from "./registers.ts";

const SYSCALL: Effects = {
  uses: ["v0"],
  writes: ["v0", "a0", "a1", "f0", "f1"],
  copies: [],
  serviceArguments: ["a0", "a1", "a2", "a3"],
};

const isFollowed = (name: string): boolean => name !== "zero" && name !== "fcc" && !Object.hasOwn(Cp0Register, name);

export const effects: NonNullable<Architecture["effects"]> = (peek, address, options) => {
  const word = wordAt(peek, address);
  const form = findInstruction(word);
  if (!form) return NO_EFFECTS;
  const { name, category, fields } = form;
  if (name === "syscall") return SYSCALL;

  const flow = dataflow(peek, address, options);
  const [first, second] = flow.reads.map((names) => names.filter(isFollowed));
  const [uses, writes] = [[...first, ...second], flow.writes.filter(isFollowed)];
  const constant = form.operands.includes("indexed") ? 0 : signed(readField("signed", word), 16);
  const at = { registers: first, offset: constant };
  if (category === "load") return { ...NO_EFFECTS, copies: writes.map((to) => [to, MEMORY]), loadsAt: at };
  if (category === "store") return { uses: [], writes, copies: second.map((from) => [MEMORY, from]), storesAt: at };

  const withZero = uses.length === 1 && (fields.includes("rd") || constant === 0);
  const withItself = uses.length === 2 && uses[0] === uses[1];
  if ((withZero && /^(andi?|mul)$/.test(name)) || (withItself && /^(xor|subu?|beq|sub\.[sd])$/.test(name)))
    return { ...NO_EFFECTS, writes };
  const moves = /^(mov\.[sd]|m[ft](hi|lo|h?c1))$/.test(name) || (withZero && /^(addi?u?|ori?)$/.test(name));
  if (moves && uses.length === writes.length)
    return { ...NO_EFFECTS, copies: writes.map((to, index) => [to, uses[index]]) };
  // The bits that `ins` leaves alone are not used.
  if (name === "ins") return { ...NO_EFFECTS, uses: first, writes };
  // A conditional move only tests its last operand.
  if (/^mov[fntz]/.test(name)) return { ...NO_EFFECTS, uses: /^mov[nz]/.test(name) ? second : [], writes };
  return { uses, writes, copies: [], adds: /^(addi?u?|subu?)$/.test(name), delaySlot: flow.delaySlot };
};
