// The programs that this page has open. Whatever goes onto the bench is kept, and nothing is merged unasked.
import { batch, signal } from "@preact/signals";
import { getOrAdd } from "../../cores/support/collections.ts";
import { freeName, sameValue } from "../../harness/edits/draft.ts";
import type { KeptProgram } from "../../harness/formats/kept-program.ts";
import { notify } from "../ui/notices.tsx";
import { Edits } from "./edits.ts";
import { type Entry, isOwn, keyOf, openEntry, openShipped, placeOf } from "./entry.ts";
import { Keeper, storedPrograms } from "./keeper.ts";

/** What is on the bench: the shipped games, or what `retrobench serve` was given, and whatever the user has opened. */
export const entries = signal<readonly Entry[]>([]);
/** The id of the entry that has the keyboard, and that other views open with. */
export const currentId = signal("");
/** One for each program that the page has met, on the bench or not. */
export const keepers = new Map<string, Keeper>();

const identityOf = (program: Entry | KeptProgram): string => program.source + keyOf(program);

export function keeperOf(entry: Entry): Keeper {
  return getOrAdd(keepers, identityOf(entry), () => new Keeper(new Edits(entry.unedited ?? entry, addEntry)));
}

/** The same for every version of an entry, edited or not. */
export function editsOf(entry: Entry): Edits {
  return keeperOf(entry).edits;
}

/** Puts it on the bench with its edits, and makes it the current one. */
export function addEntry(entry: Entry): void {
  batch(() => {
    replaceEntry(entry);
    currentId.value = entry.id;
  });
}

/** It takes the place that has its id, or else goes first, where it is seen. */
export function replaceEntry(entry: Entry): void {
  batch(() => {
    const old = onBench(entry.id);
    const shown = editsOf(entry).rebuild();
    entries.value = old ? entries.value.map((each) => (each === old ? shown : each)) : [shown, ...entries.value];
    if (old && keeperOf(old) !== keeperOf(entry)) keeperOf(old).setClosed(true);
    keeperOf(entry).setClosed(false);
  });
}

/** Takes it off the bench. It stays among the user's programs. */
export function removeEntry(entry: Entry): void {
  batch(() => {
    entries.value = entries.value.filter(({ id }) => id !== entry.id);
    if (currentId.value === entry.id) currentId.value = entries.value[0]?.id ?? "";
  });
  keeperOf(entry).setClosed(true);
}

/**
 * For an entry that has just been opened. It takes over from earlier files of its name in its place, whose edits are
 * set aside. It is kept even if it does not go onto the bench.
 */
export function addOpened(entry: Entry, goesOnBench = true): void {
  flushEdits();
  const namesakes = keptPrograms().filter((kept) => kept.source === entry.source && placeOf(kept) === placeOf(entry));
  const old = onBench(entry.id);
  batch(() => {
    if (old && editsOf(old).edited.peek())
      notify(`Your edits to ${editsOf(old).unedited.title} are kept under Your programs.`);
    if (goesOnBench) addEntry(entry);
    else keeperOf(entry).setClosed(true);
    for (const kept of namesakes.filter((each) => keyOf(each) !== keyOf(entry))) {
      const earlier = entryOf(kept);
      if (earlier && kept.draft) setAside(earlier);
      // Another moment of a shared run may exist nowhere else.
      else if (earlier && (kept.source !== "shared" || sameValue(kept.past, entry.past))) forget(earlier);
    }
  });
}

/** Gives the program other surroundings, such as another spec. Its edits go with it. */
export function moveProgram(from: Entry, to: Entry, keepOld = !isOwn(from)): void {
  batch(() => {
    if (editsOf(from).edited.peek()) editsOf(to).takeChangesOf(editsOf(from));
    if (!keepOld) {
      if (from.id === to.id) addEntry(to);
      else removeEntry(from);
      forget(from);
    }
    addOpened(to);
  });
}

