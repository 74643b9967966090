/** Ripes's LED matrix, D-pad and switches. */
import { BitmapDisplay } from "../../mars/devices/bitmap-display.ts";
import type { Tool } from "../../mars/devices/tool.ts";
import type { Guest } from "../../mars/services/guest.ts";
import type { Surroundings } from "../../mars/surroundings.ts";
import { binaryDigits } from "../../support/numerals.ts";
import { D_PAD_BUTTONS, type LedMatrixSize, ripesAddresses, SWITCH_COUNT } from "../dialects.ts";

const LED_PIXELS = 8;
const BUTTON_KEYS: readonly string[] = D_PAD_BUTTONS;
const SWITCH_KEYS = Array.from({ length: SWITCH_COUNT }, (_, index) => `${index}`);

/** The arrow keys are the D-pad, and each of the keys 0 to 7 flips a switch. */
export function ripesSurroundings({ memory }: Guest, matrix: LedMatrixSize): Surroundings {
  const { leds, dPad, switches } = ripesAddresses(matrix);
  const size = { displayWidth: matrix.width * LED_PIXELS, displayHeight: matrix.height * LED_PIXELS };
  const settings = { ...size, unitWidth: LED_PIXELS, unitHeight: LED_PIXELS, baseAddress: leds };
  const controls: Tool = {
    name: "controls",
    setKey(key, down) {
      if (BUTTON_KEYS.includes(key)) memory.poke(dPad + 4 * BUTTON_KEYS.indexOf(key), 4, down ? 1 : 0);
      else if (down) memory.poke(switches, 4, memory.peek(switches, 4) ^ (1 << Number(key)));
    },
    describe() {
      const pressed = BUTTON_KEYS.filter((_, index) => memory.peek(dPad + 4 * index, 4)).join(", ") || "none";
      const values = { pressed, switches: binaryDigits(memory.peek(switches, 4), SWITCH_COUNT) };
      return { name: "D-pad and switches", values };
    },
  };
  return {
    display: new BitmapDisplay(memory, settings, () => []),
    tools: [controls],
    keys: {
      keys: [...BUTTON_KEYS, ...SWITCH_KEYS],
      keyAliases: { w: "up", s: "down", a: "left", d: "right" },
      keyboard: "switches",
    },
  };
}
