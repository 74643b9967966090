/** The picture of either display: 32 by 12 cells, or by 16, of 4 by 8 pixels inside a border, read live from RAM. */

import { CanvasDisplay } from "../../canvas.ts";
import { type CellGrid, hasPixel, type PixelOrigin, packPixel } from "../../display.ts";
import { hex } from "../../support/numerals.ts";
import type { Settings } from "../settings.ts";
import type { Wiring } from "../wiring.ts";
import { characterOf, fontNamed, GLYPH_HEIGHT, GLYPH_WIDTH } from "./font.ts";
import { COLUMNS, PALETTE, type VideoMap } from "./video.ts";

const BORDER = 8;
const BLINK = 0x80;
const BLINK_PHASE_CYCLES = 32_000;
const WHITE_ON_BLACK = 0xf000;
const COLOUR_NAMES = [
  ...["black", "blue", "green", "cyan", "red", "magenta", "brown", "light grey"],
  ...["dark grey", "light blue", "light green", "light cyan", "light red", "light magenta", "yellow", "white"],
];

export class Screen extends CanvasDisplay {
  readonly margin = { x: BORDER - 1, y: BORDER - 1 };
  readonly grid: CellGrid;
  private readonly wiring: Wiring;
  private readonly settings: Settings;
  private readonly cellCount: number;
  private readonly font: Uint16Array;
  /** What each cell shows now: its 32 pixels as bits, and two 12-bit colours. */
  private readonly drawnShapes: Int32Array;
  private readonly drawnColours: Int32Array;
  private drawnBorder = -1;

  constructor(wiring: Wiring, settings: Settings) {
    const { rows } = settings;
    super(COLUMNS * GLYPH_WIDTH + 2 * BORDER, rows * GLYPH_HEIGHT + 2 * BORDER);
    this.wiring = wiring;
    this.settings = settings;
    this.font = fontNamed(settings.font);
    this.cellCount = COLUMNS * rows;
    this.drawnShapes = new Int32Array(this.cellCount);
    this.drawnColours = new Int32Array(this.cellCount);
    this.grid = {
      columns: COLUMNS,
      rows,
      left: BORDER,
      top: BORDER,
      cellWidth: GLYPH_WIDTH,
      cellHeight: GLYPH_HEIGHT,
      cell: (column, row) => this.wordAt(this.wiring.video.map, row * COLUMNS + column),
    };
  }

  /** No cell shows anything but black. */
  get blank(): boolean {
    const { map } = this.wiring.video;
    const inked = this.inksColourless;
    for (let index = 0; index < this.cellCount; index++) if (this.shownAt(map, index, inked) > 0xff) return false;
    return true;
  }

  /** Some cell has a character, and none has a colour. */
  get hasOnlyColourlessText(): boolean {
    const { map } = this.wiring.video;
    let hasText = false;
    for (let index = 0; index < this.cellCount; index++) {
      const word = this.wordAt(map, index);
      if (word > 0xff) return false;
      hasText ||= (word & 0x7f) > 0x20;
    }
    return hasText;
  }

  protected repaint(): boolean {
    const { map } = this.wiring.video;
    const border = this.colour(map, map.border);
    let changed = border !== this.drawnBorder;
    if (changed) {
      this.drawnBorder = border;
      this.words.fill(pixelOf(border));
      this.drawnColours.fill(-1);
    }
    const blinkedOut = Math.floor(this.wiring.processor.cycles / BLINK_PHASE_CYCLES) % 2 === 1;
    const inked = this.inksColourless;
    for (let index = 0; index < this.cellCount; index++) {
      const word = this.shownAt(map, index, inked);
      const shape = blinkedOut && word & BLINK ? 0 : this.shape(map, word & 0x7f);
      const foreground = this.colour(map, word >> 12);
      const background = this.colour(map, (word >> 8) & 15);
      const colours = (foreground << 12) | background;
      if (shape === this.drawnShapes[index] && colours === this.drawnColours[index]) continue;
      this.drawnShapes[index] = shape;
      this.drawnColours[index] = colours;
      this.drawCell(index, shape, pixelOf(foreground), pixelOf(background));
      changed = true;
    }
    return changed;
  }

