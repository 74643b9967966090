import { type Diagnostic, formatDiagnostic } from "../cores/asm/diagnostics.ts";
import { pathBeside } from "../cores/support/files.ts";
import { didYouMean } from "../cores/support/suggest.ts";

/** The user asked for something that cannot be done. The message is complete, and a stack trace would not help. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

/** A source file or a spec has errors. The message shows them all, each with its line and a caret. */
export class SourceErrors extends UsageError {
  override readonly name: string = "SourceErrors";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[], sources: Readonly<Record<string, string>>, mainPath = "") {
    super(formatDiagnostics(diagnostics, sources, mainPath));
    this.diagnostics = diagnostics;
  }
}

/** Files are named as seen from wherever `mainPath` is. */
export function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  sources: Readonly<Record<string, string>>,
  mainPath = "",
): string {
  return diagnostics
    .map((each) => {
      const source = Object.hasOwn(sources, each.file) ? sources[each.file] : undefined;
      return formatDiagnostic({ ...each, file: pathBeside(mainPath, each.file) }, source);
    })
    .join("\n");
}

export function withHint(message: string, hint: string | undefined): string {
  return hint ? `${message}; ${hint}` : message;
}

/** For a name that is none of the `known` ones. The likeliest of those is suggested. */
export function unknownName(message: string, name: string, known: Iterable<string>): UsageError {
  return new UsageError(withHint(message, didYouMean(name, known)));
}

/** For an argument of the library, which a program without types may give as anything. */
export function needText(value: unknown, what: string): void {
  if (typeof value !== "string") throw new UsageError(`${what} must be text, not ${String(value)}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What an action returns, or else the message of the `UsageError` that it throws. Any other exception goes on. */
export function attempt<Value>(
  action: () => Value,
): { value: Value; error?: never } | { value?: never; error: string } {
  try {
    return { value: action() };
  } catch (error) {
    if (error instanceof UsageError) return { error: error.message };
    throw error;
  }
}
