import type { Emulator } from "../../harness/emulator/emulator.ts";
import { messageOf } from "../../harness/errors.ts";
import { type Past, replay } from "../../harness/formats/replay.ts";
import { Cancelled, finishInTurns } from "../../harness/slices.ts";
import { notify } from "../ui/notices.tsx";

/** The input log and the position that a link or a save state brought. */
export type Arrival = Past;

const NOTICE_MS = 500;

/**
 * Takes an emulator of the entry's job from power-on to the arrival's position, giving the page its turns. `onProgress`
 * gets 0 to 1; without it, a notice shows the progress. Aborting leaves the machine where it has got to. It never
 * rejects: it tells the user of any trouble.
 */
export async function replayArrival(
  emulator: Emulator,
  arrival: Arrival,
  signal: AbortSignal,
  onProgress?: (done: number) => void,
): Promise<void> {
  let noticed = performance.now();
  let lastWord: string | undefined;
  const announce = (done: number): void => {
    if (performance.now() - noticed < NOTICE_MS) return;
    [noticed, lastWord] = [performance.now(), ""];
    notify(`Replaying the run: ${Math.floor(done * 100)}%. Starting again gives it up.`);
  };
  try {
    const onTurn = (): void => (onProgress ?? announce)(emulator.cycles / arrival.position);
    const same = await finishInTurns(replay(emulator, arrival), { signal, onTurn });
    if (!same)
      lastWord = "This run has turned out differently from when it was saved. Its program and input are whole.";
  } catch (error) {
    if (!(error instanceof Cancelled)) lastWord = messageOf(error);
  }
  if (lastWord !== undefined) notify(lastWord);
}
