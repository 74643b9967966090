import { say } from "./terminal.ts";

const BAR_WIDTH = 30;
const LOG_EVERY_MS = 5000;
/** Work of this many parts also gets a line in a log for each tenth of it. */
const MANY_PARTS = 20;

/** A bar on a terminal, and a line now and then in a log. */
export function progressShower(total: number, verb: string): (progress: { done: number; retrying?: string }) => void {
  let last = { done: 0, at: performance.now() };
  return ({ done, retrying }) => {
    const { isTTY } = process.stderr;
    if (retrying !== undefined) {
      if (isTTY) process.stderr.write("\r\x1b[K");
      say(`the program of ${retrying} was stopped; grading it again, with more time`);
    }
    if (isTTY) {
      const filled = Math.round((BAR_WIDTH * done) / total);
      const bar = `\r${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}`;
      process.stderr.write(done < total ? bar : "\r\x1b[K");
      return;
    }
    const isStep = total >= MANY_PARTS && done - last.done >= total / 10;
    if (done === last.done || (!isStep && performance.now() - last.at < LOG_EVERY_MS)) return;
    say(`${verb} ${done}/${total}`);
    last = { done, at: performance.now() };
  };
}
