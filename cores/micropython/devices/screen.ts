import { type CellGrid, type Display, type PixelOrigin, packPixel } from "../../display.ts";
import { hex } from "../../support/numerals.ts";
import { GLASS_COLUMNS, GLASS_ROWS, type Panel } from "./panel.ts";

/** The panel's glass, which is mounted on its side. */
export class Screen implements Display {
  readonly width = GLASS_ROWS;
  readonly height = GLASS_COLUMNS;
  readonly pixels = new Uint8ClampedArray(this.width * this.height * 4);
  /** A cell is a pixel, and its number is the RGB565 colour. */
  readonly grid: CellGrid = {
    columns: this.width,
    rows: this.height,
    left: 0,
    top: 0,
    cellWidth: 1,
    cellHeight: 1,
    cell: (x, y) => this.colourAt(x, y),
  };
  onTransfer: Display["onTransfer"];
  private readonly words = new Uint32Array(this.pixels.buffer).fill(packPixel(0));
  /** What `pixels` shows, as RGB565. */
  private readonly drawn = new Uint16Array(this.width * this.height);
  private readonly panel: Panel;
  private revision = 0;
  private counter = 0;

  constructor(panel: Panel) {
    this.panel = panel;
  }

  update(): number {
    if (this.revision === this.panel.revision) return this.counter;
    this.revision = this.panel.revision;
    const { width, height, words, drawn } = this;
    let changed = false;
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        const colour = this.colourAt(x, y);
        if (colour === drawn[at]) continue;
        drawn[at] = colour;
        words[at] = packPixel(toRgb(colour));
        changed = true;
      }
    }
    return changed ? ++this.counter : this.counter;
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) return undefined;
    const colour = this.colourAt(x, y);
    const facts = {
      RGB565: hex(colour, 4),
      red: `${colour >> 11} of 31`,
      green: `${(colour >> 5) & 63} of 63`,
      blue: `${colour & 31} of 31`,
      "panel column": `${y}`,
      "panel row": `${GLASS_ROWS - 1 - x}`,
    };
    return { facts, memory: [], colour: () => this.panel.held(y, GLASS_ROWS - 1 - x) };
  }

  private colourAt(x: number, y: number): number {
    return this.panel.shown(y, GLASS_ROWS - 1 - x);
  }
}

/** Each part is widened by repeating its top bits, so that full stays full. */
function toRgb(colour: number): number {
  const [red, green, blue] = [colour >> 11, (colour >> 5) & 63, colour & 31];
  return (((red << 3) | (red >> 2)) << 16) | (((green << 2) | (green >> 4)) << 8) | (blue << 3) | (blue >> 2);
}
