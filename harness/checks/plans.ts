import type { Architecture, Instruction } from "../../cores/architecture.ts";
import { type Addressing, type Effects, MEMORY, NO_EFFECTS } from "../../cores/effects.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Arrays } from "./arrays.ts";
import { SET } from "./marks.ts";

export interface Access {
  registers: readonly number[];
  /** The mark of the array whose address is a constant of the instruction, as in `[table + I]`. */
  array: number;
}

/** An instruction's `Effects` with registers as numbers, worked out once for its address. */
export interface Plan {
  flow: Instruction["flow"];
  size: number;
  delaySlot: boolean;
  /** With the registers that make an address. */
  uses: readonly number[];
  /** Those that the result is computed from. */
  operands: readonly number[];
  writes: readonly number[];
  copiesTo: readonly number[];
  copiesFrom: readonly number[];
  /** The registers that it loads, and those that it stores, low part first. */
  loads: readonly number[];
  stores: readonly number[];
  usesMemory: boolean;
  copiesMemory: boolean;
  loadsAt: Access | undefined;
  storesAt: Access | undefined;
  adds: boolean;
  /** The mark of the array whose address it works out. */
  named: number;
  serviceArguments: readonly number[] | undefined;
  /** The registers that it changes and that a procedure must restore. */
  changesSaved: readonly number[];
  stackPointer: "kept" | "adjusted" | "replaced";
}

/** A register's number is its place in the architecture's list. */
export function numbersOf({ registers }: Architecture, names: readonly string[]): number[] {
  return names.map((name) => registers.findIndex((each) => each.name === name)).filter((number) => number >= 0);
}

export function planAt({ cpu, job, program, source }: Emulator, arrays: Arrays, address: number): Plan {
  const { architecture } = cpu;
  const { stackPointer, saved, temporaries } = architecture.convention;
  const peek = (at: number): number => cpu.peek(at);
  const { flow, size } = architecture.decode(peek, address);
  const described = architecture.effects?.(peek, address, { ...job.options, ...program.picked }) ?? NO_EFFECTS;
  const effects = source.spanAt(address) ? described : trusted(described, stackPointer);
  const { uses, writes, copies, loadsAt, storesAt } = effects;
  const numbers = (names: readonly string[]): number[] => numbersOf(architecture, names);
  const named = arrays.namedAt(address);
  const access = (at: Addressing | undefined): Access | undefined =>
    at && {
      registers: numbers(at.registers),
      array: named !== SET && at.registers.length > 0 && at.offset === arrays.startOf(named) ? named : SET,
    };
  const between = copies.filter((pair) => !pair.includes(MEMORY));
  const changed = [...writes, ...copies.map(([to]) => to)];
  const addressed = [...(loadsAt?.registers ?? []), ...(storesAt?.registers ?? [])];
  const adjusts = uses.includes(stackPointer) || between.some(([to, from]) => to === stackPointer && from === to);
  return {
    flow,
    size,
    delaySlot: effects.delaySlot === true,
    // Some simulators let `main` end by returning through a register that was never set.
    uses: flow === "return" ? [] : numbers([...uses, ...addressed]),
    operands: numbers(uses),
    writes: numbers(writes),
    copiesTo: numbers(between.map(([to]) => to)),
    copiesFrom: numbers(between.map(([, from]) => from)),
    loads: numbers(copies.flatMap(([to, from]) => (from === MEMORY ? [to] : []))),
    stores: numbers(copies.flatMap(([to, from]) => (to === MEMORY ? [from] : []))),
    usesMemory: uses.includes(MEMORY),
    copiesMemory: copies.some(([to, from]) => to === MEMORY && from === MEMORY),
    loadsAt: access(loadsAt),
    storesAt: access(storesAt),
    adds: effects.adds === true,
    named: loadsAt || storesAt ? SET : named,
    serviceArguments: effects.serviceArguments && numbers(effects.serviceArguments),
    changesSaved: temporaries ? numbers(changed.filter((name) => saved.includes(name))) : [],
    stackPointer: !changed.includes(stackPointer) ? "kept" : adjusts ? "adjusted" : "replaced",
  };
}

/** Code with no source, such as a ROM, is not the user's to mend: all that it gives counts as set. */
function trusted({ uses, writes, copies, delaySlot }: Effects, stackPointer: string): Effects {
  const changed = [...writes, ...copies.map(([to]) => to)];
  return { uses: uses.filter((name) => name === stackPointer), writes: changed, copies: [], delaySlot };
}
