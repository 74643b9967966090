import * as z from "zod";
import type { Content } from "../../cores/support/files.ts";
import type { Draft } from "../edits/draft.ts";
import { REMEMBERED_REVISIONS } from "../edits/revisions.ts";
import type { Overrides } from "../program/job.ts";
import {
  checkMachine,
  type Format,
  filesSchema,
  listOf,
  nameSchema,
  optionsSchema,
  readStored,
  storedFiles,
  writeStored,
} from "./stored.ts";

/** A program of the user's, as the browser's storage keeps it. */
export interface KeptProgram {
  /** Of its entry on the bench. */
  id: string;
  title: string;
  machine: string;
  /** What was opened. Of files that are shipped or served it has only the paths. */
  origin: { path: string; overrides: Overrides; files: ReadonlyMap<string, Content> };
  /** `created` is made with New, and so is kept even before it is edited. */
  source: "shipped" | "served" | "opened" | "created";
  /** It was taken off the bench, and does not come back by itself. */
  closed: boolean;
  /** What the edits were made to, so that they can be merged with later changes to it. */
  base: Draft;
  draft: Draft;
  /** Names this version of the record, and then those that it has taken in. */
  revisions: string[];
}

const FORMAT: Format = { name: "retrobench-program", version: 1 };
const WHAT = "stored program";

const draftSchema = z
  .object({ main: nameSchema, options: optionsSchema, files: filesSchema })
  .refine(({ main, files }) => files.has(main), "its main file is missing");

const schema = z.object({
  id: nameSchema,
  title: z.string(),
  machine: nameSchema,
  origin: z.object({
    path: nameSchema,
    overrides: z
      .object({ machine: nameSchema, options: optionsSchema, seed: z.number(), program: nameSchema })
      .partial(),
    files: filesSchema,
  }),
  source: z.enum(["shipped", "served", "opened", "created"]),
  closed: z.boolean(),
  base: draftSchema,
  draft: draftSchema,
  revisions: listOf(z.string(), REMEMBERED_REVISIONS).default([]),
});

export function writeKept(kept: KeptProgram): string {
  const [origin, base, draft] = [kept.origin, kept.base, kept.draft].map((part) => ({
    ...part,
    files: storedFiles(part.files),
  }));
  return writeStored(FORMAT, WHAT, schema, { ...kept, origin, base, draft });
}

/** Throws a `UsageError` whose message is for the user. */
export function readKept(text: string): KeptProgram {
  const kept = readStored(FORMAT, WHAT, schema, text);
  checkMachine(WHAT, kept.machine, kept.draft.options);
  return kept;
}
