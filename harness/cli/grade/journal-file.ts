/** Keeps the marks of a run on the disk until it is over. */

import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Assignment } from "../../grading/assignment.ts";
import { JOURNAL_HEADER, Journal } from "../../grading/journal.ts";
import { ifPossible } from "../../if-possible.ts";
import { WORKER_FILE } from "../threads.ts";

/** Where the file cannot be written, grading works all the same, but cannot be resumed. */
export function openJournal(path: string, assignment: Assignment): { journal: Journal; remove(): void } {
  const earlier = ifPossible(() => readFileSync(path, "utf8")) ?? "";
  if (!earlier.startsWith(JOURNAL_HEADER)) ifPossible(() => writeFileSync(path, JOURNAL_HEADER, { mode: 0o600 }));
  // The worker's file names the other files of the build by their digests.
  const journal = new Journal(assignment, readFileSync(WORKER_FILE), earlier, (line) =>
    ifPossible(() => appendFileSync(path, line)),
  );
  return { journal, remove: () => ifPossible(() => rmSync(path)) };
}
