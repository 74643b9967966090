/** The call stack and the variables of a compiled program, as they are now. */
import type { Assembly } from "../../cores/backend.ts";
import type { Cpu } from "../../cores/cpu.ts";
import type { AddressRange, DebugInfo, Place, Variable } from "../../cores/debug-info.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import { SourceIndex, type SourceLine } from "../program/source-index.ts";
import { type CallInProgress, callsInProgress } from "./call-frames.ts";
import { type Storage, type Value, ValueReader } from "./values.ts";

export type { Value };

export interface StackFrame {
  /** The next instruction, or for a caller the call. */
  address: number;
  /** Of the function. */
  name: string;
  line?: SourceLine;
  /** The parameters, and then the local variables that are in scope. */
  variables: Value[];
}

export interface Variables {
  /** Innermost first, as far as `main`. */
  frames: StackFrame[];
  globals: Value[];
}

const NOTHING: DebugInfo = { types: [], globals: [], functions: [], frames: [] };
const indices = new WeakMap<Assembly, SourceIndex>();

export function readVariables(program: Assembly, cpu: Cpu): Variables {
  const { types, globals, frames: rules } = program.debugInfo ?? NOTHING;
  const source = getOrAdd(indices, program, () => new SourceIndex(program));
  const reader = new ValueReader(types, cpu, source);
  const calls = callsInProgress(rules, cpu);

  const read = ({ name, type, places }: Variable, call: CallInProgress, isSet = true): Value => {
    const place = places.find(({ during }) => !during || holds(during, call.position));
    const storage = place && (isSet || place.during || place.kind === "address") && storageOf(place, call, cpu);
    if (storage) return reader.read({ name, type: types[type], storage });
    return { name, type: types[type].name, text: !place ? "(optimised away)" : isSet ? "(unknown)" : "(not set yet)" };
  };
  const frameOf = (call: CallInProgress): StackFrame => {
    const { address, position } = call;
    const running = source.functionAt(address);
    const inScope =
      running?.variables.filter(({ scope }) => !scope || scope.some((range) => holds(range, position))) ?? [];
    // An inner block's variable hides an outer one of the same name.
    const visible = [...new Map(inScope.map((variable) => [variable.name, variable])).values()];
    return {
      address,
      name: running?.name ?? source.describe(address),
      line: source.lineAt(address),
      variables: visible.map((variable) => read(variable, call, position >= (running?.body ?? 0))),
    };
  };
  const frames = calls.map(frameOf);
  const outermost = frames.findLastIndex(({ name }) => name === "main");
  return {
    frames: outermost < 0 ? frames : frames.slice(0, outermost + 1),
    globals: globals.map((variable) => read(variable, calls[0])),
  };
}

function holds({ address, end }: AddressRange, position: number): boolean {
  return position >= address && position < end;
}

function storageOf(
  place: Place,
  { register, frameAddress }: CallInProgress,
  { architecture }: Cpu,
): Storage | undefined {
  const offsetFrom = (base: number | undefined, offset: number): Storage | undefined =>
    base === undefined ? undefined : { address: ((base + offset) >>> 0) % 2 ** architecture.addressBits };
  switch (place.kind) {
    case "address":
      return { address: place.address };
    case "based":
      return offsetFrom(register(place.register), place.offset);
    case "frame":
      return offsetFrom(frameAddress, place.offset);
    case "constant":
      return { bytes: bytesOf(place.value, 64) };
    case "registers": {
      const bitsOf = (name: string): number => architecture.registers.find((each) => each.name === name)?.bits ?? 32;
      if (place.registers.some((name) => register(name) === undefined)) return undefined;
      return { bytes: place.registers.flatMap((name) => bytesOf(register(name) ?? 0, bitsOf(name))) };
    }
  }
}

function bytesOf(value: number, bits: number): number[] {
  return Array.from({ length: bits / 8 }, (_, at) => Math.floor(value / 256 ** at) & 0xff);
}
