import { signal } from "@preact/signals";
import { fromBase64 } from "../../harness/formats/base64.ts";
import { SERVED_META, type Served } from "../../harness/formats/served.ts";
import { MACHINE_IDS } from "../../harness/program/machines.ts";
import { notify } from "../ui/notices.tsx";
import { type Entry, openEntry, openShipped } from "./entry.ts";
import { SHIPPED_FILES, SHIPPED_SPECS } from "./shipped.ts";

/** What is on the bench: the shipped games, or what `retrobench serve` was given, and whatever the user has opened. */
export const entries = signal<readonly Entry[]>([]);
/** The id of the entry that has the keyboard, and that other views open with. */
export const currentId = signal("");

export function replaceEntry(entry: Entry): void {
  entries.value = entries.value.map((each) => (each.id === entry.id ? entry : each));
}

/** It goes first, where it is seen, unless it is a new version of one that is there. */
export function addEntry(entry: Entry): void {
  if (entries.value.some(({ id }) => id === entry.id)) replaceEntry(entry);
  else entries.value = [entry, ...entries.value];
  currentId.value = entry.id;
}

export function removeEntry({ id }: Entry): void {
  entries.value = entries.value.filter((each) => each.id !== id);
  if (currentId.value === id) currentId.value = entries.value[0]?.id ?? "";
}

/** The entry that a link names: one on the bench, or else a shipped spec. Without a name, the current one. */
export function findEntry(id: string | null): Entry | undefined {
  const wanted = id ?? currentId.value;
  return entries.value.find((each) => each.id === wanted) ?? openShipped(wanted) ?? entries.value[0];
}

export async function loadBench(): Promise<void> {
  const served = document.querySelector(`meta[name="${SERVED_META}"]`) ? await fetchServed() : [];
  entries.value = served.length > 0 ? served.map(openServed) : shippedGames();
  currentId.value = entries.value[0].id;
  if (served.length > 0) followChanges(served);
}

/** The specs that extend no other, in the order of their machines. */
function shippedGames(): Entry[] {
  const games = [...SHIPPED_SPECS].filter(([, path]) => !/^extends:/m.test(String(SHIPPED_FILES.get(path))));
  const rank = ({ spec }: Entry): number => MACHINE_IDS.indexOf(spec?.job.machine ?? "");
  return games.map(([name]) => openShipped(name) as Entry).sort((a, b) => rank(a) - rank(b));
}

async function fetchServed(): Promise<Served["entries"]> {
  return ((await (await fetch("served.json")).json()) as Served).entries;
}

function openServed({ path, overrides, files }: Served["entries"][number]): Entry {
  const contents = new Map(Object.entries(files).map(([name, base64]) => [name, fromBase64(base64)]));
  return { ...openEntry({ path, overrides, files: contents }), served: true };
}

function followChanges(first: Served["entries"]): void {
  let known = first;
  new EventSource("changes").onmessage = async () => {
    const latest = await fetchServed();
    const changed = latest
      .filter((each, index) => JSON.stringify(each) !== JSON.stringify(known[index]))
      .map(openServed);
    known = latest;
    // This comes first, so that any word on merging the page's edits takes its place.
    if (changed.length > 0) notify(`Reloaded ${changed.map(({ title }) => title).join(", ")}.`);
    for (const entry of changed) replaceEntry(entry);
  };
}
