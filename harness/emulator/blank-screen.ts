import type { Display } from "../../cores/display.ts";
import type { Emulator } from "./emulator.ts";

/** A program may take this long, in virtual time, to draw its first picture. */
const PATIENCE_MS = 3000;

/** What may explain that a program has shown nothing. Undefined if it has shown something, or if nothing seems amiss. */
export function explainBlankScreen({ machine, console }: Emulator): string | undefined {
  const clues = console === "" ? (machine.blankScreenClues?.() ?? []) : [];
  if (clues.length === 0 || !isBlank(machine.display)) return undefined;
  return ["The screen is blank. This may be why:", ...clues.map((clue) => `  - ${clue}`)].join("\n");
}

/** The same, but only once the program has ended or has had time to draw. */
export function explainLastingBlank(emulator: Emulator, ended: boolean): string | undefined {
  return ended || emulator.ms > PATIENCE_MS ? explainBlankScreen(emulator) : undefined;
}

/** All of one colour, apart from any border, or from the cursor of an empty console. */
function isBlank(display: Display): boolean {
  if (display.mirrorsConsole) return true;
  display.update();
  const { width, height, grid } = display;
  const [left, top] = [grid?.left ?? 0, grid?.top ?? 0];
  const pixels = new Uint32Array(display.pixels.buffer, display.pixels.byteOffset, width * height);
  const first = pixels[top * width + left];
  for (let y = top; y < height - top; y++) {
    for (let x = left; x < width - left; x++) if (pixels[y * width + x] !== first) return false;
  }
  return true;
}
