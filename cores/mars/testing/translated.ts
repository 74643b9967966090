import { vi } from "vitest";

/** In the place of tuning.ts: everything is translated at once, entered at every chance, and in several regions. */
export const EAGER_TUNING = {
  STRETCH: 1,
  HANDED_BACK: 1,
  REGION_BYTES: 128,
  HOT: 0,
  HOT_FOR_EACH: 0,
  LONGEST_CALL: 5000,
};

/** Counts the instructions that translated code runs, since a translation that does not compile would go unnoticed. */
export function countTranslated(): { instructions: number; invalid: number } {
  const counts = { instructions: 0, invalid: 0 };
  const { Memory, Module, Instance, validate } = WebAssembly;
  vi.stubGlobal("WebAssembly", {
    Memory,
    Module: class {
      readonly module: WebAssembly.Module;
      constructor(bytes: BufferSource) {
        if (!validate(bytes)) counts.invalid++;
        this.module = new Module(bytes);
      }
    },
    Instance: class {
      readonly exports: object;
      constructor({ module }: { module: WebAssembly.Module }, imports: WebAssembly.Imports) {
        const real = new Instance(module, imports).exports.run as (at: number, budget: number) => number;
        const run = (at: number, budget: number): number => {
          const left = real(at, budget);
          counts.instructions += budget - left;
          return left;
        };
        this.exports = { run };
      }
    },
  });
  return counts;
}
