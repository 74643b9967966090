import { sameContent } from "../../harness/edits/draft.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { captureRun, runAtPowerOn, type SavedRun } from "../../harness/formats/saved-run.ts";
import { build, isBuilt, mainContent } from "../../harness/program/job.ts";
import { editsOf } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";

/** What a link or a save state is made from. */
export interface Shared {
  run: SavedRun;
  /** False if there is only the text, and no run of it. */
  hasRun: boolean;
}

export const NOT_RUN =
  "This holds the source as it is in the editor. It starts at power-on, because that source is not the program that is running.";

/** Always the text on screen. The machine beside it may still be running an earlier version. */
export function sharedOf(entry: Entry, emulator: Emulator | undefined): Shared {
  const { typed, built, unbuilt, title } = editsOf(entry);
  const about = { title, controls: entry.spec?.controls ?? {} };
  const isSound = !unbuilt.peek() && isBuilt(built.peek()) && build(built.peek()).ok;
  return emulator && isSound && sameContent(mainContent(emulator.job), mainContent(built.peek()))
    ? { run: captureRun(emulator, about), hasRun: true }
    : { run: runAtPowerOn(typed.peek(), about), hasRun: false };
}
