import { type Effects, MEMORY, NO_EFFECTS } from "../../effects.ts";
import { offsetOf } from "../cpu/operation.ts";
import { dataflow } from "./dataflow.ts";
import type { Fetched } from "./fetch.ts";
import { highHalf } from "./registers.ts";

const ANSWERS = ["a0", "a1", "fa0", highHalf("fa0")];

const isFollowed = (name: string): boolean => name !== "zero" && name !== "uepc";

export function effects(fetched: Fetched, serviceNumber: string, serviceArguments: readonly string[]): Effects {
  const { form, word } = fetched;
  if (!form) return NO_EFFECTS;
  const { name, category, fields } = form;
  if (name === "ecall") return { uses: [serviceNumber], writes: ANSWERS, copies: [], serviceArguments };

  const flow = dataflow(fetched);
  const [first, second] = flow.reads.map((names) => names.filter(isFollowed));
  const uses = [...first, ...second];
  // A float fills the upper half of its register with ones.
  const box = fields.includes("fd") && flow.writes.length === 1 ? flow.writes.map(highHalf) : [];
  const writes = [...flow.writes, ...box];
  const constant = offsetOf(form, word);
  const at = { registers: first, offset: constant };
  if (name.startsWith("amo")) return { uses: second, writes, copies: [], loadsAt: at, storesAt: at };
  if (category === "load") return { uses: [], writes: box, copies: flow.writes.map((to) => [to, MEMORY]), loadsAt: at };
  if (category === "store") return { uses: [], writes, copies: second.map((from) => [MEMORY, from]), storesAt: at };

  const withZero = uses.length === 1 && constant === 0;
  const withItself = first.length > 0 && `${first}` === `${second}`;
  if ((withZero && /^(andi?|mul)$/.test(name)) || (withItself && /^(xor|sub|beq)$/.test(name)))
    return { ...NO_EFFECTS, writes };
  const moves = /^fmv/.test(name) || (withItself && /^fsgnj\./.test(name)) || (withZero && /^(add|or)i?$/.test(name));
  if (moves && uses.length > 0)
    return { uses: [], writes: box, copies: flow.writes.map((to, index) => [to, uses[index]]) };
  return { uses, writes, copies: [], adds: /^(addi?|sub)$/.test(name) };
}
