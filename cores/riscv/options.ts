import { ASSEMBLER_OPTIONS, RUN_OPTIONS, TOOL_OPTIONS } from "../mars/options.ts";
import { COMMON_HOSTS } from "../mars/surroundings.ts";
import type { OptionTable } from "../options.ts";
import { DEFAULT_LED_MATRIX, DIALECTS } from "./dialects.ts";

export const HOSTS = [...COMMON_HOSTS, "leds", "brasilia"] as const;
/** Brasília's games draw a whole frame in each turn, and most are written for FPGRARS, which is far faster than RARS. */
export const BRASILIA_CLOCK_HZ = 10_000_000;
const ledCount = { type: "integer", min: 1, max: 256 } as const;
const CLOCK = RUN_OPTIONS.clock;

export const RISCV_OPTIONS: OptionTable = {
  dialect: {
    type: "choice",
    choices: DIALECTS,
    help: "The simulator that the source was written for. Default: detected",
  },
  ...ASSEMBLER_OPTIONS,
  host: { type: "choice", choices: HOSTS, help: "The screen and devices that the program uses. Default: detected" },
  arguments: { type: "texts", help: "Program arguments: their count is in a0 and their addresses at a1" },
  ...RUN_OPTIONS,
  clock: {
    ...CLOCK,
    default: undefined,
    help: `${CLOCK.help}: ${CLOCK.default}, or ${BRASILIA_CLOCK_HZ} for Brasília`,
  },
  wordPixels: { type: "boolean", default: false, help: "Brasília: a pixel is a word of 0x00RRGGBB, not a byte" },
  ledWidth: { ...ledCount, default: DEFAULT_LED_MATRIX.width, help: "Ripes: the LEDs in a row of the matrix" },
  ledHeight: { ...ledCount, default: DEFAULT_LED_MATRIX.height, help: "Ripes: the rows of the LED matrix" },
  ...TOOL_OPTIONS,
};
