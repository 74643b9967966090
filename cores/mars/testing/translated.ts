import { vi } from "vitest";

/** In the place of tuning.ts: everything is translated at once, entered at every chance, and in several units. */
export const EAGER_TUNING = {
  STRETCH: 1,
  HANDED_BACK: 1,
  PROBED: 1,
  WORTHWHILE: 1,
  CHUNK_BYTES: 64,
  UNIT_CHUNKS: 2,
  HOT: 0,
  HOT_FOR_EACH: 0,
  INLINE_COST: 1,
  LONGEST_CALL: 5000,
};

/** Counts the instructions that translated code runs, since a translation that does not compile would go unnoticed. */
export function countTranslated(): { instructions: number; invalid: number } {
  const counts = { instructions: 0, invalid: 0 };
  const { Memory, Table, Module, Instance, validate } = WebAssembly;
  vi.stubGlobal("WebAssembly", {
    Memory,
    Table,
    Module: new Proxy(Module, {
      construct(_, [bytes]) {
        if (!validate(bytes)) counts.invalid++;
        return new Module(bytes);
      },
    }),
    Instance: new Proxy(Instance, {
      construct(_, [module, imports]) {
        const instance = new Instance(module, imports);
        // Only the dispatcher takes the table.
        if (!imports.imports.table) return instance;
        const real = instance.exports.run as (at: number, budget: number) => number;
        const run = (at: number, budget: number): number => {
          const left = real(at, budget);
          counts.instructions += budget - left;
          return left;
        };
        return { exports: { run } };
      },
    }),
  });
  return counts;
}
