import { say } from "./terminal.ts";

const BAR_WIDTH = 30;
const LOG_EVERY_MS = 5000;
const REDRAW_EVERY_MS = 200;
/** Work of this many parts also gets a line in a log for each tenth of it. */
const MANY_PARTS = 20;

/** On a terminal: puts `text` in the place of the line that is there. */
function redraw(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export function clearProgress(): void {
  redraw("");
}

/** For work of a known size: a bar on a terminal, and a line now and then in a log. */
export function progressBar(total: number, verb: string): (done: number) => void {
  let last = { done: 0, at: performance.now() };
  return (done) => {
    if (process.stderr.isTTY) {
      const filled = Math.round((BAR_WIDTH * done) / total);
      if (done === total) clearProgress();
      else process.stderr.write(`\r${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}`);
      return;
    }
    const isStep = total >= MANY_PARTS && done - last.done >= total / 10;
    if (done === last.done || (!isStep && performance.now() - last.at < LOG_EVERY_MS)) return;
    say(`${verb} ${done}/${total}`);
    last = { done, at: performance.now() };
  };
}

/** For work with no known end: one line that changes on a terminal, and a line now and then in a log. */
export function progressLine(): (line: string, ms: number) => void {
  const [show, every] = process.stderr.isTTY ? [redraw, REDRAW_EVERY_MS] : [say, LOG_EVERY_MS];
  let due = every;
  return (line, ms) => {
    if (ms < due) return;
    due = ms + every;
    show(line);
  };
}
