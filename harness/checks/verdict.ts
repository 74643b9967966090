import type { Emulator } from "../emulator/emulator.ts";
import type { FileSet } from "../program/folder.ts";
import { type Failure, plainFailure } from "../scenario/results.ts";
import type { Written } from "../spec/steps.ts";
import type { Finding } from "./findings.ts";

/** What happens wholly inside the files that a spec provides is not the doing of the program under test. */
export function ownFindings(findings: readonly Finding[], provided: FileSet): Finding[] {
  return findings.filter(({ file, cause }) => !provided.has(file) || (cause && !provided.has(cause.file)));
}

/** A scenario whose steps all passed fails at its first finding. */
export function failureOfFindings(
  findings: readonly Finding[],
  emulator: Emulator,
  { file, path }: Written,
): Failure | undefined {
  if (findings.length === 0) return undefined;
  const [first] = findings;
  const { source, machine } = emulator;
  const mismatches = findings.map(({ kind, line, message }) => ({
    message: `the check \`${kind}\` failed at line ${line}: ${message}`,
  }));
  const cause = first.cause ? [{ ...source.line(first.cause.file, first.cause.line), role: "caused by" }] : [];
  return {
    ...plainFailure(mismatches[0].message, file.place(path)),
    mismatches,
    guest: [{ ...source.line(first.file, first.line), role: "found at" }, ...cause],
    cycle: first.cycle,
    ms: (first.cycle * 1000) / machine.description.clockHz,
  };
}
