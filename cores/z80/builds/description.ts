/** What the files that Z80 tools write beside a program say about it, in no tool's own format. */
import { SourceError, startOf } from "../../asm/diagnostics.ts";
import type { SourceSpan } from "../../backend.ts";
import type { DebugInfo } from "../../debug-info.ts";

/** No tool writes longer lines, and a pattern cannot spend long on one of these. */
const LONGEST_LINE = 4000;
const MOST_LINES = 500_000;

export interface Name {
  name: string;
  value: number;
  /** Left out where the file does not tell labels from constants. */
  isLabel?: boolean;
  bank?: number;
}

/** Where a source line's bytes begin. */
export interface Mark extends Omit<SourceSpan, "size"> {
  /** Most files do not say. A line of assembly is one instruction, and a line of C goes on to whatever is next. */
  size: number | "instruction" | "toNext";
}

export interface Description {
  names: Name[];
  marks: Mark[];
  /** Each function's `end` is where one of the instructions of its epilogue begins. */
  debugInfo?: DebugInfo;
}

/** Undefined if the lines are not in its format. */
export type Reader = (lines: readonly string[]) => Description | undefined;

export function linesOf(file: string, text: string): string[] {
  const lines = text.split("\n", MOST_LINES + 1);
  if (lines.length > MOST_LINES) throw new SourceError(startOf(file), `this file has more than ${MOST_LINES} lines`);
  return lines.map((line) => line.slice(0, LONGEST_LINE).trimEnd());
}

/** A C compiler puts `_` before each name. */
export const isFromC = (name: string): boolean => /^_[a-z]/i.test(name);

/** Both spellings of a name from C work, and the one in the source is shown. */
export function fromC(name: Name): Name[] {
  if (!isFromC(name.name)) return [name];
  return [
    { ...name, name: name.name.slice(1) },
    { ...name, isLabel: false },
  ];
}
