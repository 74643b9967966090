import type { LayoutName } from "../memory-map.ts";

export interface AssemblerSettings {
  dialect: "mars" | "extended";
  delaySlots: boolean;
  startAtMain: boolean;
  pseudoInstructions: boolean;
  /** Applies to the warnings that MARS gives too, so that both refuse the same files. */
  warningsAreErrors: boolean;
  layout: LayoutName;
  /** Further source files. Each has its own labels and macros, and shares its `.globl` names. */
  link: readonly string[];
}

/** As MARS starts. */
export const DEFAULT_SETTINGS: AssemblerSettings = {
  dialect: "mars",
  delaySlots: false,
  startAtMain: false,
  pseudoInstructions: true,
  warningsAreErrors: false,
  layout: "default",
  link: [],
};
