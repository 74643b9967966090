import type { Fault, SourceLine } from "../machine.ts";
import { printable } from "../support/printable.ts";
import type { UserFile } from "./lines.ts";
import { ROM_FOLDER } from "./rom.ts";

const FRAME = /^ {2}File "(.*)", line (\d+)(?:, in .*)?$/;
const MAX_MESSAGE = 500;

const HINTS: readonly [message: RegExp, hint: string][] = [
  [
    /^ImportError: no module named/,
    'put the module as a .py file beside the program, or name its folder in the option "libraries"',
  ],
  [/^SyntaxError: invalid micropython decorator/, "the board runs no assembly language, so write this in Python"],
  [/^OSError: \[Errno 2\]/, 'a program can open only files in its own folder, and those in the option "dataFiles"'],
  [/^OSError: 30$/, "the board's own modules are read-only"],
  [/^RuntimeError: (pystack exhausted|maximum recursion)/, "calls are nested too deeply; does a recursion never end?"],
];

/**
 * Reads what MicroPython printed for an exception. The board's own modules are left out of the traceback, as they are
 * on an ESP32, where they are written in C. The fault's place is the innermost one in the user's files.
 */
export function readTraceback(printed: string, userFiles: readonly UserFile[]): { text: string; fault: Fault } {
  const lines = printed
    .split("\n")
    .map(printable)
    .filter((line) => !FRAME.exec(line)?.[1].startsWith(`/${ROM_FOLDER}/`));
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
  const place = frames.flatMap((frame) => (frame ? placeOf(frame[1], Number(frame[2]), userFiles) : [])).at(-1);
  const line = userFiles.find(({ name }) => name === place?.file)?.lines[(place?.line ?? 0) - 1] ?? "";
  const hint = hintFor(message, line);
  return {
    text: lines.join("\n"),
    fault: {
      kind: /^\w+/.exec(message)?.[0] ?? "Exception",
      message,
      ...place,
      ...(hint ? { hint } : {}),
    },
  };
}

/** `line` is the source of the line that failed. */
function hintFor(message: string, line: string): string | undefined {
  // MicroPython takes such a space for a letter.
  if (/^(Syntax|Indentation|Name)Error/.test(message) && /^[^"'#]*\xa0/.test(line))
    return "this line has non-breaking spaces, which come with text copied from web pages; replace them with ordinary spaces";
  return HINTS.find(([pattern]) => pattern.test(message))?.[1];
}

/** MicroPython puts a bracket that is never closed on the line after the last. */
function placeOf(path: string, line: number, userFiles: readonly UserFile[]): SourceLine[] {
  const files = userFiles.filter((file) => file.path === path);
  return files.map(({ name, lines }) => ({ file: name, line: Math.min(line, lines.length) }));
}
