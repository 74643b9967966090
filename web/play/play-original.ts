// Puts a game's original, or pasted source, in the game's pane. Either is then an ordinary program of the user's.

import type { Content } from "../../cores/support/files.ts";
import { freeName } from "../../harness/edits/draft.ts";
import { fileNameAt, hashOf } from "../../harness/program/fetch.ts";
import { buildAsync, mainName } from "../../harness/program/job.ts";
import { backendOf, recogniseMachine } from "../../harness/program/machines.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { addEntry, addOpened, entryOf, keptPrograms } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { openFiles, withProgramFiles } from "../programs/given-files.ts";
import { notify } from "../ui/notices.tsx";
import { type Game, isOriginal, ORIGINAL_FOLDER } from "./game.ts";

function pathOfOriginal({ spec: { original, job } }: Game): string {
  return ORIGINAL_FOLDER + (original.sha256 === undefined ? `original-${mainName(job)}` : fileNameAt(original.address));
}

export async function playOriginal(game: Game, content: Content): Promise<void> {
  const path = pathOfOriginal(game);
  addOpened(await loadInBackground(() => withProgramFiles(game, new Map([[path, content]]), path)));
}

/** False if the browser has no copy that is right. A listing has no hash, so a paste counts if it assembles. */
export async function playKeptOriginal(game: Game): Promise<boolean> {
  const { sha256 } = game.spec.original;
  const kept = keptPrograms().findLast((each) => each.id === game.id && each.source === "opened" && isOriginal(each));
  const [entry, content] = [
    kept && (await loadInBackground(() => entryOf(kept))),
    kept?.files.get(pathOfOriginal(game)),
  ];
  if (!entry?.spec || content === undefined) return false;
  if (sha256 === undefined ? !(await buildAsync(entry.spec.job)).ok : hashOf(content) !== sha256) return false;
  addEntry(entry);
  return true;
}

/** A file is called the original only if it has the original's hash. */
export async function playCopy(game: Game, files: ReadonlyMap<string, Content>): Promise<void> {
  const { sha256 } = game.spec.original;
  const same = [...files.values()].find((content) => hashOf(content) === sha256);
  if (same) return playOriginal(game, same);
  await openFiles(files, game);
  if (sha256 !== undefined)
    notify("This is not exactly the original that the spec names, so it runs as your own program.");
}

/** Web pages indent with spaces that no assembler knows. */
export function pastedSource(text: string): string {
  return text.replaceAll("\u00a0", " ").replace(/[\u200b\ufeff]/g, "");
}

/** Each paste gets a name of its own, since it may exist nowhere else. */
export function playPasted(entry: Entry, text: string): void {
  const source = pastedSource(text);
  const machine = recogniseMachine(source) ?? (entry.spec ?? entry.original?.spec)?.job.machine;
  const isTaken = (name: string): boolean => keptPrograms().some(({ files }) => files.has(name));
  const name = freeName(`pasted${machine ? backendOf(machine).extensions[0] : ".txt"}`, isTaken);
  openFiles(new Map([[name, source]]), entry);
}
