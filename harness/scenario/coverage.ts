import type { Emulator } from "../emulator/emulator.ts";
import type { FileCoverage } from "./results.ts";

/** Which of the guest's source lines have run, over any number of scenarios. */
export class Coverage {
  /** By file, then line. */
  private readonly files = new Map<string, Map<number, boolean>>();

  /** Returns the function that adds what the emulator has run since. */
  watch(emulator: Emulator): () => void {
    const executed = new Set<number>();
    emulator.observe({ execute: (address) => executed.add(address) });
    return () => this.add(emulator, executed);
  }

  add(emulator: Emulator, executed: Iterable<number>): void {
    const ran = new Set(Array.from(executed, (address) => emulator.source.spanAt(address)));
    for (const span of emulator.program.sourceMap) {
      if (span.kind !== "code") continue;
      const lines = this.files.get(span.file) ?? new Map<number, boolean>();
      this.files.set(span.file, lines.set(span.line, lines.get(span.line) || ran.has(span)));
    }
  }

  report(): FileCoverage[] {
    return Array.from(this.files, ([file, lines]) => ({
      file,
      lines: lines.size,
      missed: [...lines]
        .filter(([, ran]) => !ran)
        .map(([line]) => line)
        .sort((a, b) => a - b),
    }));
  }
}
