/** Shows how far a run has come, and keeps its marks on the disk until it is over. */
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Assignment } from "../../grading/assignment.ts";
import type { Progress } from "../../grading/grade-class.ts";
import { JOURNAL_HEADER, Journal } from "../../grading/journal.ts";
import { say } from "../io/terminal.ts";
import { WORKER_FILE } from "../pool.ts";

const BAR_WIDTH = 30;
const LOG_EVERY_MS = 5000;
/** A class of this size also gets a line in a log for each tenth of it. */
const LARGE_CLASS = 20;

/** A bar on a terminal, and a line now and then in a log. */
export function progressShower(total: number): (progress: Progress) => void {
  let last = { done: 0, at: performance.now() };
  return ({ done, retrying }) => {
    const { isTTY } = process.stderr;
    if (retrying !== undefined) {
      if (isTTY) process.stderr.write("\r\x1b[K");
      say(`${retrying} was stopped, and is tried again alone`);
    }
    if (isTTY) {
      const filled = Math.round((BAR_WIDTH * done) / total);
      const bar = `\r${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}`;
      process.stderr.write(done < total ? bar : "\r\x1b[K");
      return;
    }
    const isStep = total >= LARGE_CLASS && done - last.done >= total / 10;
    if (done === last.done || (!isStep && performance.now() - last.at < LOG_EVERY_MS)) return;
    say(`graded ${done}/${total}`);
    last = { done, at: performance.now() };
  };
}

/** Where the file cannot be written, grading works all the same, but cannot be resumed. */
export function openJournal(path: string, assignment: Assignment): { journal: Journal; remove(): void } {
  const tryTo = <Result>(use: () => Result): Result | undefined => {
    try {
      return use();
    } catch {
      return undefined;
    }
  };
  const earlier = tryTo(() => readFileSync(path, "utf8")) ?? "";
  if (!earlier.startsWith(JOURNAL_HEADER)) tryTo(() => writeFileSync(path, JOURNAL_HEADER, { mode: 0o600 }));
  // The worker's file names the other files of the build by their digests.
  const journal = new Journal(assignment, readFileSync(WORKER_FILE), earlier, (line) =>
    tryTo(() => appendFileSync(path, line)),
  );
  return { journal, remove: () => tryTo(() => rmSync(path)) };
}
