// Version 0.1 kept an opened link only in the tab's history, until the user edited it.
import { unpackRun } from "../../harness/formats/link.ts";
import { jobOf } from "../../harness/formats/saved-run.ts";
import { debugShelf, shelves } from "../storage.ts";
import { loadInBackground } from "./background-load.ts";
import { addOpened, keptPrograms } from "./bench.ts";
import { entryOfRun, placeOf } from "./entry.ts";

/** The spec that version 0.1 made for a link. Its name is in the key of the breakpoints. */
const OLD_SPEC = "shared.yaml";

/** Opens the run under the id that the tab's address has. Other tabs may have other moments under that id. */
export async function reopenOldTab({ id, run: packed }: { id: string; run: string }): Promise<void> {
  // The user's edited version comes first.
  if (keptPrograms().some((kept) => kept.id === id && kept.draft)) return;
  const run = unpackRun(packed);
  await loadInBackground(() => jobOf(run));
  const entry = entryOfRun(run, id);
  const [from, to] = [{ ...entry, path: OLD_SPEC }, entry].map((each) => shelves.programs.prefix + placeOf(each));
  debugShelf.write(to, debugShelf.read(from) ?? debugShelf.read(to));
  debugShelf.write(from, undefined);
  addOpened(entry);
}
