import type { Emulator } from "../emulator/emulator.ts";
import { registerNamed } from "../emulator/names.ts";
import type { Observer } from "../emulator/observers.ts";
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

/** Watches one stretch of the past, and then gives the last thing of interest in it. */
interface Scan<Found> {
  observer: Observer;
  last(): Found | undefined;
}

const FIRST_STRETCH_CYCLES = 4096;
const STRETCH_GROWTH = 6;
const LONGEST_STRETCH_SLICES = 1024;

/** Shows an observer everything from the present up to `to`. */
export function* replayTo(emulator: Emulator, to: number, observer: Observer): Slices<void> {
  for (;;) {
    const target = Math.min(to, emulator.cycles + emulator.timeline.sliceCycles);
    emulator.replayTo(target, observer);
    if (emulator.cycles < target || emulator.cycles >= to) return;
    yield;
  }
}

/**
 * Replays ever longer stretches, from cycle `end` backwards, so that the cost depends on how far back the answer lies.
 * However it ends, the machine is left as it was.
 */
function* searchBack<Found>(emulator: Emulator, end: number, startScan: () => Scan<Found>): Slices<Found | undefined> {
  emulator.needHistory();
  const longest = LONGEST_STRETCH_SLICES * emulator.timeline.sliceCycles;
  const comeBack = emulator.mark();
  try {
    for (let to = end, length = FIRST_STRETCH_CYCLES; to > 0; ) {
      const from = Math.max(0, to - length);
      yield* emulator.seeking(from);
      const scan = startScan();
      yield* replayTo(emulator, to, scan.observer);
      const found = scan.last();
      if (found !== undefined) return found;
      [to, length] = [from, Math.min(longest, length * STRETCH_GROWTH)];
    }
    return undefined;
  } finally {
    comeBack();
  }
}

/** The last instruction before the present that `wanted` accepts, asked just before it ran. */
export function lastInstruction(
  emulator: Emulator,
  wanted: (address: number) => boolean,
): Slices<Required<Cause> | undefined> {
  return searchBack(emulator, emulator.timeline.idleSince(), () => {
    let [cycle, address] = [-1, 0];
    const execute = (next: number): void => {
      if (!wanted(next)) return;
      cycle = emulator.cycles;
      address = next;
    };
    return { observer: { execute }, last: () => (cycle < 0 ? undefined : { cycle, address }) };
  });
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
