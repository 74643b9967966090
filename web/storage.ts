// All that the viewer keeps in the browser. `docs/sharing.md` lists the keys and their formats.
// In a sandboxed frame, even naming a storage throws, so every use of one is guarded.
import { signal } from "@preact/signals";
import { createStore, del, get, set, type UseStore } from "idb-keyval";
import { ifPossible } from "../harness/if-possible.ts";
import { notify } from "./ui/notices.tsx";

/** In characters. `localStorage` holds about five million in all, so longer texts move to IndexedDB. */
const LARGE = 100_000;
/** In `localStorage`, a value that starts with this is the key of the real text in IndexedDB. */
const POINTER = "retrobench.large.v1:";

/** Why the latest text of a key is not stored, by key. */
export const refusals = signal<ReadonlyMap<string, string>>(new Map());
/** The texts of the pointers that this tab has met. */
const largeTexts = new Map<string, string>();
/** By key, the texts that only this page has: they were refused, or are on their way to IndexedDB. */
const unstored = new Map<string, string>();
let database: UseStore | undefined;

/** Texts by name, under keys with one prefix. Reading never waits, and neither reading nor writing throws. */
export class Shelf {
  /** Changes whenever a text does, in this tab or another. Whatever calls `names` follows it. */
  readonly version = signal(0);
  readonly prefix: string;

  constructor(prefix: string) {
    this.prefix = prefix;
  }

  names(): string[] {
    this.version.value;
    const keys = new Set([...storedKeys(), ...unstored.keys()]);
    return [...keys].flatMap((key) => (key.startsWith(this.prefix) ? [key.slice(this.prefix.length)] : [])).sort();
  }

  /** A pointer whose text is lost is returned as it is, so that the record counts as damaged and is left alone. */
  read(name = ""): string | undefined {
    const text = unstored.get(this.prefix + name) ?? storedText(this.prefix + name);
    return text?.startsWith(POINTER) ? (largeTexts.get(text) ?? text) : text;
  }

  /** Undefined removes the text. If the browser refuses it, the user is told, and it lasts until the page closes. */
  write(name: string, text: string | undefined): void {
    store(this.prefix + name, text);
    this.version.value++;
  }

  /** Tells the user that something cannot be kept, and makes the page ask before it closes. */
  refuse(name: string, reason: string): void {
    setRefusal(this.prefix + name, reason);
  }

  refusal(name: string): string | undefined {
    return refusals.value.get(this.prefix + name);
  }
}

/** A number in a prefix is the version of the format. */
export const shelves = {
  theme: new Shelf("retrobench.theme.v1"),
  programs: new Shelf("retrobench.program:"),
  rom: new Shelf("retrobench.rom.v1"),
  comparisons: new Shelf("retrobench.compare.v1:"),
  lessons: new Shelf("retrobench.learn.v1:lesson:"),
  /** What a student typed in a lesson or on the workbench. */
  answers: new Shelf("retrobench.learn.v1:source:"),
  passed: new Shelf("retrobench.learn.v1:passed:"),
  /** By exercise: whether it is solved, and a hash of the edition that the mark and the code are for. */
  solved: new Shelf("retrobench.learn.v1:solved:"),
  editions: new Shelf("retrobench.learn.v1:edition:"),
  predictions: new Shelf("retrobench.learn.v1:prediction:"),
  /** The machine on which the student takes the lessons that have a version for it. */
  lessonMachine: new Shelf("retrobench.learn.v1:machine"),
};

/** Breakpoints and watches. They are kept for the tab's life only, and losing them is not worth a warning. */
export const debugShelf = {
  prefix: "retrobench.debug.v1:",
  read(name: string): string | undefined {
    return ifPossible(() => sessionStorage.getItem(this.prefix + name) ?? undefined);
  },
  write(name: string, text: string | undefined): void {
    ifPossible(() => put(sessionStorage, this.prefix + name, text));
  },
};

/** Fetches the large texts, so that reading need not wait. With a key: another tab has changed that text. */
export async function loadStorage(changedKey?: string): Promise<void> {
  const pointers = (changedKey === undefined ? storedKeys() : [changedKey]).flatMap((key) => pointerAt(key) ?? []);
  await Promise.allSettled(
    pointers.map(async (pointer) => {
      const text = await get<string>(pointer, largeStore());
      if (text !== undefined) largeTexts.set(pointer, text);
    }),
  );
  for (const shelf of Object.values(shelves)) if (changedKey?.startsWith(shelf.prefix)) shelf.version.value++;
}

/** Whether closing the page now would lose something. */
export function hasUnstored(): boolean {
  return unstored.size > 0 || refusals.peek().size > 0;
}

/** Even a large text goes to `localStorage` first if it fits, since a reload does not wait for IndexedDB. */
function store(key: string, text: string | undefined): void {
  const refusal = putLocally(key, text);
  if (refusal === undefined || text === undefined) unstored.delete(key);
  else unstored.set(key, text);
  if (text === undefined) setRefusal(key, undefined);
  else if (text.length <= LARGE) setRefusal(key, refusal);
  else moveToDatabase(key, text).then((reason) => setRefusal(key, unstored.has(key) ? reason : undefined));
}

/** Resolves to the reason if it fails. */
async function moveToDatabase(key: string, text: string): Promise<string | undefined> {
  const pointer = POINTER + Math.random().toString(36).slice(2);
  try {
    await set(pointer, text, largeStore());
  } catch (error) {
    return reasonFor(error);
  }
  const isLatest = (unstored.get(key) ?? storedText(key)) === text;
  const refusal = isLatest ? putLocally(key, pointer) : undefined;
  if (isLatest && refusal === undefined) {
    largeTexts.set(pointer, text);
    unstored.delete(key);
  } else discard(pointer);
  return refusal;
}

/** Returns the reason if it fails. */
function putLocally(key: string, text: string | undefined): string | undefined {
  const old = pointerAt(key);
  try {
    put(localStorage, key, text);
  } catch (error) {
    return reasonFor(error);
  }
  if (old !== undefined) discard(old);
  return undefined;
}

function put(storage: Storage, key: string, text: string | undefined): void {
  if (text === undefined) storage.removeItem(key);
  else storage.setItem(key, text);
}

function discard(pointer: string): void {
  largeTexts.delete(pointer);
  ifPossible(() => del(pointer, largeStore()).catch(() => {}));
}

function setRefusal(key: string, reason: string | undefined): void {
  if (refusals.peek().get(key) === reason) return;
  const next = new Map(refusals.peek());
  if (reason === undefined) next.delete(key);
  else next.set(key, reason);
  refusals.value = next;
  if (reason !== undefined) notify(`${reason} What you have just opened or typed lasts only until this page closes.`);
}

function reasonFor(error: unknown): string {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  return full ? "The browser's storage is full." : "The browser does not allow this page to store anything.";
}

function largeStore(): UseStore {
  database ??= createStore("retrobench", "large");
  return database;
}

function pointerAt(key: string): string | undefined {
  const text = storedText(key);
  return text?.startsWith(POINTER) ? text : undefined;
}

function storedText(key: string): string | undefined {
  return ifPossible(() => localStorage.getItem(key) ?? undefined);
}

function storedKeys(): string[] {
  return ifPossible(() => Object.keys(localStorage)) ?? [];
}
