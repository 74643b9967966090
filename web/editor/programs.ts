import { backendOf } from "../../harness/machines.ts";
import { freeName } from "../../harness/share/draft.ts";
import type { KeptProgram } from "../../harness/share/kept-program.ts";
import { addEntry, entries, removeEntry, replaceEntry } from "../bench/bench.ts";
import { type Entry, openEntry } from "../bench/entry.ts";
import { notify } from "../ui/notices.tsx";
import { forgetProject, hasEdits, projectOf } from "./project.ts";
import { keyOf, recordAt, type StoredRecord } from "./storage.ts";
import { storedKeys } from "./storage-keys.ts";

export function storedRecords(): StoredRecord[] {
  return storedKeys().flatMap((key) => recordAt(key) ?? []);
}

/** Puts a machine's template on the bench, under a name that is free. */
export function createProgram(machine: string): Entry {
  const { template, extensions } = backendOf(machine);
  const open = (path: string): Entry => openEntry({ path, overrides: { machine }, files: new Map([[path, template]]) });
  const taken = (path: string): boolean => entries.value.some(({ id }) => id === path) || hasEdits(open(path));
  const entry = open(freeName(`untitled${extensions[0]}`, taken));
  addEntry(entry);
  projectOf(entry).markCreated();
  return entry;
}

/** Puts back on the bench what the user had there. The edits join each entry as it arrives. */
export function restorePrograms(): void {
  const records = storedRecords();
  const serving = entries.value.some(({ served }) => served);
  for (const { kept } of records) {
    if (!kept || kept.closed || kept.source === "served" || (kept.source === "shipped" && serving)) continue;
    if (onBench(kept)) continue;
    const entry = entryOf(kept);
    if (entry.original) replaceEntry(entry);
    else entries.value = [...entries.value, entry];
  }
  const error = records.find((record) => record.error)?.error;
  if (error) notify(`${error}\nIt is left as it is, under File, Your programs, in the editor.`);
}

/** Returns its id on the bench. */
export function reopenProgram(kept: KeptProgram): string {
  const entry = onBench(kept) ?? entryOf(kept);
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

function entryOf(kept: KeptProgram): Entry {
  const { id, origin, machine, draft } = kept;
  const entry = openEntry(
    origin,
    id,
    entries.value.find((each) => each.id === id),
  );
  if (entry.spec) return entry;
  // Its spec or its file is no longer shipped or served. The user's version has all that it needs to run by itself.
  const bare = { path: draft.main, overrides: { machine, options: draft.options }, files: draft.files };
  const newId = freeName(`kept-${draft.main}`, (each) => entries.value.some((other) => other.id === each));
  return openEntry(bare, newId);
}
