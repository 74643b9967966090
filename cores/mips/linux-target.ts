/** MIPS under Linux, for ELF files and for source in the `gnu` dialect. The machine is loaded when one is started. */
import type { Architecture } from "../architecture.ts";
import type { LoadedProgram } from "../mars/linux/process.ts";
import type { LinuxTarget } from "../mars/linux/program.ts";
import { describeMips } from "./architecture.ts";
import { dataflow } from "./isa/dataflow.ts";
import { effects } from "./isa/effects.ts";

const DELAYED = { delaySlots: true };

export const MIPS_LINUX: LinuxTarget = {
  architecture,
  start: async (...args) => (await import("./linux.ts")).startLinux(...args),
};

/** There are always delay slots, and `$gp` is the caller's to keep. */
function architecture({ layout }: LoadedProgram): Architecture {
  const made = describeMips(layout, true);
  made.convention = {
    ...made.convention,
    argumentsHavePlaces: true,
    saved: made.convention.saved.filter((name) => name !== "gp"),
  };
  made.dataflow = (peek, address) => dataflow(peek, address, DELAYED);
  made.effects = (peek, address) => effects(peek, address, DELAYED);
  return made;
}
