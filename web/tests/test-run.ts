import { signal } from "@preact/signals";
import type { Emulator, Frame } from "../../harness/emulator/emulator.ts";
import { messageOf } from "../../harness/errors.ts";
import type { ScenarioResult } from "../../harness/scenario/results.ts";
import { ScenarioRunner } from "../../harness/scenario/runner.ts";
import { Cancelled } from "../../harness/slices.ts";
import type { Scenario } from "../../harness/spec/spec.ts";
import type { Entry } from "../programs/entry.ts";

export interface Outcome extends ScenarioResult {
  /** The screen at the end. */
  picture?: Frame;
}

/** Some of an entry's scenarios, run in the page one after another. */
export class TestRun {
  readonly outcomes = signal<readonly Outcome[]>([]);
  /** Why nothing can run. */
  readonly error = signal<string | undefined>(undefined);
  private readonly cancelling = new AbortController();

  constructor(entry: Entry, scenarios: readonly Scenario[]) {
    this.error.value = entry.error;
    this.runAll(entry, scenarios).catch((error) => {
      if (!(error instanceof Cancelled)) this.error.value = messageOf(error);
    });
  }

  cancel(): void {
    this.cancelling.abort();
  }

  private async runAll({ spec, host }: Entry, scenarios: readonly Scenario[]): Promise<void> {
    if (!spec) return;
    let emulator: Emulator | undefined;
    const runner = new ScenarioRunner(spec, {
      files: host,
      signal: this.cancelling.signal,
      onStart: (started) => (emulator = started),
    });
    for (const scenario of scenarios) {
      emulator = undefined;
      const result = await runner.test(scenario);
      this.outcomes.value = [
        ...this.outcomes.value,
        { ...result, picture: (emulator as Emulator | undefined)?.frame() },
      ];
    }
  }
}
