import { type Display, packPixel } from "./display.ts";
import { GLYPH_PITCH, glyph } from "./pixel-font.ts";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Pixels to paint on, in 0xRRGGBB colours. Callers stay inside it. It takes no memory until it is used. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  private storage: { words: Uint32Array; pixels: Uint8ClampedArray } | undefined;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
  }

  get words(): Uint32Array {
    return this.allocated().words;
  }

  get pixels(): Uint8ClampedArray {
    return this.allocated().pixels;
  }

  fill(left: number, top: number, width: number, height: number, colour: number): void {
    const { words } = this;
    const pixel = packPixel(colour);
    if (width === this.width) {
      words.fill(pixel, top * width, (top + height) * width);
      return;
    }
    for (let y = top; y < top + height; y++) {
      for (let at = y * this.width + left, end = at + width; at < end; at++) words[at] = pixel;
    }
  }

  write(text: string, left: number, top: number, colour: number, scale = 1): void {
    for (let index = 0; index < text.length; index++) {
      const rows = glyph(text[index]);
      for (let at = rows.indexOf("#"); at >= 0; at = rows.indexOf("#", at + 1)) {
        const x = index * GLYPH_PITCH + (at % GLYPH_PITCH);
        this.fill(left + x * scale, top + Math.floor(at / GLYPH_PITCH) * scale, scale, scale, colour);
      }
    }
  }

  writeCentred(text: string, middle: number, top: number, colour: number, scale = 1): void {
    this.write(text, middle - (((text.length * GLYPH_PITCH - 1) * scale) >> 1), top, colour, scale);
  }

  private allocated(): NonNullable<Canvas["storage"]> {
    if (!this.storage) {
      const words = new Uint32Array(this.width * this.height).fill(packPixel(0));
      this.storage = { words, pixels: new Uint8ClampedArray(words.buffer) };
    }
    return this.storage;
  }
}

/** A display that paints itself, and only when somebody looks. */
export abstract class CanvasDisplay extends Canvas implements Display {
  private changes = 0;
  private look = "";

  update(): number {
    return this.repaint() ? ++this.changes : this.changes;
  }

  /** False if the picture was up to date. */
  protected abstract repaint(): boolean;

  /** `look` is a text that changes whenever the picture does. True if it is the same as at the last call. */
  protected stillHas(look: string): boolean {
    const same = look === this.look;
    this.look = look;
    return same;
  }
}

/** `share` of the way from one colour to another. */
export function blend(from: number, to: number, share: number): number {
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

export function contains({ left, top, width, height }: Box, x: number, y: number): boolean {
  return x >= left && x < left + width && y >= top && y < top + height;
}
