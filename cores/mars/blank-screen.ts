/** Why MARS's tools may show nothing. See `Machine.blankScreenClues`. */
import { hex } from "../support/numerals.ts";
import type { Memory } from "./cpu/memory.ts";
import { PAGE_BYTES } from "./cpu/pages.ts";
import type { BitmapSettings } from "./devices/bitmap-display.ts";
import { labAddress } from "./devices/digital-lab.ts";
import type { CommonHost } from "./surroundings.ts";

/** How far past a base address a picture is looked for. */
const LARGEST_PICTURE = 0x100000;
/** So many words of one colour are taken for a drawing. More are needed where nothing else speaks of a picture. */
const ENOUGH = { withBitmap: 2, without: 16 };
const TEXT_DISPLAY_DATA = 0xc;

export function blankScreenClues(memory: Memory, host: CommonHost, bitmap: BitmapSettings): string[] {
  return host === "bitmap" ? bitmapClues(memory, bitmap) : missingToolClues(memory, host);
}

function bitmapClues(memory: Memory, bitmap: BitmapSettings): string[] {
  const { unitWidth, unitHeight, displayWidth, displayHeight, baseAddress } = bitmap;
  const [columns, rows] = [Math.floor(displayWidth / unitWidth), Math.floor(displayHeight / unitHeight)];
  if (memory.pages.holdsAnything(baseAddress & ~3, 4 * columns * rows)) return [];
  const drawing = findDrawing(memory, ENOUGH.withBitmap, baseAddress - (baseAddress % 4));
  if (!drawing) return [];
  const stored = `the program has stored colours at ${hex(drawing.first, 8)}`;
  if (drawing.base !== baseAddress) {
    const cure = `set the option \`baseAddress\` to \`${hex(drawing.base, 8)}\``;
    return [`${stored}, but the Bitmap Display starts at ${hex(baseAddress, 8)}; ${cure}`];
  }
  const cure = "make `unitWidth` and `unitHeight` smaller, or `displayWidth` and `displayHeight` larger";
  return [`${stored}, past the end of the Bitmap Display's ${columns} x ${rows} units; ${cure}`];
}

function missingToolClues(memory: Memory, host: CommonHost): string[] {
  const missing = (stored: string, tool: string, cure: CommonHost): string =>
    `the program has stored ${stored}, but ${tool}; set the option \`host\` to \`${cure}\``;
  const drawing = findDrawing(memory, ENOUGH.without);
  // In `.data`, many equal words are more likely a table.
  if (drawing && drawing.base !== memory.layout.dataBase) {
    const clue = missing(`what look like colours at ${hex(drawing.first, 8)}`, "there is no Bitmap Display", "bitmap");
    return [`${clue}, and set the option \`baseAddress\` to \`${hex(drawing.base, 8)}\``];
  }
  const [text, digits] = [memory.layout.devices.start + TEXT_DISPLAY_DATA, labAddress(memory, "rightDigit")];
  const clues: string[] = [];
  if (host === "console" && memory.peek(text, 1) !== 0) {
    clues.push(missing(`a character at ${hex(text, 8)}`, "there is no text display", "terminal"));
  }
  if (host !== "lab" && memory.peek(digits, 2) !== 0) {
    clues.push(missing(`segments at ${hex(digits, 8)}`, "the Digital Lab Sim is not shown", "lab"));
  }
  return clues;
}

/** Looks after each base address of MARS's menu, as far as the next one. */
function findDrawing(memory: Memory, enough: number, ...more: number[]): { base: number; first: number } | undefined {
  const { externBase, globalPointer, dataBase, heapBase, devices } = memory.layout;
  const bases = [externBase, globalPointer, dataBase, heapBase, devices.start, ...more].sort((a, b) => a - b);
  for (const [index, base] of bases.entries()) {
    const end = Math.min(bases[index + 1] ?? 2 ** 32, base + LARGEST_PICTURE);
    const first = firstDrawn(memory, base, end, enough);
    if (first !== undefined) return { base, first };
  }
  return undefined;
}

/** The first address of a colour that the program has stored often enough. */
function firstDrawn(memory: Memory, start: number, end: number, enough: number): number | undefined {
  const colours = new Map<number, { first: number; count: number }>();
  for (let page = start; page < end; page += PAGE_BYTES) {
    if (!memory.pages.holdsAnything(page, PAGE_BYTES)) continue;
    for (let address = page; address < Math.min(end, page + PAGE_BYTES); address += 4) {
      const word = memory.peek(address, 4);
      if (!looksLikeColour(word) || word === memory.wordAtPowerOn(address)) continue;
      const seen = colours.get(word) ?? { first: address, count: 0 };
      colours.set(word, seen);
      if (++seen.count === enough) return seen.first;
    }
  }
  return undefined;
}

/** A small number is more likely a count, unless it is pure blue, green or cyan. */
function looksLikeColour(word: number): boolean {
  return (word >= 0xffff && word <= 0xffffff) || word === 0xff || word === 0xff00;
}
