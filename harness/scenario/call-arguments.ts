/** Hands a `call` step's arguments to the procedure. Strings and arrays lie on the stack, as a caller's own would. */
import type { Emulator } from "../emulator/emulator.ts";
import { numberOf, readNumber } from "../emulator/expression.ts";
import { UsageError } from "../errors.ts";
import { asList, type MemoryContents, MODEL, type RegisterCheck, realOf } from "../spec/fields.ts";
import { type Argument, type Call, DATA_TYPES, type DataArgument } from "../spec/procedure-fields.ts";
import { showArgument } from "./matcher.ts";
import { isTyped, memoryEntry, readContents, unitsOf } from "./memory.ts";
import type { Found } from "./results.ts";
import type { ScenarioState } from "./state.ts";

/** In words. No convention aligns the stack more strictly, or lets a procedure use more of its caller's frame. */
const ALIGNMENT = 4;
/** The units on both sides of a string or array hold this, so that reading or writing past its ends shows. */
const FENCE = 0x55;
const FENCE_WORDS = 2;
const SHOWN_CHARACTERS = 80;

interface Placed {
  given: DataArgument;
  contents: MemoryContents | undefined;
  /** Among all the arguments, from 0. */
  index: number;
  address: number;
  units: number;
}

export class CallArguments {
  /** What to set before the call. */
  readonly registers: [string, RegisterCheck][] = [];
  /** The stack pointer is among the `registers`. */
  readonly usesStack: boolean;
  private readonly state: ScenarioState;
  private readonly placed: Placed[] = [];
  private readonly fenceUnits: number;
  private readonly inArgs: number;
  private top: number;

  /** Writes the memory that they need. */
  constructor(state: ScenarioState, { args = [], stack = [] }: Call) {
    const { emulator } = state;
    const { convention, wordUnits } = emulator.cpu.architecture;
    this.state = state;
    this.fenceUnits = FENCE_WORDS * wordUnits;
    this.inArgs = args.length;
    this.top = emulator.cpu.register(convention.stackPointer);
    const free = { whole: [...convention.arguments], real: [...(convention.floatArguments ?? [])] };
    const stacked: MemoryContents[] = [];
    for (const [index, given] of [...args, ...stack].entries()) {
      const passed = typeof given === "object" && !isOneReal(given) ? this.place(given, index) : given;
      const register = index < args.length ? free[typeof passed === "object" ? "real" : "whole"].shift() : undefined;
      if (register !== undefined) this.registers.push([register, passed as RegisterCheck]);
      if (register !== undefined && !convention.argumentsHavePlaces) continue;
      stacked.push(typeof passed === "object" ? (passed as MemoryContents) : { word: numberOf(passed, emulator) });
    }
    this.usesStack = stacked.length + this.placed.length > 0;
    if (!this.usesStack) return;
    const pointer = this.push(stacked);
    this.registers.push([convention.stackPointer, pointer]);
    for (const [index, name] of convention.argumentsHavePlaces ? convention.arguments.entries() : [])
      this.registers.push([name, readNumber(emulator, pointer + index * wordUnits, wordUnits)]);
  }

  /** Of the string or array that is the argument with this number, from 1. */
  addressOf(number: number): number {
    const placed = this.placed.find(({ index }) => index === number - 1);
    if (!placed) throw new UsageError(`argument ${number} is not a string or an array`);
    return placed.address;
  }

  /** What is wrong with the strings and arrays once the procedure has returned. */
  *check(): Generator<Found> {
    const { emulator, spec } = this.state;
    for (const placed of this.placed) {
      const { index, address, units } = placed;
      const name = `argument ${index + 1}`;
      const path = index < this.inArgs ? ["args", index] : ["stack", index - this.inArgs];
      const wanted = this.wantedIn(placed);
      const mismatch = wanted && memoryEntry(emulator, { address, name }, wanted, spec.legend).check();
      if (mismatch) yield { ...mismatch, path };
      const isBroken = (at: number): boolean => emulator.read(at, this.fenceUnits).some((unit) => unit !== FENCE);
      if (isBroken(address - this.fenceUnits))
        yield { message: `the memory just before ${name} was overwritten`, path };
      if (isBroken(address + units))
        yield { message: `the memory just after the end of ${name} was overwritten`, path };
    }
  }

