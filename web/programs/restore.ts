import { sameVersion, type Version } from "../../harness/edits/draft.ts";
import type { KeptProgram } from "../../harness/formats/kept-program.ts";
import { mainName, singleFileJob } from "../../harness/program/job.ts";
import { backendOf } from "../../harness/program/machines.ts";
import { shelves } from "../storage.ts";
import { notify } from "../ui/notices.tsx";
import { loadInBackground } from "./background-load.ts";
import { addEntry, currentId, editsOf, entries, entryOf, freeId, replaceEntry, setAside } from "./bench.ts";
import { type Entry, isOwn, keyOf, openEntry } from "./entry.ts";
import { storedPrograms } from "./keeper.ts";

/** Fills the bench with the shipped games or the served files, and with all that the user had there. */
export async function restoreBench(standing: readonly Entry[]): Promise<void> {
  entries.value = standing.map((entry) => editsOf(entry).entry.peek());
  currentId.value = standing[0].id;
  const serving = standing[0].source === "served";
  const stored = storedPrograms();
  for (const { name, kept } of stored) {
    if (!kept || kept.closed || kept.source === "served" || (kept.source === "shipped" && serving)) continue;
    // A file that was opened some other day must not hide a served one of the same name.
    const served = serving ? standing.find(({ id }) => id === kept.id) : undefined;
    if (served && kept.replaces !== keyOf(served)) continue;
    const entry = await reopen(name, kept);
    if (entry && !serving && isOwn(kept) && kept.source !== "earlier") currentId.value = entry.id;
  }
  if (serving) {
    const isServed = ({ id }: Entry): number => Number(standing.some((each) => each.id === id));
    entries.value = entries.value.toSorted((a, b) => isServed(b) - isServed(a));
    standing.forEach(setAsideIfChanged);
  }
  const error = stored.find((each) => each.error)?.error;
  if (error) notify(`${error}\nThe stored data is unchanged, and is listed under Your programs.`);
}

/** A served file that has changed since the page last saw it may be somebody else's file of that name. */
function setAsideIfChanged(served: Entry): void {
  if (!served.spec || sameVersion(editsOf(served).base.peek(), served.spec.job)) return;
  setAside(served);
  replaceEntry(served);
}

/** Puts a kept program on the bench. Edits to what is no longer shipped or served become a program of their own. */
export async function reopen(name: string, kept: KeptProgram): Promise<Entry | undefined> {
  const entry = await loadInBackground(() => entryOf(kept));
  if (entry) replaceEntry(entry);
  if (entry || !kept.draft || !kept.machine) return entry;
  const created = createProgram(kept.machine, kept.draft);
  if (shelves.programs.refusal(keyOf(created)) === undefined) shelves.programs.write(name, undefined);
  return created;
}

/** Puts a new program on the bench: by default, the machine's template. */
export function createProgram(machine: string, version?: Version): Entry {
  const { template, extensions } = backendOf(machine);
  const { files, options, ...job } = version ?? singleFileJob(machine, freeId(`untitled${extensions[0]}`), template);
  const path = mainName(job);
  const entry = openEntry({ id: freeId(path), path, files, overrides: { machine, options }, source: "created" });
  addEntry(entry);
  return entry;
}
