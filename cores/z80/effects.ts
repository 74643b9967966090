import type { Peek } from "../architecture.ts";
import { type Addressing, type Effects, MEMORY, NO_EFFECTS } from "../effects.ts";
import { decodeOperands } from "./disassembler.ts";

/** Low part first. Only values are followed, so AF is the flags, which always count as set, and then A. */
export const PARTS: Readonly<Record<string, readonly string[] | undefined>> = {
  ...Object.fromEntries(["a", "b", "c", "d", "e", "h", "l", "ixh", "ixl", "iyh", "iyl", "sp"].map((r) => [r, [r]])),
  af: ["f", "a"],
  bc: ["c", "b"],
  de: ["e", "d"],
  hl: ["l", "h"],
  ix: ["ixl", "ixh"],
  iy: ["iyl", "iyh"],
};
const STACK: Addressing = { registers: ["sp"] };
const MOVES_STACK: Effects = { uses: ["sp"], writes: ["sp"], copies: [] };

export function effects(peek: Peek, address: number): Effects {
  const decoded = decodeOperands(peek, address);
  if (!decoded) return NO_EFFECTS;
  const { operands, form } = decoded.opcode;
  const { mnemonic, flow } = form;
  if (flow === "call") return { ...MOVES_STACK, storesAt: STACK };
  if (flow === "return") return { ...MOVES_STACK, loadsAt: STACK };
  if (mnemonic === "djnz") return compute(["b"], ["b"]);
  if (flow !== "next") return compute(addressing(operands[0])?.registers ?? [], []);

  const inMemory = operands.findIndex((operand) => addressing(operand));
  const at = inMemory < 0 ? undefined : { ...(addressing(operands[inMemory]) as Addressing) };
  if (at) at.offset = decoded.values[inMemory];
  const [first = [], second = []] = operands.map((operand) =>
    addressing(operand) ? [MEMORY] : (PARTS[operand] ?? []),
  );
  switch (mnemonic) {
    case "ld":
      return { ...move(first, second), ...(inMemory === 0 ? { storesAt: at } : { loadsAt: at }) };
    case "push":
      return { ...MOVES_STACK, copies: move([MEMORY], first).copies, storesAt: STACK };
    case "pop":
      return { ...MOVES_STACK, copies: move(first, [MEMORY]).copies, loadsAt: STACK };
    case "ex":
      if (operands[0] === "de")
        return { ...NO_EFFECTS, copies: move([...first, ...second], [...second, ...first]).copies };
      // The alternate registers are not followed, and what comes from them counts as set.
      return compute([], operands[0] === "af" ? first : second);
    case "exx":
      return compute([], ["b", "c", "d", "e", "h", "l"]);
    case "in":
      return compute([], first);
    case "out":
      return compute(second, []);
    case "rld":
    case "rrd":
      return compute([], ["a"]);
  }
  if (/^(ld|cp|in|out|ot)[id]r?$/.test(mnemonic)) return block(mnemonic);
  return { ...arithmetic(mnemonic, first, second, operands.length), loadsAt: at, storesAt: at };
}

function arithmetic(mnemonic: string, first: readonly string[], second: readonly string[], count: number): Effects {
  if (/^(add|adc|sub|sbc|and|or|xor|cp)$/.test(mnemonic)) {
    const [to, from] = count === 2 ? [first, second] : [["a"], first];
    const withItself = to[0] === from[0];
    // `or a` and `and a` are the usual ways to clear the carry, whatever A holds.
    if (withItself && /^(and|or|cp)$/.test(mnemonic)) return NO_EFFECTS;
    if (withItself && /^(sub|sbc|xor)$/.test(mnemonic)) return compute([], to);
    return { ...compute([...to, ...from], mnemonic === "cp" ? [] : to), adds: to.length === 2 };
  }
  if (mnemonic === "inc" || mnemonic === "dec") return { ...compute(first, first), adds: true };
  if (mnemonic === "bit") return compute(second, []);
  // These build a value a bit at a time, often in a register that held nothing before.
  if (mnemonic === "set" || mnemonic === "res") return compute([], second);
  if (mnemonic === "rl" || mnemonic === "rr") return compute([], [...first, ...second]);
  if (mnemonic === "rla" || mnemonic === "rra") return compute([], ["a"]);
  if (/^(neg|daa|cpl|rlca|rrca)$/.test(mnemonic)) return compute(["a"], ["a"]);
  return /^(rlc|rrc|s[lr][al])$/.test(mnemonic) ? compute(first, [...first, ...second]) : NO_EFFECTS;
}

/** The pointers move on within their arrays, so they are not among the writes. */
function block(mnemonic: string): Effects {
  const [source, destination] = [addressing("(hl)"), addressing("(de)")];
  const counted = compute(mnemonic.endsWith("r") ? ["b", "c"] : [], []);
  if (mnemonic.startsWith("ld")) return { ...counted, loadsAt: source, storesAt: destination };
  return mnemonic.startsWith("cp") ? { ...compute(["a"], []), loadsAt: source } : NO_EFFECTS;
}

function compute(uses: readonly string[], writes: readonly string[]): Effects {
  return { uses, writes, copies: [] };
}

function move(to: readonly string[], from: readonly string[]): Effects {
  if (from.length === 0 || (to.length !== from.length && to[0] !== MEMORY && from[0] !== MEMORY))
    return compute([], to);
  const length = Math.max(to.length, from.length);
  return { ...NO_EFFECTS, copies: Array.from({ length }, (_, part) => [to[part] ?? MEMORY, from[part] ?? MEMORY]) };
}

function addressing(operand: string): Addressing | undefined {
  if (operand === "(nn)") return { registers: [] };
  const pair = /^\((bc|de|hl|sp|ix|iy)/.exec(operand)?.[1];
  return pair === undefined ? undefined : { registers: PARTS[pair] ?? [] };
}
