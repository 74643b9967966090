import type { DeviceState } from "../machine.ts";
import { binaryDigits } from "../support/numerals.ts";
import { BORDER_BITS, type Board, MIC_BIT, SPEAKER_BIT } from "./board.ts";
import { COLOUR_NAMES } from "./display.ts";
import { INTERRUPT_T, LINE_T, PICTURE_T } from "./timing.ts";

/** The Spectrum's hardware, in words for a debugger. */
export function describeDevices({ cpu, latch, keyboard, deck, hardware, frameStart }: Board): DeviceState[] {
  const line = Math.floor((cpu.t - PICTURE_T) / LINE_T);
  const devices: DeviceState[] = [
    {
      name: "ULA",
      values: {
        "T-state": String(cpu.t),
        beam: line < 0 ? "above the picture" : line < 192 ? `picture line ${line}` : "below the picture",
        interrupt: cpu.t < INTERRUPT_T ? "active" : "idle",
        border: COLOUR_NAMES[latch & BORDER_BITS],
        speaker: latch & SPEAKER_BIT ? "1" : "0",
        MIC: latch & MIC_BIT ? "1" : "0",
      },
    },
    { name: "Keyboard", values: { held: keyboard.held.join(" ") || "nothing" } },
  ];
  if (hardware.kempston) devices.push({ name: "Kempston", values: { "port 0x1f": binaryDigits(keyboard.stick, 8) } });
  if (deck) {
    const { block } = deck.state;
    const position = block < deck.tape.length ? `block ${block + 1} of ${deck.tape.length}` : "at the end";
    devices.push({ name: "Tape", values: { position, motor: deck.isPlaying(frameStart + cpu.t) ? "on" : "off" } });
  }
  return devices;
}
