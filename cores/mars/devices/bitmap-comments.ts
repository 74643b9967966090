import type { MemoryLayout } from "../memory-map.ts";
import type { BitmapSettings } from "./bitmap-display.ts";

export const LARGEST_UNIT = 64;
export const LARGEST_DISPLAY = 2048;

/** What may stand between a setting's name and its value: "in pixels:", "(px) =", "should be set to". */
const FILLER = String.raw`(?:[^a-z\d\n]|in|pixels?|px|size|dim(?:ension)?s?|resolution|of|is|are|to|be|should|must|set|both|each|as|at){0,24}?`;
const BY = String.raw`\s*(?:px|pixels?)?\s*(?:x|\xd7|\*|by|,|/)\s*`;
const BOTH = String.raw`(?:width|w)\s*(?:and|&|/|x|,)\s*(?:height|h)`;
const UNIT = String.raw`\b(?:units?|pixel|cell)[\s_-]*`;
const DISPLAY = String.raw`\b(?:display|screen|bitmap|window|canvas|resolution)[\s_-]*`;

/**
 * The Bitmap Display's settings as students note them in comments, since MARS has them set by hand. `comments` holds
 * the text after each `#`, one to a line. A setting that is not stated, or makes no sense, is left out.
 */
export function readBitmapComments(comments: string, layout: MemoryLayout): Partial<BitmapSettings> {
  const text = comments.toLowerCase();
  // Compiling the patterns takes longer than assembling a short program.
  const mayHaveSizes = /\d/.test(text) && new RegExp(`${UNIT}|${DISPLAY}|bit ?map|display`).test(text);
  const numbers = (pattern: string, least: number, most: number): number[] | undefined =>
    [...(mayHaveSizes ? text.matchAll(new RegExp(pattern, "g")) : [])]
      .map((match) => match.slice(1).filter(Boolean).map(Number))
      .find((values) => values.every((value) => value >= least && value <= most));

  const size = (subject: string, least: number, most: number): (number | undefined)[] => {
    const pair =
      numbers(String.raw`${subject}(?:${BOTH})?${FILLER}(\d+)${BY}(\d+)(?!\d)`, least, most) ??
      numbers(String.raw`${subject}(?:${BOTH}|size)${FILLER}(\d+)(?!\d)`, least, most) ??
      numbers(String.raw`\b(\d+)${BY}(\d+)\s*(?:px|pixels?)?\s*${subject}`, least, most);
    const side = (name: string): number | undefined =>
      numbers(String.raw`${subject}${name}${FILLER}(\d+)(?!\d)(?!${BY}\d)`, least, most)?.[0];
    // "Unit width 8, height 8" names its subject once.
    const trailing = numbers(
      String.raw`${subject}width${FILLER}\d+[^\d\n]{1,12}?height${FILLER}(\d+)(?!\d)`,
      least,
      most,
    );
    return [side("width") ?? pair?.[0], side("height") ?? trailing?.[0] ?? pair?.at(-1)];
  };
  const [unitWidth, unitHeight] = size(UNIT, 1, LARGEST_UNIT);
  let [displayWidth, displayHeight] = size(DISPLAY, 64, LARGEST_DISPLAY);
  if (mentionsBitmap(text)) {
    const bare = (name: string): number | undefined =>
      numbers(String.raw`\b${name}${FILLER}(\d+)(?!\d)`, 64, LARGEST_DISPLAY)?.[0];
    const pair = numbers(String.raw`\b(\d+)\s*(?:x|\xd7|by)\s*(\d+)(?!\d)`, 64, LARGEST_DISPLAY);
    displayWidth ??= bare("width") ?? pair?.[0];
    displayHeight ??= bare("height") ?? pair?.[1];
  }
  const found = {
    unitWidth: unitWidth ?? unitHeight,
    unitHeight: unitHeight ?? unitWidth,
    displayWidth,
    displayHeight,
    baseAddress: baseAddress(text, layout),
  };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
}

export function mentionsBitmap(comments: string): boolean {
  return /bit ?map[\s_-]*(display|screen|tool|settings|config)|base address (for|of) (the )?display|unit (width|height)/i.test(
    comments,
  );
}

/** From the first line about the base that gives an address, or the name that MARS's menu has for one. */
function baseAddress(text: string, layout: MemoryLayout): number | undefined {
  const named: [RegExp, number][] = [
    [/\bgp\b|global pointer/, layout.globalPointer],
    [/\bheap\b/, layout.heapBase],
    [/\bstatic\b/, layout.dataBase],
    [/\bglobal\b/, layout.externBase],
    [/\bmemory[ -]?map|\bmmio\b/, layout.devices.start],
  ];
  const aboutBase = /\bbase\b|base_?addr|(display|bitmap|screen|buffer)[ _]?(start(ing)? )?addr/;
  const aboutDisplay = (line: string): boolean => /display|bitmap|screen/.test(line);
  const lines = text.split("\n").filter((line) => aboutBase.test(line) && !/keyboard/.test(line));
  for (const line of [...lines.filter(aboutDisplay), ...lines]) {
    const written = /\b(?:0x)?(10[0-3][\da-f]{5}|ffff0000)\b/.exec(line);
    const address = written ? Number.parseInt(written[1], 16) : named.find(([name]) => name.test(line))?.[1];
    if (address !== undefined) return address;
  }
  return undefined;
}
