/** A property test states the seed and the number of runs that suit `npm test`. A long run overrides both here. */
import { relative } from "node:path";
import type * as fastCheck from "fast-check";
import type { IRawProperty, Parameters, RunDetails } from "fast-check";
import { expect, vi } from "vitest";

vi.mock("fast-check", async (original) => {
  const real = await original<typeof fastCheck>();
  const { FUZZ_SEED, FUZZ_SCALE } = process.env;

  function assert(property: IRawProperty<unknown>, parameters: Parameters<unknown> = {}): Promise<void> | void {
    const numRuns = Math.ceil((parameters.numRuns ?? 100) * Number(FUZZ_SCALE));
    const file = relative(process.cwd(), expect.getState().testPath ?? "");
    const reporter = (run: RunDetails<unknown>): void => {
      if (!run.failed) return;
      const repeat = `FUZZ_SEED=${FUZZ_SEED} FUZZ_SCALE=${FUZZ_SCALE} npm run fuzz -- ${file}`;
      throw new Error(`To repeat: ${repeat}\n${real.defaultReportMessage(run)}`, { cause: run.errorInstance });
    };
    return real.assert(property, { ...parameters, seed: Number(FUZZ_SEED), numRuns, reporter });
  }

  return { ...real, assert, default: { ...real.default, assert } };
});
