import type { Architecture, Instruction } from "../../cores/architecture.ts";
import type { Program } from "../../cores/backend.ts";
import { type Addressing, type Effects, MEMORY, NO_EFFECTS } from "../../cores/effects.ts";
import type { Options } from "../../cores/options.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import { decodeAt } from "../emulator/decode.ts";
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
  /** `maybeReturn` is a jump through a register that may hold a copy of the return address, as in `jr $s7`. */
  flow: Instruction["flow"] | "maybeReturn";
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
  readsSaved: readonly number[];
  stackPointer: "kept" | "adjusted" | "replaced";
}

/** Whether an instruction may begin or end a call. */
export function isTransfer({ flow }: Plan): boolean {
  return flow === "call" || flow === "return" || flow === "maybeReturn";
}

/** Of the call at an address. */
export function returnAddressOf({ size, delaySlot }: Plan, address: number): number {
  return address + (delaySlot ? 2 * size : size);
}

/** A register's number is its place in the architecture's list. */
export function numbersOf({ registers }: Architecture, names: readonly string[]): number[] {
  return names.map((name) => registers.findIndex((each) => each.name === name)).filter((number) => number >= 0);
}

/** A spec runs one program many times. A plan holds for as long as memory has the units that it was made from. */
const PLANS = new WeakMap<Program, Map<number, { units: readonly number[]; plan: Plan }>>();

export function planAt(emulator: Emulator, arrays: Arrays, address: number): Plan {
  const { cpu, program } = emulator;
  const plans = getOrAdd(PLANS, program, () => new Map());
  const known = plans.get(address);
  if (known?.units.every((unit, offset) => cpu.peek(address + offset) === unit)) return known.plan;
  const plan = makePlan(emulator, arrays, address);
  plans.set(address, { units: Array.from({ length: plan.size }, (_, offset) => cpu.peek(address + offset)), plan });
  return plan;
}

function makePlan(emulator: Emulator, arrays: Arrays, address: number): Plan {
  const { cpu, source } = emulator;
  const { architecture } = cpu;
  const { stackPointer, saved, temporaries, returnRegister } = architecture.convention;
  const { flow, size, target } = decodeAt(cpu, address);
  const described = effectsAt(emulator, address);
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
  const changed = changedBy(effects);
  const addressed = [...(loadsAt?.registers ?? []), ...(storesAt?.registers ?? [])];
  const adjusts = uses.includes(stackPointer) || between.some(([to, from]) => to === stackPointer && from === to);
  return {
    flow: flow === "jump" && target === undefined && returnRegister ? "maybeReturn" : flow,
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
    readsSaved: numbers(
      [...uses, ...addressed, ...between.map(([, from]) => from)].filter((name) => saved.includes(name)),
    ),
    stackPointer: !changed.includes(stackPointer) ? "kept" : adjusts ? "adjusted" : "replaced",
  };
}

/** The registers that a program may use without setting them. */
export function registersGiven(emulator: Emulator): string[] {
  const { cpu, program } = emulator;
  const { registers, convention } = cpu.architecture;
  const { stackPointer, setAtStart, zeroAtStart } = convention;
  const given = setAtStart ?? registers.flatMap(({ name }) => (cpu.register(name) === 0 ? [] : [name]));
  // A counter may start from the promised zero. Only a register that no instruction changes is then a mistake.
  const code = zeroAtStart ? program.sourceMap.filter(({ kind }) => kind === "code") : [];
  return [stackPointer, ...given, ...new Set(code.flatMap(({ address }) => changedBy(effectsAt(emulator, address))))];
}

export function effectsAt({ cpu, job, program }: Emulator, address: number): Effects {
  const options = { ...(job.options as Options), ...program.picked };
  return cpu.architecture.effects?.((at) => cpu.peek(at), address, options) ?? NO_EFFECTS;
}

function changedBy({ writes, copies }: Effects): string[] {
  return [...writes, ...copies.map(([to]) => to)];
}

/** Code with no source, such as a ROM, is not the user's to mend: all that it gives counts as set. */
function trusted(effects: Effects, stackPointer: string): Effects {
  const uses = effects.uses.filter((name) => name === stackPointer);
  return { uses, writes: changedBy(effects), copies: [], delaySlot: effects.delaySlot };
}
