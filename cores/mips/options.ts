import { LARGEST_DISPLAY, LARGEST_UNIT } from "../mars/devices/bitmap-comments.ts";
import { LAYOUT_NAMES } from "../mars/memory-map.ts";
import type { OptionTable } from "../options.ts";
import { HOST_NAMES } from "./hosts/host.ts";

const unit = { type: "integer", min: 1, max: LARGEST_UNIT } as const;
const side = { type: "integer", min: 1, max: LARGEST_DISPLAY } as const;

/** Those without a default are worked out from the source when they are left out. */
export const MIPS_OPTIONS: OptionTable = {
  host: {
    type: "choice",
    choices: HOST_NAMES,
    help: "What the program is attached to; picked from the source if left out",
  },
  dialect: {
    type: "choice",
    choices: ["mars", "extended"],
    default: "mars",
    help: "`mars` accepts what MARS does; `extended` adds expressions and SPIM's syntax",
  },
  delaySlots: {
    type: "boolean",
    default: false,
    help: "Run the instruction after a branch or jump before it is taken",
  },
  startAtMain: { type: "boolean", default: false, help: "Start at a `.globl main`, not at the first instruction" },
  pseudoInstructions: { type: "boolean", default: true, help: "Allow pseudo-instructions" },
  warningsAreErrors: { type: "boolean", default: false, help: "Refuse a source that has warnings" },
  memoryLayout: {
    type: "choice",
    choices: LAYOUT_NAMES,
    default: "default",
    help: "One of MARS's memory configurations",
  },
  link: { type: "files", help: "More source files to assemble with the main one, sharing `.globl` labels" },
  arguments: { type: "texts", help: "Program arguments: their count is in $a0 and their addresses at $a1" },
  selfModifying: { type: "boolean", default: false, help: "Allow loads and stores in text, and running from data" },
  clock: { type: "integer", min: 50, max: 1_000_000_000, default: 2_000_000, help: "Instructions in a virtual second" },
  blocks: { type: "integers", min: 0, max: 6, help: "Tetris: the ids of the first blocks; later ones follow the seed" },
  unitWidth: { ...unit, help: "Bitmap: a unit's width in pixels; from the comments, or 1" },
  unitHeight: { ...unit, help: "Bitmap: a unit's height in pixels; from the comments, or 1" },
  displayWidth: { ...side, help: "Bitmap: the width in pixels; from the comments, or 512" },
  displayHeight: { ...side, help: "Bitmap: the height in pixels; from the comments, or 256" },
  baseAddress: {
    type: "integer",
    min: 0,
    max: 0xffffffff,
    help: "Bitmap: the address of the top left unit; from the comments, or the start of `.data`",
  },
};
