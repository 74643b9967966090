import type { SourceSpan } from "../../cores/backend.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { FileCoverage } from "./results.ts";

/** Which of the guest's source lines have run, over any number of scenarios. */
export class Coverage {
  /** By file, then line. */
  private readonly files = new Map<string, Map<number, boolean>>();

  /** Returns the function that adds what the emulator has run since. */
  watch(emulator: Emulator): () => void {
    if (emulator.program.sourceMap.some(({ bank }) => bank !== undefined)) {
      // Which line an address belongs to depends on the bank that is there at the time.
      const ran = new Set<SourceSpan | undefined>();
      emulator.observe({ execute: (address) => ran.add(emulator.source.spanAt(address)) });
      return () => this.addSpans(emulator, ran);
    }
    const executed = new Set<number>();
    emulator.observe({ ran: (address) => executed.add(address) });
    return () => {
      emulator.flushCounts();
      this.add(emulator, executed);
    };
  }

  add(emulator: Emulator, executed: Iterable<number>): void {
    this.addSpans(emulator, new Set(Array.from(executed, (address) => emulator.source.spanAt(address))));
  }

  private addSpans(emulator: Emulator, ran: ReadonlySet<SourceSpan | undefined>): void {
    for (const span of emulator.program.sourceMap) {
      if (span.kind !== "code") continue;
      const lines = getOrAdd(this.files, span.file, () => new Map());
      lines.set(span.line, lines.get(span.line) || ran.has(span));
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
