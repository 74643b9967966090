import { messageOf, UsageError } from "../../harness/errors.ts";
import { type KeptProgram, readKept, writeKept } from "../../harness/formats/kept-program.ts";
import type { Origin } from "./entry.ts";
import { KEY_PREFIX, storedKeys } from "./storage-keys.ts";

export interface StoredRecord {
  key: string;
  text: string;
  /** Missing if it is damaged or from a newer release; `error` then says which. */
  kept?: KeptProgram;
  error?: string;
}

/** A game and a program that was dropped in its place share an id, and each has edits of its own. */
export function keyOf(id: string, { path, overrides }: Omit<Origin, "files">): string {
  return `${KEY_PREFIX}${JSON.stringify([id, overrides.program ?? path])}`;
}

export function recordAt(key: string): StoredRecord | undefined {
  let text: string | null;
  try {
    text = localStorage.getItem(key);
  } catch {
    return undefined;
  }
  if (text === null) return undefined;
  try {
    return { key, text, kept: readKept(text) };
  } catch (error) {
    if (error instanceof UsageError) return { key, text, error: error.message };
    throw error;
  }
}

/** A record that cannot be read is never written over: the program then goes under a longer key. */
function find(key: string): Pick<StoredRecord, "key" | "kept"> {
  const records = storedKeys()
    .filter((each) => each.startsWith(key))
    .map(recordAt);
  let free = key;
  while (records.some((record) => record?.key === free)) free += "+";
  return records.find((record) => record?.kept) ?? { key: free };
}

export function load(key: string): KeptProgram | undefined {
  return find(key).kept;
}

/** Undefined removes it. Returns the reason if the browser would not store it. */
export function store(key: string, kept: KeptProgram | undefined): string | undefined {
  try {
    const place = find(key);
    if (kept) localStorage.setItem(place.key, writeKept(kept));
    else if (place.kept) localStorage.removeItem(place.key);
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return messageOf(error);
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    return full ? "The browser's storage is full." : "The browser does not allow this page to store anything.";
  }
}
