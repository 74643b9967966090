import * as z from "zod";
import { ifPossible } from "../if-possible.ts";
import type { FileSet } from "../program/folder.ts";
import { type Format, filesSchema, nameSchema, readStored, storedFiles, writeStored } from "./stored.ts";

/** A lesson or a comparison of the user's, as the browser's storage keeps it. */
export interface KeptFiles {
  title: string;
  /** Of the lesson's page or the comparison's file. Programs that only stand side by side have none. */
  path?: string;
  files: FileSet;
}

const FORMAT: Format = { name: "retrobench-files", version: 1 };
const WHAT = "set of files";

const schema = z.object({ title: z.string(), path: nameSchema.optional(), files: filesSchema });
/** Version 0.1 kept lessons so, and only those that were all text. */
const textLessonSchema = z.strictObject({ path: z.string(), files: z.record(z.string(), z.string()) });

export function writeKeptFiles({ title, path, files }: KeptFiles): string {
  return writeStored(FORMAT, WHAT, schema, { title, path, files: storedFiles(files) });
}

/** Throws a `UsageError` whose message is for the user. */
export function readKeptFiles(text: string): KeptFiles {
  const { data: lesson } = textLessonSchema.safeParse(ifPossible(() => JSON.parse(text)));
  if (!lesson) return readStored(FORMAT, WHAT, schema, text);
  const { path, files } = lesson;
  return { title: /^# +(.*)/m.exec(files[path])?.[1] ?? path, path, files: new Map(Object.entries(files)) };
}
