import type { Options, OptionTable } from "../options.ts";
import type { Switches } from "./assembler/settings.ts";
import { LARGEST_DISPLAY, LARGEST_UNIT } from "./devices/bitmap-comments.ts";
import { LAYOUT_NAMES } from "./memory-map.ts";

const unit = { type: "integer", min: 1, max: LARGEST_UNIT } as const;
const side = { type: "integer", min: 1, max: LARGEST_DISPLAY } as const;

export const ASSEMBLER_OPTIONS: OptionTable = {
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
};

export const DEFAULT_CLOCK_HZ = 2_000_000;

export const RUN_OPTIONS: OptionTable = {
  selfModifying: {
    type: "boolean",
    default: false,
    help: "Allow loads and stores in `.text`, and running code in `.data`",
  },
  clock: {
    type: "integer",
    min: 50,
    max: 1_000_000_000,
    default: DEFAULT_CLOCK_HZ,
    help: "Instructions per second of the machine's time",
  },
};

export const TOOL_OPTIONS: OptionTable = {
  digitalLab: { type: "boolean", help: "Attach the Digital Lab Sim. Default: on if the source uses its addresses" },
  timer: { type: "boolean", help: "Attach the timer. Default: on if the source uses its addresses" },
  unitWidth: { ...unit, help: "Bitmap display: a unit's width in pixels. Default: from the source's comments, or 1" },
  unitHeight: { ...unit, help: "Bitmap display: a unit's height in pixels. Default: from the source's comments, or 1" },
  displayWidth: { ...side, help: "Bitmap display: the width in pixels. Default: from the source's comments, or 512" },
  displayHeight: { ...side, help: "Bitmap display: the height in pixels. Default: from the source's comments, or 256" },
  baseAddress: {
    type: "integer",
    min: 0,
    max: 0xffffffff,
    help: "Bitmap display: the address of the top left unit. Default: from the source's comments, or the start of `.data`",
  },
};

export function switchesOf(options: Options): Switches {
  return {
    startAtMain: options.startAtMain as boolean,
    pseudoInstructions: options.pseudoInstructions as boolean,
    warningsAreErrors: options.warningsAreErrors as boolean,
    link: (options.link ?? []) as string[],
  };
}

export interface RunSettings {
  selfModifying: boolean;
  arguments: readonly string[];
  clockHz: number;
}

export function runSettingsOf(options: Options, defaultClockHz = DEFAULT_CLOCK_HZ): RunSettings {
  return {
    selfModifying: options.selfModifying as boolean,
    arguments: (options.arguments ?? []) as string[],
    clockHz: (options.clock ?? defaultClockHz) as number,
  };
}
