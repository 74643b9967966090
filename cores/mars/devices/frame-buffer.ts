// Reads the Bitmap Display's settings from the room that a program sets aside for its picture.
import type { Assembly } from "../../backend.ts";
import { LARGEST_DISPLAY, LARGEST_UNIT } from "./bitmap-comments.ts";
import type { BitmapSettings } from "./bitmap-display.ts";

const PLAIN_NAME = /^frame_?buffer$/i;
/** These may name other things too, such as a board of characters, so they count only on a large array. */
const LIKELY_NAME = /^(display|bitmap|screen|canvas|pixels|frame|vram)(_?(buf(fer)?|mem(ory)?))?$/i;
const LARGE_WORDS = 1024;

export interface FrameBuffer {
  label: string;
  address: number;
  /** A power of two, as the number of units always is in MARS. */
  words: number;
}

/** A data label with a picture's name and a picture's size. */
export function findFrameBuffer({ labels, symbols, sourceMap }: Assembly): FrameBuffer | undefined {
  for (const label of labels) {
    const plain = PLAIN_NAME.test(label);
    if (!plain && !LIKELY_NAME.test(label)) continue;
    const address = symbols[label] >>> 0;
    const words = (sourceMap.find((span) => span.address === address && span.kind === "data")?.size ?? 0) / 4;
    if (Number.isInteger(Math.log2(words)) && words >= (plain ? 16 : LARGE_WORDS)) return { label, address, words };
  }
  return undefined;
}

/** The settings that make the buffer fill the picture. A stated unit is left alone, since a buffer may be too large. */
export function fitFrameBuffer({ words }: FrameBuffer, stated: Partial<BitmapSettings>): Partial<BitmapSettings> {
  if (stated.unitWidth) return {};
  let { displayWidth, displayHeight } = stated;
  if (!displayWidth && !displayHeight) {
    // Twice as wide as it is high, like MARS's default, unless that cannot be and a square can.
    const square = Number.isInteger(Math.sqrt(words));
    displayHeight = Math.max(256, Math.sqrt(square ? words : words / 2));
    displayWidth = square ? displayHeight : 2 * displayHeight;
  }
  if (!displayWidth || !displayHeight || displayWidth > LARGEST_DISPLAY) return {};
  const unit = Math.sqrt((displayWidth * displayHeight) / words);
  if (!Number.isInteger(unit) || unit > LARGEST_UNIT) return {};
  return { unitWidth: unit, unitHeight: unit, displayWidth, displayHeight };
}
