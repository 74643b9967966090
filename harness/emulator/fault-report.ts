import { diagnosticAt, formatDiagnostic } from "../../cores/asm/diagnostics.ts";
import { pathBeside } from "../../cores/support/files.ts";
import type { Emulator } from "./emulator.ts";

const SHOWN_CALLS = 12;

/** The fault in the form of a source error, followed by the calls that led to it. Empty if there is none. */
export function explainFault({ fault, source, job, program, machine }: Emulator): string {
  if (!fault) return "";
  const { file, line, message, hint, address } = fault;
  const lines: string[] = [];
  if (file !== undefined && line !== undefined) {
    const { text } = source.line(file, line);
    const tokens = program.architecture?.lexer.tokenize(text, file, line).filter(({ kind }) => kind !== "comment");
    const column = text.search(/\S|$/) + 1;
    const last = tokens?.at(-1);
    const statement = text.slice(column - 1, last ? last.column - 1 + last.text.length : undefined);
    const place = { file: pathBeside(job.path, file), line, column, text: statement };
    lines.push(formatDiagnostic(diagnosticAt("error", place, message, hint), program.sources[file]));
  } else {
    lines.push(`${job.path}: ${message}${address === undefined ? "" : ` (at ${source.describe(address)})`}`);
    if (hint) lines.push(`  hint: ${hint}`);
  }

  const calls = machine.cpu?.calls;
  for (const { site, target } of calls?.frames().slice(0, SHOWN_CALLS) ?? []) {
    const span = source.spanAt(site);
    lines.push(
      `  in ${source.describe(target)}, called from ${span ? `${pathBeside(job.path, span.file)}:${span.line}` : source.describe(site)}`,
    );
  }
  if (calls && calls.depth > SHOWN_CALLS) lines.push(`  and ${calls.depth - SHOWN_CALLS} more calls`);
  return lines.join("\n");
}
