// Joins the bench to the page: to `retrobench serve`, to other tabs, and to the page's closing.

import { computed } from "@preact/signals";
import { fromBase64 } from "../../cores/support/base64.ts";
import { sameValue } from "../../harness/edits/draft.ts";
import { messageOf } from "../../harness/errors.ts";
import { SERVED_META, type Served } from "../../harness/formats/served.ts";
import { build, isBuilt } from "../../harness/program/job.ts";
import { buildInBackground } from "../machine/builder.ts";
import { route } from "../shell/route.ts";
import { hasUnstored, loadStorage, shelves } from "../storage.ts";
import { askBeforeLeavingIf } from "../ui/leaving.ts";
import { notify } from "../ui/notices.tsx";
import { isLoading, loadInBackground } from "./background-load.ts";
import { editsOf, entries, findEntry, flushEdits, keepers, replaceEntry } from "./bench.ts";
import { type Entry, openEntry } from "./entry.ts";
import { loadTheRest, shippedGames, withTheRest } from "./later.ts";
import { restoreBench } from "./restore.ts";

export async function startBench(): Promise<void> {
  const isServed = document.querySelector(`meta[name="${SERVED_META}"]`) !== null;
  const [served] = await Promise.all([isServed ? fetchServed() : [], loadStorage()]);
  try {
    if (served.length > 0 || shelves.programs.names().length > 0) await loadTheRest();
    await restoreBench(served.length > 0 ? await openServed(served) : shippedGames());
    if (history.state?.shared) await (await withTheRest(import("./old-tab.ts"))).reopenOldTab(history.state.shared);
    // A link may name a program that is kept off the bench. Its view would open it on the page's thread.
    await loadInBackground(() => findEntry(route.peek().params.get("entry")));
  } catch (error) {
    notify(`Your programs could not be restored: ${messageOf(error)}`);
  }
  if (served.length > 0) followChanges(served);

  computed(() => route.value.view).subscribe(() => entries.peek().forEach(applyEdits));
  addEventListener("storage", async ({ key }) => {
    if (key !== null) await loadStorage(key);
    if (key?.startsWith(shelves.programs.prefix)) await loadTheRest();
    for (const keeper of keepers.values()) if (key === shelves.programs.prefix + keeper.name) keeper.pull();
  });
  addEventListener("pagehide", flushEdits);
  document.addEventListener("visibilitychange", flushEdits);
  askBeforeLeavingIf(() => {
    flushEdits();
    return hasUnstored() || isLoading();
  });
}

/** Whoever fixes a line and goes to Play or Tests expects to find the fix there. */
async function applyEdits(entry: Entry): Promise<void> {
  const { unbuilt, typed } = editsOf(entry);
  const job = typed.peek();
  if (!unbuilt.peek()) return;
  const { ok } = isBuilt(job) ? build(job) : await buildInBackground(job);
  if (ok && typed.peek() === job && entries.peek().includes(entry)) replaceEntry(entry);
}

async function fetchServed(): Promise<Served["entries"]> {
  return ((await (await fetch("served.json")).json()) as Served).entries;
}

function openServed(served: Served["entries"]): Promise<Entry[]> {
  return Promise.all(
    served.map(({ path, overrides, files }) => {
      const contents = new Map(Object.entries(files).map(([name, base64]) => [name, fromBase64(base64)]));
      return loadInBackground(() => openEntry({ path, overrides, files: contents, source: "served", opened: 0 }));
    }),
  );
}

function followChanges(first: Served["entries"]): void {
  let known = first;
  new EventSource("changes").onmessage = async () => {
    const latest = await fetchServed();
    const opening = openServed(latest.filter((each, index) => !sameValue(each, known[index])));
    known = latest;
    const changed = await opening;
    // This comes first, so that any word on merging the page's edits takes its place.
    if (changed.length > 0) notify(`Reloaded ${changed.map(({ title }) => title).join(", ")}.`);
    for (const entry of changed) {
      editsOf(entry).follow(entry);
      replaceEntry(entry);
    }
  };
}
