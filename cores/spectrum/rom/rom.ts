import { assembleRom } from "./assemble-rom.ts";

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
