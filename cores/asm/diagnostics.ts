import { LIMITS } from "../limits.ts";

type Severity = "error" | "warning";

export interface Diagnostic {
  severity: Severity;
  file: string;
  /** Lines and columns count from 1. */
  line: number;
  column: number;
  message: string;
  /** How many characters are at fault. */
  length?: number;
  hint?: string;
}

/** Where something was written. Every token is one. */
export interface Place {
  file: string;
  line: number;
  column: number;
  text: string;
}

/** Abandons the statement being assembled. Assembly goes on with the next. */
export class SourceError extends Error {
  readonly place: Place;
  readonly hint: string | undefined;

  constructor(place: Place, message: string, hint?: string) {
    super(message);
    this.place = place;
    this.hint = hint;
  }
}

/** Abandons the whole assembly: a limit was passed, or the file is not source at all. */
export class FatalSourceError extends SourceError {}

export function startOf(file: string): Place {
  return { file, line: 1, column: 1, text: "" };
}

export function diagnosticAt(severity: Severity, place: Place, message: string, hint?: string): Diagnostic {
  const { file, line, column, text } = place;
  return { severity, file, line, column, message, length: Math.max(1, text.length), ...(hint ? { hint } : {}) };
}

/** Hints can be costly to find, so one may be given as a function. It is called only for a kept diagnostic. */
type Hint = string | (() => string | undefined);

/** Keeps one error and one warning a line, because later ones are nearly always echoes of the first. */
export class Diagnostics {
  readonly list: Diagnostic[] = [];
  private readonly seen = new Set<string>();
  private readonly counts = { error: 0, warning: 0 };

  error(place: Place, message: string, hint?: Hint): void {
    this.add("error", place, message, hint);
  }

  warn(place: Place, message: string, hint?: string): void {
    this.add("warning", place, message, hint);
  }

  isFull(severity: Severity): boolean {
    return this.counts[severity] > LIMITS.diagnostics;
  }

  private add(severity: Severity, place: Place, message: string, hint?: Hint): void {
    if (this.isFull(severity)) return;
    const key = `${severity} ${place.line} ${place.file}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.list.push(
      ++this.counts[severity] > LIMITS.diagnostics
        ? diagnosticAt(severity, place, `more than ${LIMITS.diagnostics} ${severity}s; the rest are not shown`)
        : diagnosticAt(severity, place, message, typeof hint === "function" ? hint() : hint),
    );
  }
}

const EXCERPT_WIDTH = 160;

/** `file:line:column: message`, then the line, a caret and any hint. */
export function formatDiagnostic(diagnostic: Diagnostic, source: string | undefined): string {
  const { severity, file, line, column, message, hint, length = 1 } = diagnostic;
  const lines = [`${file}:${line}:${column}: ${severity === "warning" ? "warning: " : ""}${message}`];
  const written = source?.split("\n", line)[line - 1];
  if (written?.trim()) {
    const start = column > EXCERPT_WIDTH ? column - EXCERPT_WIDTH / 2 : 0;
    const excerpt = written.slice(start, start + EXCERPT_WIDTH).replace(/[^\t\P{Cc}]/gu, "?");
    // Tabs are kept so that the caret lines up at any tab width.
    const indent = excerpt.slice(0, column - 1 - start).replace(/[^\t]/g, " ");
    const carets = "^".repeat(Math.max(1, Math.min(length, excerpt.length - indent.length)));
    lines.push(`  ${excerpt}`, `  ${indent}${carets}`);
  }
  if (hint) lines.push(`  hint: ${hint}`);
  return lines.join("\n");
}
