import type { Emulator } from "../emulator/emulator.ts";
import { registerNamed } from "../emulator/names.ts";
import { lastInstruction, searchBack } from "../emulator/search-back.ts";
import { UsageError } from "../errors.ts";
import type { Slices } from "../slices.ts";
import { BreakpointDetector, type Cause, type Hit } from "./breakpoint-detector.ts";
import { type Range, rangeOf, type Trigger } from "./breakpoints.ts";

/** Something that a program can write. A memory location is a word unless `size` gives its units. */
export type Location = { register: string } | { address: number | string; size?: number } | { x: number; y: number };

export interface Cost {
  address: number;
  /** With any time that the hardware held it up. */
  cycles: number;
}

/** `triggers` is asked at the start of each stretch. What was done at cycle `before` or later does not count. */
export function lastHit(
  emulator: Emulator,
  triggers: () => readonly Trigger[],
  before = Number.POSITIVE_INFINITY,
): Slices<Hit | undefined> {
  return searchBack(emulator, emulator.cycles, () => {
    const detector = new BreakpointDetector(emulator.machine, triggers(), before);
    const last = (): Hit | undefined => {
      detector.settle();
      return detector.hit;
    };
    return { observer: detector.recorder(), last };
  });
}

/** For a register, which no probe watches, this is the last change of its value. */
export function* lastWrite(emulator: Emulator, location: Location): Slices<Cause | undefined> {
  if ("register" in location) {
    const { cpu } = emulator;
    const { name } = registerNamed(cpu.architecture, location.register);
    const trigger = { breakpoint: { change: name }, value: () => cpu.register(name) };
    return (yield* lastHit(emulator, () => [trigger]))?.cause;
  }
  if ("address" in location) {
    const size = location.size ?? emulator.cpu.architecture.wordUnits;
    return yield* lastStore(emulator, [rangeOf(location.address, size, emulator)]);
  }
  const { display } = emulator.machine;
  const { x, y } = location;
  if (!(x >= 0 && x < display.width && y >= 0 && y < display.height))
    throw new UsageError(`the screen has no pixel at ${x}, ${y}; it is ${display.width} by ${display.height}`);
  const { drawnAt, memory = [] } = display.inspect?.(Math.floor(x), Math.floor(y)) ?? {};
  if (drawnAt !== undefined)
    return yield* visit(emulator, drawnAt, () => ({ cycle: drawnAt, address: emulator.machine.cpu?.pc }));
  const ranges = memory.map(({ address, size }) => ({ start: address, end: address + size }));
  return ranges.length > 0 ? yield* lastStore(emulator, ranges) : undefined;
}

function* lastStore(emulator: Emulator, ranges: readonly Range[]): Slices<Cause | undefined> {
  const { cpu } = emulator;
  const stores = ranges.map((writes) => ({ breakpoint: { write: writes.start }, writes }));
  const units = ranges.flatMap(({ start, end }) =>
    Array.from({ length: end - start }, (_, offset) => {
      const value = (): number => cpu.peek(start + offset);
      return { breakpoint: { write: start }, value, now: value() };
    }),
  );
  // Edits and devices change memory with no store. Looking for that is slow, so it is done only where it shows.
  const triggers = (): Trigger[] => [...stores, ...units.filter(({ value, now }) => value() !== now)];
  return (yield* lastHit(emulator, triggers))?.cause;
}

export function* lastCost(emulator: Emulator): Slices<Cost | undefined> {
  const last = yield* lastInstruction(emulator, () => true);
  if (!last) return undefined;
  return yield* visit(emulator, last.cycle + 1, () => ({
    address: last.address,
    cycles: emulator.cycles - last.cycle,
  }));
}

/** Looks at another moment, and comes back. */
function* visit<Seen>(emulator: Emulator, cycle: number, look: () => Seen): Slices<Seen> {
  const comeBack = emulator.mark();
  try {
    yield* emulator.seeking(cycle);
    return look();
  } finally {
    comeBack();
  }
}
