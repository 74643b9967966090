import { type CellGrid, type Display, hasPixel, type PixelOrigin, packPixel } from "../../display.ts";
import { hex } from "../../support/numerals.ts";
import type { Picture } from "../parts/part.ts";

/** Until the program has drawn on a display. */
const NOTHING: Picture = { columns: 160, rows: 128, cell: () => 0, facts: () => ({}) };
/** An LED is a square of this many pixels, of which the outer ones are dark. */
const LED_PIXELS = 16;
const BETWEEN_LEDS = 0x181818;

interface Shown {
  /** Moves whenever the picture may have changed. */
  readonly revision: number;
  picture(): Picture | undefined;
}

/** Shows whichever display the board has, so its size may change as the program runs. */
export class Screen implements Display {
  onTransfer: Display["onTransfer"];
  private readonly source: Shown;
  private latest = { revision: -1, picture: NOTHING };
  private words = new Uint32Array(0);
  private bytes = new Uint8ClampedArray(0);
  private drawnRevision = -1;
  private counter = 0;

  constructor(source: Shown) {
    this.source = source;
  }

  get width(): number {
    return this.picture.columns * this.scale;
  }

  get height(): number {
    return this.picture.rows * this.scale;
  }

  get pixels(): Uint8ClampedArray {
    this.resize();
    return this.bytes;
  }

  /** A cell is a pixel and its number the RGB565 colour, or it is an LED and its number 0xRRGGBB. */
  get grid(): CellGrid {
    const { picture, scale } = this;
    const cell = (column: number, row: number): number => this.picture.cell(column, row);
    return { columns: picture.columns, rows: picture.rows, left: 0, top: 0, cellWidth: scale, cellHeight: scale, cell };
  }

  update(): number {
    if (this.drawnRevision === this.source.revision) return this.counter;
    this.resize();
    this.drawnRevision = this.source.revision;
    const { width, height, words, picture } = this;
    let changed = false;
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        const word = packPixel(picture.ofLeds ? ledColour(picture, x, y) : toRgb(picture.cell(x, y)));
        if (word === words[at]) continue;
        words[at] = word;
        changed = true;
      }
    }
    return changed ? ++this.counter : this.counter;
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    if (!hasPixel(this, x, y)) return undefined;
    const { picture, scale } = this;
    const [column, row] = [Math.floor(x / scale), Math.floor(y / scale)];
    const colour = picture.cell(column, row);
    const parts = picture.ofLeds
      ? { red: `${colour >> 16} of 255`, green: `${(colour >> 8) & 255} of 255`, blue: `${colour & 255} of 255` }
      : { red: `${colour >> 11} of 31`, green: `${(colour >> 5) & 63} of 63`, blue: `${colour & 31} of 31` };
    const facts = { ...(picture.ofLeds ? {} : { RGB565: hex(colour, 4) }), ...parts, ...picture.facts(column, row) };
    const held = (): number => {
      const { columns, rows, held = this.picture.cell } = this.picture;
      return column < columns && row < rows ? held(column, row) : 0;
    };
    return { facts, memory: [], colour: held };
  }

  private get picture(): Picture {
    const { revision } = this.source;
    if (this.latest.revision !== revision) this.latest = { revision, picture: this.source.picture() ?? NOTHING };
    return this.latest.picture;
  }

  private get scale(): number {
    return this.picture.ofLeds ? LED_PIXELS : 1;
  }

  private resize(): void {
    const count = this.width * this.height;
    if (count === this.words.length) return;
    if (this.words.length > 0) this.counter++;
    this.words = new Uint32Array(count).fill(packPixel(0));
    this.bytes = new Uint8ClampedArray(this.words.buffer);
    this.drawnRevision = -1;
  }
}

function ledColour(picture: Picture, x: number, y: number): number {
  const isEdge = (at: number): boolean => (at + 1) % LED_PIXELS < 2;
  return isEdge(x) || isEdge(y) ? BETWEEN_LEDS : picture.cell(Math.floor(x / LED_PIXELS), Math.floor(y / LED_PIXELS));
}

/** Each part is widened by repeating its top bits, so that full stays full. */
function toRgb(colour: number): number {
  const [red, green, blue] = [colour >> 11, (colour >> 5) & 63, colour & 31];
  return (((red << 3) | (red >> 2)) << 16) | (((green << 2) | (green >> 4)) << 8) | (blue << 3) | (blue >> 2);
}
