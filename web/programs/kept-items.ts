// All of the user's work that the browser keeps, of whatever kind, as one list.

import { BACKENDS } from "../../cores/registry.ts";
import { baseName, type Content, pathBeside, withoutExtension } from "../../cores/support/files.ts";
import type { KeptProgram, Source } from "../../harness/formats/kept-program.ts";
import { writeRun } from "../../harness/formats/saved-run.ts";
import { STATE_EXTENSION } from "../../harness/formats/state-file.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import type { FileSet } from "../../harness/program/folder.ts";
import { mainName } from "../../harness/program/job.ts";
import { backendOf } from "../../harness/program/machines.ts";
import { formatDate } from "../panels/formats.ts";
import { type Shelf, shelves } from "../storage.ts";
import { addEntry, deleteProgram, editsOf, entries, entryOf } from "./bench.ts";
import type { Entry } from "./entry.ts";
import { filesOn } from "./file-shelves.ts";
import { type StoredProgram, storedPrograms } from "./keeper.ts";
import { reopen } from "./restore.ts";

type Link = [view: string, params: Record<string, string>];

export interface KeptItem {
  key: string;
  title: string;
  /** What kind of thing it is, or why it cannot be read. */
  about: string;
  /** Why it will not be there after a reload. */
  refusal?: string;
  /** Returns where it is shown. Missing if it cannot be read, or is nothing to look at. */
  open?(): Link | Promise<Link>;
  /** For earlier edits, while the file that they were made to is on the bench. */
  merge?: { into: Entry; run(): void };
  files(): FileSet;
  remove(): void;
}

const SOURCES: Readonly<Record<Source, string>> = {
  shipped: "a game",
  served: "a served file",
  opened: "opened",
  created: "made here",
  shared: "a link or save state",
  handed: "from Compare or Explore",
  earlier: "earlier edits",
};

export function keptItems(): KeptItem[] {
  return [
    ...storedPrograms().toReversed().map(programItem),
    ...fileItems(shelves.comparisons, "In Compare", (name) => ["compare", { name }]),
    ...fileItems(shelves.lessons, "A lesson", (lesson) => ["learn", { lesson }]),
    ...fileItems(shelves.rom, "A ROM for tapes that need BASIC"),
    ...shelves.answers.names().map(answerItem),
  ];
}

/** Enough for a record that cannot be read, which the user can still save and delete. */
function plainItem(shelf: Shelf, name: string, error = ""): KeptItem {
  return {
    key: shelf.prefix + name,
    title: "Unreadable",
    about: error,
    refusal: shelf.refusal(name),
    files: () => new Map([["stored-program.json", shelf.read(name) ?? ""]]),
    remove: () => shelf.write(name, undefined),
  };
}

function programItem({ name, kept, error }: StoredProgram): KeptItem {
  const plain = plainItem(shelves.programs, name, error);
  if (!kept) return plain;
  const { title, source, machine, opened, draft, path, overrides } = kept;
  const facts = [
    machine && backendOf(machine).title,
    overrides.program !== undefined && `with ${baseName(path)}`,
    SOURCES[source],
    opened > 0 && formatDate(opened),
  ];
  return {
    ...plain,
    title: draft && source !== "created" && source !== "earlier" ? `${title} (edited)` : title,
    about: facts.filter(Boolean).join(" · "),
    open: async () => ["debug", { entry: (await reopen(name, kept))?.id ?? kept.id }],
    merge: source === "earlier" ? mergeOf(kept) : undefined,
    files: () => filesOf(kept),
    remove() {
      const entry = entryOf(kept);
      if (entry) deleteProgram(entry);
      plain.remove();
    },
  };
}

function mergeOf(kept: KeptProgram): KeptItem["merge"] {
  const into = entries.value.find(
    ({ source, path, overrides, spec }) =>
      source !== "earlier" &&
      spec?.job.machine === kept.machine &&
      path === kept.path &&
      overrides.program === kept.overrides.program,
  );
  const run = (target: Entry): void => {
    const earlier = entryOf(kept);
    if (earlier) editsOf(target).takeChangesOf(editsOf(earlier));
    addEntry(target);
  };
  return into && { into, run: () => run(into) };
}

/** What was opened, with the edits in it. A run that was not edited is a save state again. */
function filesOf(kept: KeptProgram): FileSet {
  const entry = entryOf(kept);
  if (!entry?.spec) return new Map([...kept.files, ...(kept.draft?.files ?? [])]);
  const { title, past, spec } = entry;
  const { typed, base, edited } = editsOf(entry);
  if (past && entry.source === "shared" && !edited.peek()) {
    const name = withoutExtension(mainName(spec.job)) + STATE_EXTENSION;
    return new Map([[name, writeRun({ ...spec.job, title, controls: spec.controls, past })]]);
  }
  const files = new Map<string, Content>(kept.files);
  // The main file of a spec that holds its own source goes by the spec's name.
  const pathOf = (name: string): string => {
    const path = kept.files.has(spec.job.path) ? pathBeside(spec.job.path, name) : name;
    return isSpecPath(path) ? path + backendOf(spec.job.machine).extensions[0] : path;
  };
  for (const name of base.peek().files.keys()) files.delete(pathOf(name));
  for (const [name, content] of typed.peek().files) files.set(pathOf(name), content);
  return files;
}

function fileItems(shelf: Shelf, kind: string, link?: (name: string) => Link): KeptItem[] {
  return filesOn(shelf).map(({ name, kept, error }) => {
    const plain = plainItem(shelf, name, error);
    if (!kept) return plain;
    const about = `${kind} · ${[...kept.files.keys()].map(baseName).join(", ")}`;
    return { ...plain, title: kept.title, about, open: link && (() => link(name)), files: () => kept.files };
  });
}

/** The name is "workbench/new-MACHINE" or "LESSON/SPEC". */
function answerItem(name: string): KeptItem {
  const [lesson, entry] = name.split("/");
  const backend = BACKENDS.find(({ id }) => lesson === "workbench" && entry === `new-${id}`);
  return {
    ...plainItem(shelves.answers, name),
    title: backend ? `Your own, for the ${backend.title}` : `Your answer in “${lesson.replace(/^added-/, "")}”`,
    about: backend ? "Typed on the workbench" : "Typed in a lesson",
    open: (): Link => (backend ? ["learn", { page: "workbench", entry }] : ["learn", { lesson }]),
    files: () => new Map([[lesson + (backend?.extensions[0] ?? ".txt"), shelves.answers.read(name) ?? ""]]),
  };
}
