import { GifWriter } from "omggif";
import type { Display } from "../../cores/display.ts";

/** Browsers slow down any frame that is shorter than two hundredths of a second. */
const SHORTEST_MS = 20;
const LAST_FRAME_MS = 1500;
const PIXEL_LIMIT = 400_000_000;

/** Makes a looping GIF of a display. Each frame holds only the rectangle that changed. */
export class GifRecorder {
  /** The limit was reached, and later pictures were left out. */
  truncated = false;
  private readonly parts: {
    ms: number;
    x: number;
    y: number;
    width: number;
    height: number;
    indexes: Uint8Array;
    palette: number[];
  }[] = [];
  private previous: Uint32Array | undefined;
  private size = { width: 1, height: 1 };
  private pixelCount = 0;

  capture(display: Display, ms: number): void {
    if (ms - (this.parts.at(-1)?.ms ?? -SHORTEST_MS) < SHORTEST_MS - 1) return;
    display.update();
    const { width, height } = display;
    const now = new Uint32Array(display.pixels.slice().buffer);
    let [left, right, top, bottom] = [width, -1, height, -1];
    for (let at = 0; at < now.length; at++) {
      if (now[at] === this.previous?.[at]) continue;
      const [x, y] = [at % width, Math.floor(at / width)];
      [left, right, top, bottom] = [Math.min(left, x), Math.max(right, x), Math.min(top, y), y];
    }
    if (right < 0) return;
    const area = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
    this.truncated ||= this.pixelCount > PIXEL_LIMIT;
    if (this.truncated) return;
    const colours = Uint32Array.from(
      { length: area.width * area.height },
      (_, at) => now[(top + Math.floor(at / area.width)) * width + left + (at % area.width)],
    );
    this.parts.push({ ms, ...area, ...indexColours(colours) });
    this.pixelCount += colours.length;
    this.previous = now;
    this.size = { width, height };
  }

  finish(): Uint8Array {
    const bytes = new Uint8Array(1024 + this.parts.length * 1024 + this.pixelCount * 2);
    const writer = new GifWriter(bytes, this.size.width, this.size.height, { loop: 0 });
    this.parts.forEach(({ ms, x, y, width, height, indexes, palette }, index) => {
      const end = this.parts[index + 1]?.ms ?? ms + LAST_FRAME_MS;
      const delay = Math.min(0xffff, Math.max(2, Math.round(end / 10) - Math.round(ms / 10)));
      writer.addFrame(x, y, width, height, indexes as unknown as number[], { palette, delay, disposal: 1 });
    });
    return bytes.slice(0, writer.end());
  }
}

/** Exact up to 256 colours; beyond that, low bits are dropped until they fit. */
function indexColours(pixels: Uint32Array): { indexes: Uint8Array; palette: number[] } {
  for (let dropped = 0; ; dropped++) {
    const mask = ((0xff << dropped) & 0xff) * 0x010101;
    const colours = new Map<number, number>();
    for (const pixel of pixels) if (!colours.has(pixel & mask)) colours.set(pixel & mask, colours.size);
    if (colours.size > 256) continue;
    const palette = Array.from(colours.keys(), (bgr) => ((bgr & 0xff) << 16) | (bgr & 0xff00) | (bgr >> 16));
    while (palette.length < 2 || palette.length & (palette.length - 1)) palette.push(0);
    return { indexes: Uint8Array.from(pixels, (pixel) => colours.get(pixel & mask) as number), palette };
  }
}
