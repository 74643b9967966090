import { baseName } from "../../cores/support/files.ts";
import { attempt } from "../../harness/errors.ts";
import type { KeptProgram, Source } from "../../harness/formats/kept-program.ts";
import type { Past } from "../../harness/formats/replay.ts";
import type { SavedRun } from "../../harness/formats/saved-run.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import { chosenFolder, type FileSet, inFrontOf } from "../../harness/program/folder.ts";
import { DEFAULT_SEED, type Job, mainName, type Overrides } from "../../harness/program/job.ts";
import { openProgram } from "../../harness/program/target.ts";
import type { Spec, SpecHost } from "../../harness/spec/spec.ts";
import { keptRom } from "./kept-rom.ts";
import { jobOf, loadShippedSpec, loadSpec } from "./readers.ts";
import { SHIPPED_SPECS, withShipped } from "./shipped.ts";

/** A program with its place on the bench. It never changes: an edit or a new file makes a new entry with the same id. */
export interface Entry {
  /** Names its place in links: a shipped spec's name, or else its path. */
  id: string;
  title: string;
  source: Source;
  /** When the user opened it, in ms. This tells two files of one name apart. It is 0 if it is shipped or served. */
  opened: number;
  /** Of the spec or the bare program that was opened. */
  path: string;
  overrides: Overrides;
  /** What was opened, besides the shipped files. */
  files: FileSet;
  host: SpecHost;
  /** With the job. Missing if it could not be opened; `error` then says why. Errors in the source show in its build. */
  spec?: Spec;
  error?: string;
  /** Present for a link, a save state or a job from another view: `files` is then the job's file set as it stands. */
  run?: KeptProgram["run"];
  /** The input and the position that came with it. An edited version has none. */
  past?: Past;
  /** What had this place before the user's files took it. */
  original?: Entry;
  /** Present if the job is the user's edited version of this entry's. */
  unedited?: Entry;
}

type Given = Pick<Entry, "path" | "files"> &
  Partial<Pick<Entry, "id" | "title" | "source" | "opened" | "overrides" | "run" | "past" | "original">>;

let lastOpened = 0;

/** By default it is something that the user has just opened. */
export function openEntry(given: Given): Entry {
  const { path, files, id = path, source = "opened", overrides = {}, run, past, original } = given;
  lastOpened = Math.max(Date.now(), lastOpened + 1);
  const host = withShipped(inFrontOf(chosenFolder(files), keptRom));
  const entry = { id, source, opened: given.opened ?? lastOpened, path, overrides, files, host, run, past, original };
  const name = baseName(overrides.program ?? path);
  const load = source === "shipped" ? loadShippedSpec : isSpecPath(path) ? loadSpec : openProgram;
  const { value: spec, error } = attempt(() =>
    run ? specOfRun(entry, given.title ?? name) : load(path, host, overrides),
  );
  if (!spec) return { ...entry, title: given.title ?? name, error };
  return { ...entry, spec, title: given.title ?? (overrides.program === undefined ? spec.title : name) };
}

function specOfRun({ path, files, overrides, run }: Omit<Entry, "title">, title: string): Spec {
  const { machine = "", options = {}, seed = DEFAULT_SEED } = overrides;
  const job = { machine, path, files, options, seed, stdin: run?.stdin };
  return { path, title, job, provided: new Map(), controls: run?.controls ?? {}, legend: {}, scenarios: [] };
}

export function entryOfRun(saved: SavedRun, id?: string, source: Source = "shared"): Entry {
  const { title, controls, past } = saved;
  const { machine, files, options, seed, stdin } = jobOf(saved);
  const overrides = { machine, options, seed };
  return openEntry({ id, title, source, path: mainName(saved), files, overrides, run: { stdin, controls }, past });
}

export function openShipped(id: string): Entry | undefined {
  const path = SHIPPED_SPECS.get(id);
  return path === undefined ? undefined : openEntry({ id, path, files: new Map(), source: "shipped", opened: 0 });
}

/** The entry's job with a new seed, so that a game deals other pieces. A seed that came with a link or a flag stays. */
export function newGameOf({ spec, overrides }: Entry): Job | undefined {
  return spec && { ...spec.job, seed: overrides.seed ?? Math.floor(Math.random() * 2 ** 32) };
}

/** False for what is shipped or served, which is there again without the browser's storage. */
export function isOwn({ source }: Pick<Entry, "source">): boolean {
  return source !== "shipped" && source !== "served";
}

/** The place and the program's file. It is the same for each file of one name that is opened there. */
export function placeOf({ id, path, overrides }: Pick<Entry, "id" | "path" | "overrides">): string {
  return JSON.stringify([id, overrides.program ?? path]);
}

/** It is the same for an entry and its edited versions, and for no other. */
export function keyOf(entry: Pick<Entry, "id" | "path" | "overrides" | "opened">): string {
  return placeOf(entry) + (entry.opened || "");
}
