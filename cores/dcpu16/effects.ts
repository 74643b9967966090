import type { Peek } from "../architecture.ts";
import { type Addressing, type Effects, MEMORY, NO_EFFECTS } from "../effects.ts";
import { decodeWord, hasExtraWord, type Operand, REGISTER_NAMES, Register, sidesInOrder } from "./encoding.ts";
import type { Mnemonic, Version } from "./instructions.ts";

/** Registers that no operand names. A device may answer in any of those of `HWI`. */
const IMPLIED_WRITES: Partial<Record<Mnemonic, readonly string[]>> = {
  HWQ: ["a", "b", "c", "x", "y"],
  HWI: ["a", "b", "c", "x", "y", "z"],
  RFI: ["a"],
};
const STACK: Addressing = { registers: ["sp"] };

export function effectsOf(version: Version, peek: Peek, address: number): Effects {
  const decoded = decodeWord(version, peek(address));
  const { info, target, source } = decoded;
  if (!info) return NO_EFFECTS;
  const { name, shape } = info;
  const [earlier] = sidesInOrder(version);
  const [targetAt, sourceAt] = (["target", "source"] as const).map((side) => {
    const wordsBefore = side !== earlier && hasExtraWord(decoded[earlier]) ? 2 : 1;
    return addressing(decoded[side], peek((address + wordsBefore) & 0xffff));
  });
  const [to, from] = [placeOf(target, targetAt), placeOf(source, sourceAt)];
  const stacks = name === "JSR" || [target, source].some((each) => each?.mode === "push" || each?.mode === "pop");
  const pointer = stacks ? ["sp"] : [];
  const effects: Effects = {
    uses: pointer,
    writes: [...pointer, ...(IMPLIED_WRITES[name] ?? [])],
    copies: [],
    // With two operands in memory, neither load can be told from the other.
    loadsAt: sourceAt && targetAt && info.category !== "move" ? undefined : (sourceAt ?? targetAt),
    storesAt: name === "JSR" ? STACK : targetAt,
  };
  const also = (uses: string[], writes: string[]): Effects => ({
    ...effects,
    uses: [...effects.uses, ...uses],
    writes: [...effects.writes, ...writes],
    adds: name === "ADD" || name === "SUB",
  });

  if (name === "IAG" || name === "HWN") return also([], from);
  if (shape !== "store") return also([...to, ...(name === "RFI" ? [] : from)], []);
  if (info.category === "move") {
    if (to.length > 0 && from.length > 0) return { ...effects, copies: [[to[0], from[0]]] };
    return also(target?.mode === "register" && target.register === Register.PC ? from : [], to);
  }
  const withItself = to[0] === from[0] && to[0] !== MEMORY && (name === "XOR" || name === "SUB");
  const withZero = source.mode === "short" && source.value === 0 && (name === "AND" || name === "MUL");
  return also(withItself || withZero ? [] : [...to, ...from], to);
}

function addressing(operand: Operand | undefined, extraWord: number): Addressing | undefined {
  if (operand?.mode === "push" || operand?.mode === "pop") return STACK;
  if (operand?.mode === "absolute") return { registers: [], offset: extraWord };
  if (operand?.mode !== "indirect" && operand?.mode !== "indexed") return undefined;
  return { registers: [REGISTER_NAMES[operand.register]], offset: operand.mode === "indexed" ? extraWord : 0 };
}

function placeOf(operand: Operand | undefined, at: Addressing | undefined): string[] {
  if (at) return [MEMORY];
  return operand?.mode === "register" && operand.register <= Register.SP ? [REGISTER_NAMES[operand.register]] : [];
}
