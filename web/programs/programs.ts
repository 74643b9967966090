import { type Draft, freeName } from "../../harness/edits/draft.ts";
import type { KeptProgram } from "../../harness/formats/kept-program.ts";
import { backendOf } from "../../harness/program/machines.ts";
import { notify } from "../ui/notices.tsx";
import { addEntry, entries, removeEntry, replaceEntry } from "./bench.ts";
import { type Entry, openEntry } from "./entry.ts";
import { forgetProject, projectOf } from "./project.ts";
import { keyOf, load, recordAt, type StoredRecord } from "./storage.ts";
import { storedKeys } from "./storage-keys.ts";

export function storedRecords(): StoredRecord[] {
  return storedKeys().flatMap((key) => recordAt(key) ?? []);
}

/** Puts a machine's template on the bench. */
export function createProgram(machine: string): Entry {
  const { template, extensions } = backendOf(machine);
  const named = (main: string): Draft => ({ main, files: new Map([[main, template]]), options: {} });
  return create(machine, named(freeName(`untitled${extensions[0]}`, (name) => isTaken(name, name))));
}

function isTaken(id: string, path: string): boolean {
  return entries.value.some((entry) => entry.id === id) || load(keyOf(id, { path, overrides: {} })) !== undefined;
}

function create(machine: string, { main: path, files, options }: Draft): Entry {
  const entry = openEntry(
    { path, overrides: { machine, options }, files },
    freeName(path, (id) => isTaken(id, path)),
  );
  addEntry(entry);
  projectOf(entry).markCreated();
  return entry;
}

/** Puts back on the bench what the user had there. The edits join each entry as it arrives. */
export function restorePrograms(): void {
  const records = storedRecords();
  const serving = entries.value.some(({ served }) => served);
  for (const { key, kept } of records) {
    if (!kept || kept.closed || kept.source === "served" || (kept.source === "shipped" && serving)) continue;
    if (onBench(kept)) continue;
    const entry = entryOf(kept);
    if (entry?.original) replaceEntry(entry);
    else if (entry) entries.value = [...entries.value, entry];
    else if (isStored(create(kept.machine, kept.draft))) localStorage.removeItem(key);
  }
  const error = records.find((record) => record.error)?.error;
  if (error) notify(`${error}\nIt is left as it is, under File, Your programs, in the editor.`);
}

/** Returns its id on the bench. */
export function reopenProgram(kept: KeptProgram): string {
  const entry = onBench(kept) ?? entryOf(kept) ?? create(kept.machine, kept.draft);
  addEntry(entry);
  return entry.id;
}

/** A game or a served file goes back to its original. Anything else leaves the bench too. */
export function deleteProgram({ key, kept }: StoredRecord): void {
  const entry = kept && onBench(kept);
  if (entry) {
    const project = projectOf(entry);
    project.revert();
    project.apply(replaceEntry);
    project.flush();
    if (kept.source !== "created") return;
    if (entries.value.length > 1) removeEntry(entry);
  }
  if (kept) forgetProject(keyOf(kept.id, kept.origin));
  localStorage.removeItem(key);
}

function onBench({ id, origin }: KeptProgram): Entry | undefined {
  return entries.value.find((entry) => keyOf(entry.id, entry) === keyOf(id, origin));
}

function isStored(entry: Entry): boolean {
  return load(keyOf(entry.id, entry)) !== undefined;
}

/** Undefined if what was edited is no longer shipped or served. The draft can then become a program of its own. */
function entryOf({ id, origin, machine }: KeptProgram): Entry | undefined {
  const entry = openEntry(
    origin,
    id,
    entries.value.find((each) => each.id === id),
  );
  return entry.spec?.job.machine === machine ? entry : undefined;
}
