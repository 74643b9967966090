import type { MemoryLayout } from "../memory-map.ts";

/** The switches that MARS and RARS share. */
export interface Switches {
  startAtMain: boolean;
  pseudoInstructions: boolean;
  /** Applies to the warnings that the simulator gives too, so that both refuse the same files. */
  warningsAreErrors: boolean;
  /** Further source files. Each has its own labels and macros, and shares its `.globl` names. */
  link: readonly string[];
}

export interface AssemblerSettings extends Switches {
  /** Adds expressions and the directives of GNU as. */
  extended: boolean;
  layout: MemoryLayout;
  /** Where `.bss` starts, if it is not among the other data. */
  bssBase?: number;
  /** Constants that the source may use without defining them. */
  predefined?: Readonly<Record<string, number>>;
  /** Is asked about each name that no file defines. If a library has the name, it counts as 0 and is not an error. */
  library?: (name: string) => boolean;
}