  /** A character in the colour of its background cannot be seen, so it counts as a space. */
  text(): string[] {
    const { map } = this.wiring.video;
    const character = (word: number): string =>
      this.colour(map, word >> 12) === this.colour(map, (word >> 8) & 15)
        ? " "
        : characterOf(word & 0x7f, this.settings.font);
    const inked = this.inksColourless;
    const all = Array.from({ length: this.cellCount }, (_, index) => character(this.shownAt(map, index, inked)));
    return Array.from({ length: this.grid.rows }, (_, row) => all.slice(row * COLUMNS, (row + 1) * COLUMNS).join(""));
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    if (!hasPixel(this, x, y)) return undefined;
    const { map } = this.wiring.video;
    if (map.screen === 0) return { facts: { screen: "off" }, memory: [] };
    const column = Math.floor((x - BORDER) / GLYPH_WIDTH);
    const row = Math.floor((y - BORDER) / GLYPH_HEIGHT);
    const inside = column >= 0 && column < COLUMNS && row >= 0 && row < this.grid.rows;
    if (!inside) return this.inspectBorder(map);
    const bit = 24 - 8 * (Math.floor(x - BORDER) % GLYPH_WIDTH) + (Math.floor(y - BORDER) % GLYPH_HEIGHT);
    // The present map, so that the store is found even if it was made before the screen was mapped.
    const [present, inked] = [{ ...map }, this.inksColourless];
    const colour = (): number => {
      const word = this.shownAt(present, row * COLUMNS + column, inked);
      return this.colour(present, (this.shape(present, word & 0x7f) >> bit) & 1 ? word >> 12 : (word >> 8) & 15);
    };
    return { ...this.inspectCell(map, column, row), colour };
  }

  private inspectBorder(map: VideoMap): PixelOrigin {
    const memory = map.borderAddress ? [span("border", map.borderAddress, 1)] : [];
    if (map.palette !== 0) memory.push(span("colour", map.palette + map.border, 1));
    const colour = (): number => this.colour(this.wiring.video.map, this.wiring.video.map.border);
    return { facts: { border: this.colourName(map, map.border) }, memory, colour };
  }

  private inspectCell(map: VideoMap, column: number, row: number): PixelOrigin {
    const index = row * COLUMNS + column;
    const word = this.shownAt(map, index, this.inksColourless);
    const [foreground, background, glyph] = [word >> 12, (word >> 8) & 15, word & 0x7f];
    const memory = [span("cell", map.screen + index, 1)];
    if (map.font !== 0) memory.push(span("glyph", map.font + 2 * glyph, 2));
    if (map.palette !== 0) {
      memory.push(span("foreground", map.palette + foreground, 1), span("background", map.palette + background, 1));
    }
    const facts = {
      cell: `column ${column}, row ${row}`,
      glyph: `${hex(glyph, 2)} "${characterOf(glyph, this.settings.font)}"`,
      foreground: this.colourName(map, foreground),
      background: this.colourName(map, background),
      blink: word & BLINK ? "on" : "off",
    };
    return { facts, memory };
  }

  private drawCell(index: number, shape: number, foreground: number, background: number): void {
    const { words, width } = this;
    const top = BORDER + Math.floor(index / COLUMNS) * GLYPH_HEIGHT;
    const left = BORDER + (index % COLUMNS) * GLYPH_WIDTH;
    for (let x = 0; x < GLYPH_WIDTH; x++) {
      const bits = shape >> (24 - 8 * x);
      for (let y = 0; y < GLYPH_HEIGHT; y++) {
        words[(top + y) * width + left + x] = (bits >> y) & 1 ? foreground : background;
      }
    }
  }

  private wordAt(map: VideoMap, index: number): number {
    return map.screen === 0 ? 0 : this.read(map.screen + index);
  }

  /** Many programs leave colourless data among coloured cells, and mean it to be unseen. */
  private get inksColourless(): boolean {
    return this.settings.whiteOnBlack ?? (!this.wiring.state.commanded && this.hasOnlyColourlessText);
  }

  private shownAt(map: VideoMap, index: number, inksColourless: boolean): number {
    const word = this.wordAt(map, index);
    return inksColourless && word !== 0 && word < 0x100 ? word | WHITE_ON_BLACK : word;
  }

  /** A byte for each column, the leftmost highest. */
  private shape(map: VideoMap, glyph: number): number {
    if (map.font === 0) return (this.font[2 * glyph] << 16) | this.font[2 * glyph + 1];
    return (this.read(map.font + 2 * glyph) << 16) | this.read(map.font + 2 * glyph + 1);
  }

  private colour(map: VideoMap, entry: number): number {
    if (map.screen === 0) return 0;
    return map.palette === 0 ? PALETTE[entry] : this.read(map.palette + entry) & 0xfff;
  }

  private colourName(map: VideoMap, entry: number): string {
    return `${entry} (${map.palette === 0 ? COLOUR_NAMES[entry] : hex(this.colour(map, entry), 3)})`;
  }

  private read(address: number): number {
    return this.wiring.processor.cells[address & 0xffff];
  }
}

function pixelOf(rgb: number): number {
  return packPixel((((rgb & 0xf00) << 8) | ((rgb & 0xf0) << 4) | (rgb & 0xf)) * 0x11);
}

function span(name: string, address: number, size: number): PixelOrigin["memory"][number] {
  return { name, address: address & 0xffff, size };
}
