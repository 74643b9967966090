import { ASSEMBLER_OPTIONS, RUN_OPTIONS, TOOL_OPTIONS } from "../mars/options.ts";
import type { OptionTable } from "../options.ts";
import { HOST_NAMES } from "./hosts/host.ts";

/** Those without a default are worked out from the source when they are left out. */
export const MIPS_OPTIONS: OptionTable = {
  host: {
    type: "choice",
    choices: HOST_NAMES,
    help: "What the program is attached to; picked from the source if left out",
  },
  dialect: {
    type: "choice",
    choices: ["mars", "extended", "gnu"],
    help: "`mars` accepts what MARS does; `extended` adds expressions and SPIM's syntax; `gnu` is for `gcc -S`. If left out, it is `mars`, or `gnu` for a compiler's output",
  },
  delaySlots: {
    type: "boolean",
    default: false,
    help: "Run the instruction after a branch or jump before it is taken",
  },
  ...ASSEMBLER_OPTIONS,
  arguments: { type: "texts", help: "Program arguments: their count is in $a0 and their addresses at $a1" },
  ...RUN_OPTIONS,
  blocks: { type: "integers", min: 0, max: 6, help: "Tetris: the ids of the first blocks; later ones follow the seed" },
  ...TOOL_OPTIONS,
};
