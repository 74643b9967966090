import type { Range } from "../../cores/cpu.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { bankMeant, isPagedIn } from "../emulator/expression.ts";
import { registerNamed } from "../emulator/names.ts";
import { lastInstruction, searchBack } from "../emulator/search-back.ts";
import { UsageError } from "../errors.ts";
import type { Slices } from "../slices.ts";
import { BreakpointDetector, type Cause, type Hit } from "./breakpoint-detector.ts";
import { rangeOf, type Trigger } from "./breakpoints.ts";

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
    return yield* lastChange(emulator, [() => cpu.register(name)]);
  }
  if ("address" in location) {
    const size = location.size ?? emulator.cpu.architecture.wordUnits;
    const range = rangeOf(location.address, size, emulator);
    const bank = bankMeant(location.address, range.start, emulator) ?? emulator.cpu.bankAt?.(range.start);
    return yield* lastStore(emulator, range, bank);
  }
  return yield* lastDrawing(emulator, location.x, location.y);
}

/** What gave a pixel its colour. If that has never changed, what last changed the memory behind the pixel. */
function* lastDrawing(emulator: Emulator, x: number, y: number): Slices<Cause | undefined> {
  const { display, cpu } = emulator.machine;
  if (!(x >= 0 && x < display.width && y >= 0 && y < display.height))
    throw new UsageError(`the screen has no pixel at ${x}, ${y}; it is ${display.width} by ${display.height}`);
  const { drawnAt, colour, memory = [] } = display.inspect?.(Math.floor(x), Math.floor(y)) ?? {};
  if (drawnAt !== undefined) return yield* visit(emulator, drawnAt, () => ({ cycle: drawnAt, address: cpu?.pc }));
  if (!cpu) return colour && (yield* lastTransfer(emulator, colour));
  const units = memory.flatMap(({ address, size, bank }) =>
    Array.from({ length: size }, (_, offset) => () => cpu.peek(address + offset, bank)),
  );
  return (yield* lastChange(emulator, colour ? [colour] : [])) ?? (yield* lastChange(emulator, units));
}

function* lastChange(emulator: Emulator, values: readonly (() => number)[]): Slices<Cause | undefined> {
  const triggers = values.map((value) => ({ breakpoint: { change: "" }, value }));
  return triggers.length > 0 ? (yield* lastHit(emulator, () => triggers))?.cause : undefined;
}

/** The last transfer to the display that changed `colour`. */
function* lastTransfer(emulator: Emulator, colour: () => number): Slices<Cause | undefined> {
  const { machine } = emulator;
  const { display } = machine;
  const stopWatching = (): void => {
    display.onTransfer = undefined;
  };
  try {
    return yield* searchBack(emulator, emulator.cycles, () => {
      let [before, cause] = [colour(), undefined as Cause | undefined];
      display.onTransfer = () => {
        if (colour() !== before) cause = { cycle: machine.cycles, lines: machine.runningLines?.() };
        before = colour();
      };
      const last = (): Cause | undefined => {
        stopWatching();
        return cause;
      };
      return { observer: {}, last };
    });
  } finally {
    stopWatching();
  }
}

function* lastStore(emulator: Emulator, writes: Range, bank: number | undefined): Slices<Cause | undefined> {
  const { cpu } = emulator;
  const breakpoint = { write: writes.start };
  const units = Array.from({ length: writes.end - writes.start }, (_, offset) => {
    const value = (): number => cpu.peek(writes.start + offset, bank);
    return { breakpoint, value, now: value() };
  });
  const holds = (): number => Number(isPagedIn(bank, writes.start, emulator));
  // Edits and devices change memory with no store. Looking for that is slow, so it is done only where it shows.
  const triggers = (): Trigger[] => [
    { breakpoint, writes, holds },
    ...units.filter(({ value, now }) => value() !== now),
  ];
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
