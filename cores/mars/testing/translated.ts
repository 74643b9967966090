import { expect, onTestFinished, vi } from "vitest";
import { Runner } from "../cpu/runner.ts";
import { tuning } from "../cpu/tuning.ts";

/** Everything is translated at once, entered at every chance, and in several units. */
const EAGER = {
  stretch: 1,
  handedBack: 1,
  probed: 1,
  worthwhile: 1,
  chunkBytes: 64,
  unitChunks: 2,
  unmetKept: 1000,
  hot: 1,
  hotForEach: 0,
  inlineCost: 1,
  longestCall: 5000,
};

/**
 * It holds until the end of the test, and counts the instructions that translated code runs.
 * A translation that does not compile fails the test, since it would otherwise go unnoticed.
 */
export function translateEagerly(changes = {}): { instructions: number } {
  const [usual, { run }, { Module }] = [{ ...tuning }, Runner.prototype, WebAssembly];
  const translated = { instructions: 0 };
  const errors = [];
  Object.assign(tuning, EAGER, changes);
  Runner.prototype.run = function (...args) {
    const done = run.apply(this, args);
    translated.instructions += done;
    return done;
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      try {
        return new Module(bytes);
      } catch (error) {
        errors.push(error);
        throw error;
      }
    },
  });
  onTestFinished(() => {
    Object.assign(tuning, usual);
    Runner.prototype.run = run;
    WebAssembly.Module = Module;
    expect(errors).toEqual([]);
  });
  return translated;
}

export async function withoutWebAssembly(work) {
  vi.stubGlobal("WebAssembly", undefined);
  try {
    return await work();
  } finally {
    vi.unstubAllGlobals();
  }
}
