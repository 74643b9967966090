import { UsageError } from "../errors.ts";
import type { Breakpoint } from "./breakpoints.ts";

/** As people type one: "42", "lib.s:7", "draw if a > 9", "if a > 9", "write board, 200", "change $s0". */
export function parseBreakpoint(text: string, mainFile: string): Breakpoint {
  const [, what, condition] = /^\s*(.*?)\s*(?:(?:^|\s)if\b\s*(.*))?$/s.exec(text) as (string | undefined)[];
  const when = condition === undefined ? {} : { condition };
  if (!what) {
    if (!condition) throw new UsageError("give a line, a label, or `if` and a condition");
    return { condition };
  }
  const line = /^(?:line\s+|([^:?]+):)?(\d+)$/.exec(what);
  if (line) return { file: line[1] ?? mainFile, line: Number(line[2]), ...when };

  const [, kind, target, size] = /^(read|write|change)\s+(.*?)(?:\s*,\s*(\w+))?$/.exec(what) ?? [];
  const sized = size === undefined ? when : { size: Number(size), ...when };
  if (kind === "read") return { read: target, ...sized };
  if (kind === "write") return { write: target, ...sized };
  if (kind === "change") return { change: target, ...when };
  // A comparison is never meant as an address.
  if (condition === undefined && /[=!]=|(?<![<>])[<>](?![<>])/.test(what)) return { condition: what };
  return { address: what, ...when };
}