/** Makes the edits a program of their own, beside the entry, which is then what is on disk. */
export function setAside(entry: Entry): void {
  const { unedited, base, typed } = editsOf(entry);
  const { path, overrides, files, run } = unedited;
  const all = [...entries.peek(), ...keptPrograms()];
  const titled = (count: number): string => `${unedited.title} (earlier edits${count > 1 ? ` ${count}` : ""})`;
  let count = 1;
  while (all.some(({ title }) => title === titled(count))) count++;
  const id = freeId(entry.id);
  const aside = openEntry({ id, path, overrides, files, run, source: "earlier", title: titled(count) });
  editsOf(aside).base.value = base.peek();
  editsOf(aside).change(typed.peek());
  forget(entry);
  keeperOf(aside).setClosed(false);
  entries.value = entries.value.flatMap((each) => (each.id === entry.id ? [each, editsOf(aside).rebuild()] : each));
  notify(
    `${unedited.title} is now the file on your disk. Your edits are under Your programs, as ${aside.title}. You can merge them there.`,
  );
}

/** A game or a served file goes back to its original. Anything else leaves the bench too. */
export function deleteProgram(entry: Entry): void {
  const old = onBench(entry.id);
  const isShown = old !== undefined && keeperOf(old) === keeperOf(entry);
  batch(() => {
    if (!isOwn(entry)) {
      editsOf(entry).base.value = editsOf(entry).unedited.spec?.job ?? editsOf(entry).base.peek();
      editsOf(entry).revert();
      if (isShown) replaceEntry(entry);
      keeperOf(entry).flush();
      return;
    }
    if (isShown && entry.original && canReturn(entry.original)) replaceEntry(entry.original);
    else if (isShown) removeEntry(entry);
    forget(entry);
  });
}

function canReturn(original: Entry): boolean {
  return !isOwn(original) || keptPrograms().some((kept) => keyOf(kept) === keyOf(original));
}

function forget(entry: Entry): void {
  keeperOf(entry).forget();
  keepers.delete(identityOf(entry));
}

export function flushEdits(): void {
  for (const keeper of keepers.values()) keeper.flush();
}

/** The entry that a link names: one on the bench, a shipped spec, or a kept one. Without a name, the current one. */
export function findEntry(id: string | null): Entry | undefined {
  const wanted = id ?? currentId.value;
  const shown = entries.value.find((each) => each.id === wanted);
  if (shown) return shown;
  const kept = keptPrograms().findLast((each) => each.id === wanted && isOwn(each));
  const found = standingEntry(wanted) ?? (kept && entryOf(kept));
  return found ? editsOf(found).entry.peek() : entries.value[0];
}

/** Undefined if what was edited is no longer shipped or served. */
export function entryOf(kept: KeptProgram): Entry | undefined {
  const known = keepers.get(identityOf(kept));
  if (known) return known.edits.unedited;
  const standing = standingEntry(kept.id);
  if (!isOwn(kept)) return standing && identityOf(standing) === identityOf(kept) ? standing : undefined;
  const replaced = keptPrograms().find((each) => keyOf(each) === kept.replaces && each.opened < kept.opened);
  const title = kept.source === "earlier" || kept.run ? kept.title : undefined;
  const entry = openEntry({ ...kept, title, original: (replaced && entryOf(replaced)) ?? standing });
  return kept.draft && entry.spec?.job.machine !== kept.machine ? undefined : entry;
}

export function keptPrograms(): KeptProgram[] {
  return storedPrograms().flatMap(({ kept }) => kept ?? []);
}

/** `name`, or one like it, that no program on the bench or in storage has for its id. */
export function freeId(name: string): string {
  const all = [...entries.peek(), ...keptPrograms()];
  return freeName(name, (each) => all.some(({ id }) => id === each));
}

/** The served or shipped entry that has this id. */
function standingEntry(id: string): Entry | undefined {
  const met = Array.from(keepers.values(), ({ edits }) => edits.unedited);
  return met.find((entry) => entry.id === id && !isOwn(entry)) ?? openShipped(id);
}

function onBench(id: string): Entry | undefined {
  return entries.peek().find((entry) => entry.id === id);
}
