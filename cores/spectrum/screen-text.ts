/** Reads characters off the bitmap, by matching cells against the font that BASIC points at, and the ROM's. */

import type { Peek } from "../architecture.ts";
import { bitmapAddress } from "./memory-map.ts";
import { SYSTEM } from "./system-variables.ts";

const ROM_FONT = 0x3d00;
const FIRST_CODE = 32;
const NOT_ASCII: Readonly<Record<number, string>> = { 96: "£", 127: "©" };
const GRAPHIC = "▒";

export function screenText(peek: Peek): string[] {
  const shape = (addressOf: (line: number) => number, invert = 0): string =>
    String.fromCharCode(...Array.from({ length: 8 }, (_, line) => peek(addressOf(line) & 0xffff) ^ invert));

  // Later entries win: plain over inverse, the program's font over the ROM's, and letters over their look-alikes.
  const characters = new Map<string, string>();
  const chars = peek(SYSTEM.CHARS) | (peek(SYSTEM.CHARS + 1) << 8);
  for (const invert of [0xff, 0]) {
    for (const font of chars ? [ROM_FONT, chars + FIRST_CODE * 8] : [ROM_FONT]) {
      for (const code of codesByPreference()) {
        const glyph = shape((line) => font + (code - FIRST_CODE) * 8 + line, invert);
        characters.set(glyph, NOT_ASCII[code] ?? String.fromCharCode(code));
      }
    }
  }
  characters.set("\x00".repeat(8), " ").set("\xff".repeat(8), " ");

  const cell = (column: number, row: number): string =>
    characters.get(shape((line) => bitmapAddress(column, row * 8 + line))) ?? GRAPHIC;
  return Array.from({ length: 24 }, (_, row) => Array.from({ length: 32 }, (_, column) => cell(column, row)).join(""));
}

/** Capitals come last, because many fonts use the same shapes for both cases. */
function codesByPreference(): number[] {
  const isCapital = (code: number): number => Number(code >= 65 && code <= 90);
  return Array.from({ length: 96 }, (_, index) => FIRST_CODE + index).sort((a, b) => isCapital(a) - isCapital(b));
}
