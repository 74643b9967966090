import type { DeviceState } from "../machine.ts";
import { binaryDigits } from "../support/numerals.ts";
import { BORDER_BITS, type Board, MIC_BIT, SPEAKER_BIT } from "./board.ts";
import { COLOUR_NAMES } from "./display.ts";

/** The Spectrum's hardware, in words for a debugger. */
export function describeDevices(board: Board): DeviceState[] {
  const { cpu, latch, keyboard, deck, hardware } = board;
  const { pictureT, lineT, interruptT } = board.model.timing;
  const line = Math.floor((cpu.t - pictureT) / lineT);
  const devices: DeviceState[] = [
    {
      name: "ULA",
      values: {
        "T-state": String(cpu.t),
        beam: line < 0 ? "above the picture" : line < 192 ? `picture line ${line}` : "below the picture",
        interrupt: cpu.t < interruptT ? "active" : "idle",
        border: COLOUR_NAMES[latch & BORDER_BITS],
        speaker: latch & SPEAKER_BIT ? "1" : "0",
        MIC: latch & MIC_BIT ? "1" : "0",
      },
    },
    ...board.describeExtras(),
    { name: "Keyboard", values: { held: keyboard.held.join(" ") || "nothing" } },
  ];
  if (hardware.kempston) devices.push({ name: "Kempston", values: { "port 0x1f": binaryDigits(keyboard.stick, 8) } });
  if (deck) {
    const { block } = deck.state;
    const position = block < deck.tape.length ? `block ${block + 1} of ${deck.tape.length}` : "at the end";
    devices.push({ name: "Tape", values: { position, motor: deck.isPlaying(board.cycles) ? "on" : "off" } });
  }
  return devices;
}
