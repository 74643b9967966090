import { formatDiagnostic } from "../../asm/diagnostics.ts";
import { filesFrom } from "../../files.ts";
import { assembleZ80 } from "../assembler/assemble.ts";
import devices from "./devices.asm?raw";
import font from "./font.asm?raw";
import main from "./rom.asm?raw";
import screen from "./screen.asm?raw";

/**
 * Sets up BASIC's variables, IY, the screen and interrupt mode 1, and jumps to HL with interrupts on.
 * The stack goes below SP, or where BASIC keeps it if SP is 0.
 */
export const ROM_START_CODE = 0x3100;

let image: Uint8Array | undefined;

/** Our own 16K ROM. See docs/spectrum-rom.md. */
export function ownRom(): Uint8Array {
  image ??= assembleRom();
  return image.slice();
}

function assembleRom(): Uint8Array {
  const files = filesFrom({ "devices.asm": devices, "screen.asm": screen, "font.asm": font });
  const { diagnostics, segments, sources } = assembleZ80({ name: "rom.asm", content: main, files }, { origin: 0 });
  if (diagnostics.length > 0) throw new Error(formatDiagnostic(diagnostics[0], sources[diagnostics[0].file]));
  return segments[0].data as Uint8Array;
}
