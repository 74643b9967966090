/** What several commands do with a program that has been built. */
import type { Program } from "../../../cores/backend.ts";
import { extensionOf } from "../../../cores/support/files.ts";
import { listOf } from "../../../cores/support/suggest.ts";
import { formatDiagnostics, messageOf, UsageError } from "../../errors.ts";
import type { Job } from "../../program/job.ts";
import { say } from "../io/terminal.ts";

/** Warnings, and what was picked on the user's behalf. */
export function sayBuildNotes({ diagnostics, sources, notes }: Program, job: Job): void {
  if (diagnostics.length > 0) say(formatDiagnostics(diagnostics, sources, job.path));
  for (const note of notes) say(`${job.path}: ${note}`);
}

/** In the format that the path's extension names. */
export function exportAs(path: string, exporters: Program["exporters"], fallback?: string): Uint8Array {
  const format = [extensionOf(path).slice(1), fallback].find(
    (each) => each !== undefined && Object.hasOwn(exporters, each),
  );
  const formats = listOf(
    Object.keys(exporters).map((each) => `.${each}`),
    "or",
  );
  if (format === undefined)
    throw new UsageError(
      `cannot write ${path}: ${formats ? `this machine saves only ${formats}` : "this machine has no file format to save in"}`,
    );
  try {
    return exporters[format]();
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${messageOf(error)}`);
  }
}
