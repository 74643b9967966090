import type { Slices } from "../slices.ts";
import type { Emulator, Stop } from "./emulator.ts";

export interface Goal {
  /** The cycle at which to give up. Without one there is no time limit. */
  end?: number;
  /** Asked before each instruction. True ends the slice as a `breakpoint`. Without it no probe is attached. */
  arrived?(address: number): boolean;
  /** The only addresses at which `arrived` can be true, where they are known. */
  onlyAt?: readonly number[];
  /** As for an `Observer`. */
  takesLines?: boolean;
  /** Called before each slice. It gives the cycle at which the slice ends. */
  beginSlice?(): number;
  /** Asked after each slice. By default the run goes on for as long as the program does. */
  carriesOn?(stop: Stop): boolean;
}

/** The one loop that runs a machine forwards to a goal. The first `next()` runs nothing, as it cannot be given a limit. */
export function* runToGoal(
  emulator: Emulator,
  {
    end = Number.POSITIVE_INFINITY,
    arrived,
    onlyAt,
    takesLines,
    beginSlice = () => emulator.cycles + emulator.timeline.sliceCycles,
    carriesOn = ({ reason }) => reason === "budget",
  }: Goal,
): Slices<Stop> {
  const remove = arrived && emulator.observe({ stopsAt: arrived, onlyAt, takesLines });
  try {
    for (;;) {
      const limit = yield;
      const target = Math.min(end, limit ?? end, beginSlice());
      const stop = emulator.runTo(target);
      if (!carriesOn(stop)) return stop;
      const timePassed = stop.reason === "budget" || stop.reason === "halted";
      if (timePassed && target === end && emulator.cycles >= Math.floor(end)) return stop;
    }
  } finally {
    remove?.();
  }
}
