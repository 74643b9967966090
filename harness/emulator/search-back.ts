import type { Slices } from "../slices.ts";
import type { Emulator } from "./emulator.ts";
import type { Observer } from "./observers.ts";

/** Watches one stretch of the past, and then gives the last thing of interest in it. */
interface Scan<Found> {
  observer: Observer;
  last(): Found | undefined;
}

const FIRST_STRETCH_CYCLES = 4096;
const STRETCH_GROWTH = 6;
const LONGEST_STRETCH_SLICES = 1024;

/**
 * Replays ever longer stretches, from cycle `end` backwards, so that the cost depends on how far back the answer lies.
 * However it ends, the machine is left as it was.
 */
export function* searchBack<Found>(
  emulator: Emulator,
  end: number,
  startScan: () => Scan<Found>,
): Slices<Found | undefined> {
  emulator.needHistory();
  const longest = LONGEST_STRETCH_SLICES * emulator.timeline.sliceCycles;
  const comeBack = emulator.mark();
  try {
    for (let to = end, length = FIRST_STRETCH_CYCLES; to > 0; ) {
      const from = Math.max(0, to - length);
      yield* emulator.seeking(from);
      const scan = startScan();
      yield* emulator.replaying(to, scan.observer);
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
): Slices<{ cycle: number; address: number } | undefined> {
  return searchBack(emulator, emulator.timeline.idleSince(), () => {
    let [cycle, address] = [-1, 0];
    const execute = (next: number): void => {
      if (!wanted(next)) return;
      cycle = emulator.cycles;
      address = next;
    };
    return { observer: { execute, takesLines: true }, last: () => (cycle < 0 ? undefined : { cycle, address }) };
  });
}

/**
 * Goes back to just before the last instruction that `wanted` accepts, or by a millisecond without a CPU to look into.
 * `byLine` takes the lines of such a machine for instructions. False if there is none, and then the machine stays where it is.
 */
export function* stepBack(
  emulator: Emulator,
  wanted: (address: number) => boolean = () => true,
  byLine = false,
): Slices<boolean> {
  emulator.needHistory();
  const { cpu, lines, description, cycles: now } = emulator.machine;
  if (!cpu && !(lines && byLine)) {
    yield* emulator.seeking(Math.max(0, now - description.clockHz / 1000));
    return now > 0;
  }
  if (cpu && emulator.status === "faulted") {
    // A fault may take no time, so that only a fresh replay to the same cycle comes to the moment before it.
    yield* emulator.seeking(now, true);
    if (emulator.machine.status !== "faulted") return true;
  }
  const found = yield* lastInstruction(emulator, wanted);
  if (found) yield* emulator.seeking(found.cycle);
  return found !== undefined;
}