  private wantedIn({ given, contents, address, units }: Placed): MemoryContents | undefined {
    const { after, within, unchanged } = given;
    if (after === undefined) return unchanged ? contents : undefined;
    const { emulator, answers } = this.state;
    if (isTyped(after)) return answers.inMemory(emulator, address, after);
    const type = typeOf(given);
    const wanted =
      after === MODEL
        ? answers.next(() => readContents(emulator, address, type, units / unitsOf(emulator, type)))
        : after;
    if (type === "string") return { string: String(wanted) };
    return asList(wanted).length === 0 ? undefined : { [type]: wanted, within };
  }

  private place(given: DataArgument, index: number): number {
    const { emulator, spec } = this.state;
    const type = typeOf(given);
    const { string, count = 1 } = given;
    const length = string === undefined ? asList<unknown>(given[type]).length * count : string.length + 1;
    const units = length * unitsOf(emulator, type);
    const address = this.reserve(units + this.fenceUnits);
    this.top = address - this.fenceUnits;
    const contents = length === 0 ? undefined : ({ [type]: given[type], count } as MemoryContents);
    emulator.write(this.top, new Array(units + 2 * this.fenceUnits).fill(FENCE));
    if (contents) memoryEntry(emulator, address, contents, spec.legend).write();
    this.placed.push({ given, contents, index, address, units });
    return address;
  }

  /** Gives the new stack pointer. */
  private push(stacked: readonly MemoryContents[]): number {
    const { emulator, spec } = this.state;
    const { wordUnits } = emulator.cpu.architecture;
    let units = 0;
    const offsets = stacked.map((contents) => {
      const size = unitsOf(emulator, typeOf(contents as DataArgument));
      // A double is aligned to two words at most.
      const offset = roundUp(units, Math.min(size, 2 * wordUnits));
      units = offset + size;
      return offset;
    });
    const pointer = this.reserve(units + ALIGNMENT * wordUnits);
    for (const [index, contents] of stacked.entries())
      memoryEntry(emulator, pointer + offsets[index], contents, spec.legend).write();
    return pointer;
  }

  private reserve(units: number): number {
    const { addressBits, wordUnits } = this.state.emulator.cpu.architecture;
    const room = this.top || 2 ** addressBits;
    if (units >= room / 2) throw new UsageError("the stack has no room for these arguments");
    this.top = -roundUp(units - room, ALIGNMENT * wordUnits);
    return this.top;
  }
}

/** "`sort([3, 1, 2], 3)`" */
export function spellCall({ label, args, stack }: Call, emulator: Emulator): string {
  const spell = (given: Argument): string => {
    if (typeof given !== "object") return typeof given === "number" ? showArgument(given, emulator) : given;
    if (isOneReal(given)) return String(realOf((given.float ?? given.double) as number));
    const { string, count } = given;
    const items = `[${asList<unknown>(given[typeOf(given)]).join(", ")}]${count === undefined ? "" : ` x ${count}`}`;
    const whole = string === undefined ? items : JSON.stringify(string);
    return whole.length > SHOWN_CHARACTERS ? `${whole.slice(0, SHOWN_CHARACTERS)}…` : whole;
  };
  return `\`${label}${args || stack ? `(${[...(args ?? []), ...(stack ?? [])].map(spell).join(", ")})` : ""}\``;
}

function typeOf(given: DataArgument): (typeof DATA_TYPES)[number] {
  return DATA_TYPES.find((type) => type in given) ?? "word";
}

function isOneReal(given: DataArgument): boolean {
  const real = given.float ?? given.double;
  return real !== undefined && !Array.isArray(real) && Object.keys(given).length === 1;
}

function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
