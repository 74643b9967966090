import type { Content } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { freeName } from "../../harness/edits/draft.ts";
import { UsageError } from "../../harness/errors.ts";
import { checksum, packRun, unpackRun } from "../../harness/formats/link.ts";
import { POWER_ON } from "../../harness/formats/replay.ts";
import { readRun, type SavedRun, specFilesOf, writeRun } from "../../harness/formats/saved-run.ts";
import { addEntry, entries } from "../programs/bench.ts";
import { openEntry } from "../programs/entry.ts";
import { hasEdits } from "../programs/project.ts";
import { linkTo } from "../shell/route.ts";
import { notify } from "../ui/notices.tsx";
import { setArrival } from "./arrival.ts";

/** False if it could not be read. The user has then been told, and nothing has changed. */
export function openLink(packed: string): boolean {
  return attempt("", () => show(unpackRun(packed), (hash) => location.replace(hash)));
}

export function openSaveState(name: string, content: Content): void {
  attempt(`${name}: `, () => show(readRun(decodeText(content).text), (hash) => location.assign(hash)));
}

/** After a reload, from what `show` left in the page's history. The user's edited version comes first. */
export function reopenRun({ id, run }: { id: string; run: string }): void {
  if (entries.value.every((entry) => entry.id !== id)) attempt("", () => place(unpackRun(run), id));
}

function attempt(prefix: string, open: () => void): boolean {
  try {
    open();
    return true;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    notify(prefix + error.message);
    return false;
  }
}

function show(run: SavedRun, go: (hash: string) => void): void {
  // States of one program share a place on the bench, unless the user has made that one their own.
  const origin = { ...specFilesOf(run), overrides: {} };
  const program = checksum(writeRun({ ...run, past: POWER_ON }));
  const id = freeName(`shared-${program}`, (each) => hasEdits(openEntry(origin, each)));
  place(run, id);
  go(linkTo("debug", { entry: id }));
  history.replaceState({ shared: { id, run: packRun(run) } }, "");
}

function place(run: SavedRun, id: string): void {
  const entry = openEntry({ ...specFilesOf(run), overrides: {} }, id);
  if (entry.error) throw new UsageError(entry.error);
  setArrival(entry, run.past);
  addEntry(entry);
}
