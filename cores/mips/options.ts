import { ASSEMBLER_OPTIONS, RUN_OPTIONS, TOOL_OPTIONS } from "../mars/options.ts";
import type { OptionTable } from "../options.ts";

export const HOST_NAMES = ["console", "tetris", "bitmap", "terminal", "lab"] as const;

/** Those without a default are worked out from the source when they are left out. */
export const MIPS_OPTIONS: OptionTable = {
  host: {
    type: "choice",
    choices: HOST_NAMES,
    help: "The screen and devices that the program uses. Default: detected",
  },
  dialect: {
    type: "choice",
    choices: ["mars", "extended", "gnu"],
    help: "The assembler's syntax. `extended` is `mars` plus expressions and SPIM's syntax. Default: `mars`, or `gnu` for the output of `gcc -S`",
  },
  delaySlots: {
    type: "boolean",
    default: false,
    help: "Delayed branching: the instruction after a branch or jump always runs",
  },
  ...ASSEMBLER_OPTIONS,
  arguments: { type: "texts", help: "Program arguments: their count is in $a0 and their addresses at $a1" },
  ...RUN_OPTIONS,
  blocks: { type: "integers", min: 0, max: 6, help: "Tetris: the ids of the first blocks; later blocks are random" },
  ...TOOL_OPTIONS,
};
