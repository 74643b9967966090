import { vi } from "vitest";

/** In the place of tuning.ts: everything is translated at once, entered at every chance, and in several units. */
export const EAGER_TUNING = {
  STRETCH: 1,
  HANDED_BACK: 1,
  PROBED: 1,
  CHUNK_BYTES: 64,
  UNIT_CHUNKS: 2,
  SAMPLES: 1,
  HOT: 0,
  HOT_FOR_EACH: 0,
  INLINE_COST: 1,
  LONGEST_CALL: 5000,
};

/** Counts the instructions that translated code runs, since a translation that does not compile would go unnoticed. */
export function countTranslated(): { instructions: number; invalid: number } {
  const counts = { instructions: 0, invalid: 0 };
  const { Memory, Module, Instance, validate } = WebAssembly;
  vi.stubGlobal("WebAssembly", {
    Memory,
    Module: new Proxy(Module, {
      construct(_, [bytes]) {
        if (!validate(bytes)) counts.invalid++;
        return new Module(bytes);
      },
    }),
    Instance: class {
      readonly exports: object;
      constructor(module: WebAssembly.Module, imports: WebAssembly.Imports) {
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
