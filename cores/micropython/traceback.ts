import type { Fault } from "../machine.ts";
import { ROM_FOLDER } from "./rom.ts";

const FRAME = /^ {2}File "(.*)", line (\d+)(?:, in .*)?$/;
const MAX_MESSAGE = 500;

const HINTS: readonly [message: RegExp, hint: string][] = [
  [
    /^ImportError: no module named '(js|jsffi)'/,
    "the board has no JavaScript, and so no `asyncio`; use `machine.Timer`",
  ],
  [/^SyntaxError: invalid micropython decorator/, "the board runs bytecode only, so remove this decorator"],
  [/^OSError: \[Errno 2\]/, 'a program can open only its own modules, and files named in the option "dataFiles"'],
  [/^OSError: 30$/, "the board's files are read-only"],
  [/^RuntimeError: (pystack exhausted|maximum recursion)/, "calls are nested too deeply; does a recursion never end?"],
];

/**
 * Reads what MicroPython printed for an exception. The board's own modules are left out of the traceback, as they are
 * on an ESP32, where they are written in C. The fault's place is the innermost one in the user's files.
 */
export function readTraceback(
  printed: string,
  userFiles: ReadonlyMap<string, Uint8Array>,
): { text: string; fault: Fault } {
  const lines = printed.split("\n").filter((line) => !FRAME.exec(line)?.[1].startsWith(`/${ROM_FOLDER}/`));
  const start = Math.max(
    0,
    lines.findIndex((line) => !FRAME.test(line) && !line.startsWith("Traceback (")),
  );
  const message = lines
    .slice(start)
    .join("\n")
    .replace(/:?\s*$/, "")
    .slice(0, MAX_MESSAGE);
  const frames = lines.slice(0, start).map((line) => FRAME.exec(line));
  const place = frames.findLast((frame) => frame && userFiles.has(frame[1]));
  const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
  return {
    text: lines.join("\n"),
    fault: {
      kind: /^\w+/.exec(message)?.[0] ?? "Exception",
      message,
      ...(place ? { file: place[1], line: Math.min(Number(place[2]), lineCount(userFiles.get(place[1]))) } : {}),
      ...(hint ? { hint } : {}),
    },
  };
}

/** MicroPython puts a bracket that is never closed on the line after the last. */
function lineCount(file: Uint8Array | undefined): number {
  return new TextDecoder().decode(file).trimEnd().split("\n").length;
}
