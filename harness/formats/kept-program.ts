import * as z from "zod";
import { sameContent, type Version } from "../edits/draft.ts";
import { REMEMBERED_REVISIONS } from "../edits/revisions.ts";
import type { FileSet } from "../program/folder.ts";
import { mainName, type Overrides } from "../program/job.ts";
import type { Spec } from "../spec/spec.ts";
import type { Past } from "./replay.ts";
import { controlsSchema } from "./saved-run.ts";
import {
  checkMachine,
  type Format,
  filesSchema,
  listSchema,
  nameSchema,
  optionsSchema,
  readStored,
  storedFiles,
  writeStored,
} from "./stored.ts";
import { pastSchema, storedPast } from "./stored-inputs.ts";

/**
 * Where a program comes from. `created` is made with New, `shared` is a link or a save state, `handed` is a job that
 * another view gave to Debug, and `earlier` has the edits to a file that was then opened again.
 */
const SOURCES = ["shipped", "served", "opened", "created", "shared", "handed", "earlier"] as const;
export type Source = (typeof SOURCES)[number];

/** An entry of the viewer's bench, with its edits, as the browser's storage keeps it. */
export interface KeptProgram {
  id: string;
  title: string;
  source: Source;
  opened: number;
  /** Missing if the files could not be opened. */
  machine?: string;
  path: string;
  overrides: Overrides;
  /** What was opened. Empty for what is shipped or served. */
  files: FileSet;
  /** Of a run, whose `files` are its job's and whose `overrides` have the rest of it. */
  run?: { stdin?: string; controls: Spec["controls"] };
  past?: Past;
  /** The key of the program whose place it took. */
  replaces?: string;
  /** It was taken off the bench, and does not come back by itself. */
  closed: boolean;
  /** Before and after the edits, if there are any. Both leave out large files that were not changed. */
  base?: Version;
  draft?: Version;
  /** Names this version of the record, and then those that it has taken in. */
  revisions: string[];
}

/** Version 1 had only edited programs, and no `opened`, `run`, `past` or `replaces`. */
const FORMAT: Format = { name: "retrobench-program", version: 2 };
const WHAT = "stored program";
const LARGE_FILE = 100_000;

const versionSchema = z
  .object({ main: nameSchema, options: optionsSchema, files: filesSchema })
  .refine(({ main, files }) => files.has(main), "its main file is missing")
  .transform(({ main, options, files }): Version => ({ path: main, options, files }));

const schema = z.object({
  id: nameSchema,
  title: z.string(),
  source: z.enum(SOURCES),
  opened: z.int().min(0).max(8.64e15).default(0),
  machine: nameSchema.optional(),
  origin: z.object({
    path: nameSchema,
    overrides: z
      .object({ machine: nameSchema, options: optionsSchema, seed: z.number(), program: nameSchema })
      .partial(),
    files: filesSchema,
  }),
  run: z.object({ stdin: z.string().optional(), controls: controlsSchema }).optional(),
  past: pastSchema.optional(),
  replaces: z.string().optional(),
  closed: z.boolean(),
  base: versionSchema.optional(),
  draft: versionSchema.optional(),
  revisions: listSchema(z.string(), REMEMBERED_REVISIONS).default([]),
});

export function writeKept(kept: KeptProgram): string {
  const { id, title, source, opened, machine, path, overrides, run, replaces, closed, revisions } = kept;
  const origin = { path, overrides, files: storedFiles(kept.files) };
  const past = kept.past && storedPast(kept.past);
  const [base, draft] = [storedVersion(kept.base, kept.draft), storedVersion(kept.draft, kept.base)];
  const data = { id, title, source, opened, machine, origin, run, past, replaces, closed, base, draft, revisions };
  return writeStored(FORMAT, WHAT, schema, data);
}

function storedVersion(version?: Version, other?: Version): object | undefined {
  if (!version || !other) return undefined;
  const mains = [mainName(version), mainName(other)];
  const files = [...version.files].filter(
    ([name, content]) =>
      mains.includes(name) || content.length < LARGE_FILE || !sameContent(content, other.files.get(name)),
  );
  return { main: mains[0], options: version.options, files: storedFiles(new Map(files)) };
}

/** Throws a `UsageError` whose message is for the user. */
export function readKept(text: string): KeptProgram {
  const { origin, ...kept } = readStored(FORMAT, WHAT, schema, text);
  if (kept.machine !== undefined) checkMachine(WHAT, kept.machine, kept.draft?.options ?? {});
  return { ...kept, ...origin };
}
