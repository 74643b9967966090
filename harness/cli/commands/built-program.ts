/** What several commands do with a program that has been built. */
import type { Program } from "../../../cores/backend.ts";
import { extensionOf } from "../../../cores/support/files.ts";
import { listOf } from "../../../cores/support/suggest.ts";
import { formatDiagnostics, messageOf, UsageError } from "../../errors.ts";
import { buildOrThrow, type Job } from "../../program/job.ts";
import { say } from "../io/terminal.ts";

/** Builds the program. It says the warnings, and what was picked on the user's behalf. */
export function buildWithNotes(job: Job): Program {
  const program = buildOrThrow(job);
  const { diagnostics, sources, notes } = program;
  if (diagnostics.length > 0) say(formatDiagnostics(diagnostics, sources, job.path));
  for (const note of notes) say(`${job.path}: ${note}`);
  return program;
}

/** The one that the path's extension names. */
export function formatFor(path: string, exporters: Program["exporters"], fallback?: string): string {
  const format = [extensionOf(path).slice(1), fallback].find(
    (each) => each !== undefined && Object.hasOwn(exporters, each),
  );
  if (format === undefined) {
    const formats = Object.keys(exporters).map((each) => `.${each}`);
    const saves = formats.length > 0 ? `saves only ${listOf(formats, "or")}` : "has no file format to save in";
    throw new UsageError(`cannot write ${path}: this machine ${saves}`);
  }
  return format;
}

export function exportAs(path: string, exporters: Program["exporters"], fallback?: string): Uint8Array {
  const format = formatFor(path, exporters, fallback);
  try {
    return exporters[format]();
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${messageOf(error)}`);
  }
}
