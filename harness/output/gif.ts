import { GIFEncoder } from "gifenc";
import type { Display } from "../../cores/display.ts";
import { type IndexedPixels, indexColours } from "./palette.ts";

/** Browsers slow down any frame that is shorter than two hundredths of a second. */
const SHORTEST_MS = 20;
const LAST_FRAME_MS = 1500;
const PIXEL_LIMIT = 400_000_000;
/** The next frame is drawn over this one. */
const KEEP_PICTURE = 1;
/** A frame's x and y follow its 8-byte control block and a separator. */
const POSITION_IN_FRAME = 9;

interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Makes a looping GIF of a display. Each frame holds only the rectangle that changed. */
export class GifRecorder {
  /** The limit was reached, and later pictures were left out. */
  truncated = false;
  private readonly parts: (Area & IndexedPixels & { ms: number })[] = [];
  private previous: Uint32Array | undefined;
  /** For the part that changed. On a large display, to allocate it each time would take longer than to fill it. */
  private room = new Uint32Array(0);
  private changes = -1;
  private size = { width: 1, height: 1 };
  private pixelCount = 0;

  capture(display: Display, ms: number): void {
    if (ms - (this.parts.at(-1)?.ms ?? -SHORTEST_MS) < SHORTEST_MS - 1) return;
    const changes = display.update();
    if (changes === this.changes || this.truncated) return;
    this.changes = changes;
    const { width, height } = display;
    if (width !== this.size.width || height !== this.size.height) {
      // A GIF has one size, so it begins again if the display changes its own.
      this.parts.length = 0;
      this.previous = undefined;
    }
    const now = new Uint32Array(display.pixels.buffer, display.pixels.byteOffset, width * height);
    const area = this.previous ? changedArea(this.previous, now, width) : { x: 0, y: 0, width, height };
    if (!area) return;
    this.truncated = this.pixelCount > PIXEL_LIMIT;
    if (this.truncated) return;
    this.previous ??= new Uint32Array(now.length);
    if (this.room.length < now.length) this.room = new Uint32Array(now.length);
    const colours = this.room.subarray(0, area.width * area.height);
    for (let row = 0; row < area.height; row++) {
      const start = (area.y + row) * width + area.x;
      const changed = now.subarray(start, start + area.width);
      colours.set(changed, row * area.width);
      this.previous.set(changed, start);
    }
    this.parts.push({ ms, ...area, ...gifColours(colours) });
    this.pixelCount += colours.length;
    this.size = { width, height };
  }

  finish(): Uint8Array {
    const encoder = GIFEncoder();
    this.parts.forEach(({ ms, x, y, width, height, indexes, palette }, index) => {
      const end = this.parts[index + 1]?.ms ?? ms + LAST_FRAME_MS;
      const delay = 10 * Math.min(0xffff, Math.max(2, Math.round(end / 10) - Math.round(ms / 10)));
      const colorDepth = Math.max(1, Math.ceil(Math.log2(palette.length)));
      const start = encoder.bytesView().length;
      encoder.writeFrame(indexes, width, height, { palette, colorDepth, delay, dispose: KEEP_PICTURE });
      // The encoder puts every frame at (0, 0), which is right only for the first.
      if (index > 0) encoder.bytesView().set([x & 0xff, x >> 8, y & 0xff, y >> 8], start + POSITION_IN_FRAME);
    });
    encoder.finish();
    return encoder.bytesView();
  }
}

function changedArea(before: Uint32Array, now: Uint32Array, width: number): Area | undefined {
  let [left, right, top, bottom] = [width, -1, -1, -1];
  for (let start = 0, y = 0; start < now.length; start += width, y++) {
    const first = firstDifference(before, now, start, start + width) - start;
    if (first === width) continue;
    let last = width - 1;
    while (now[start + last] === before[start + last]) last--;
    [left, right, top, bottom] = [Math.min(left, first), Math.max(right, last), top < 0 ? y : top, y];
  }
  return top < 0 ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

function firstDifference(before: Uint32Array, now: Uint32Array, start: number, end: number): number {
  let at = start;
  while (at < end && now[at] === before[at]) at++;
  return at;
}

/** Exact up to 256 colours; beyond that, low bits are dropped until they fit. */
function gifColours(pixels: Uint32Array): IndexedPixels {
  for (let dropped = 0; ; dropped++) {
    const indexed = indexColours(pixels, dropped);
    if (indexed) return indexed;
  }
}
