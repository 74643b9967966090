import { formatDiagnostic } from "../../asm/diagnostics.ts";
import { filesFrom } from "../../support/files.ts";
import { assembleZ80 } from "../../z80/assembler/assemble.ts";
import devices from "./devices.asm?raw";
import font from "./font.asm?raw";
import main from "./rom.asm?raw";
import screen from "./screen.asm?raw";
import system from "./system.asm?raw";

/** A build puts the result in the place of this file (see vite.config.ts), so that nobody waits for it. */
export function assembleRom(): Uint8Array {
  const files = filesFrom({ "devices.asm": devices, "screen.asm": screen, "system.asm": system, "font.asm": font });
  const { diagnostics, segments, sources } = assembleZ80({ name: "rom.asm", content: main, files }, { origin: 0 });
  if (diagnostics.length > 0) throw new Error(formatDiagnostic(diagnostics[0], sources[diagnostics[0].file]));
  return segments[0].data as Uint8Array;
}
