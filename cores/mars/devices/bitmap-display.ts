import { CanvasDisplay } from "../../canvas.ts";
import { type CellGrid, hasPixel, type PixelOrigin, packPixel } from "../../display.ts";
import type { DeviceState } from "../../machine.ts";
import { hex, hexDigits } from "../../support/numerals.ts";
import type { Memory } from "../cpu/memory.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";

/** Sizes are in pixels. */
export interface BitmapSettings {
  unitWidth: number;
  unitHeight: number;
  displayWidth: number;
  displayHeight: number;
  baseAddress: number;
}

const COLOUR = 0xffffff;

/**
 * MARS's Bitmap Display: a word of 0x00RRGGBB for each unit, row by row. It shows memory as it stands, where MARS shows
 * only what was stored after the tool was connected.
 */
export class BitmapDisplay extends CanvasDisplay {
  readonly grid: CellGrid;
  readonly text: () => string[];
  private readonly memory: Memory;
  private readonly base: number;

  constructor(memory: Memory, settings: BitmapSettings, text: () => string[]) {
    const { unitWidth, unitHeight, displayWidth, displayHeight, baseAddress } = settings;
    const columns = Math.max(1, Math.floor(displayWidth / unitWidth));
    const rows = Math.max(1, Math.floor(displayHeight / unitHeight));
    super(columns * unitWidth, rows * unitHeight);
    this.memory = memory;
    this.base = (baseAddress & ~3) >>> 0;
    this.text = text;
    const cell = (column: number, row: number): number => memory.peek(this.addressOf(column, row), 4) & COLOUR;
    this.grid = { columns, rows, left: 0, top: 0, cellWidth: unitWidth, cellHeight: unitHeight, cell };
  }

  protected repaint(): boolean {
    const { columns, rows } = this.grid;
    let changed = false;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; ) {
        const address = this.addressOf(column, row);
        const count = Math.min(columns - column, (PAGE_BYTES - (address % PAGE_BYTES)) / 4);
        if (this.repaintUnits(address, column, row, count)) changed = true;
        column += count;
      }
    }
    return changed;
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    if (!hasPixel(this, x, y)) return undefined;
    const [column, row] = [Math.floor(x / this.grid.cellWidth), Math.floor(y / this.grid.cellHeight)];
    return {
      facts: { column: `${column}`, row: `${row}`, colour: `#${hexDigits(this.grid.cell(column, row), 6)}` },
      memory: [{ name: "unit", address: this.addressOf(column, row), size: 4 }],
      colour: () => this.grid.cell(column, row),
    };
  }

  describe(): DeviceState {
    const { columns, rows, cellWidth, cellHeight } = this.grid;
    const values = {
      base: hex(this.base, 8),
      units: `${columns} x ${rows}`,
      unit: `${cellWidth} x ${cellHeight} pixels`,
    };
    return { name: "Bitmap display", values };
  }

  /** They are in one row and one page. A large display has millions, so the loop reads no field. */
  private repaintUnits(address: number, column: number, row: number, count: number): boolean {
    const { cellWidth, cellHeight } = this.grid;
    const first = this.memory.pages.forReading(address | 0) >> 2;
    const [stored, shown] = [this.memory.pages.words, this.words];
    const corner = row * cellHeight * this.width + column * cellWidth;
    let changed = false;
    for (let unit = 0; unit < count; unit++) {
      const colour = stored[first + unit] & COLOUR;
      if (shown[corner + unit * cellWidth] === packPixel(colour)) continue;
      this.fill((column + unit) * cellWidth, row * cellHeight, cellWidth, cellHeight, colour);
      changed = true;
    }
    return changed;
  }

  private addressOf(column: number, row: number): number {
    return (this.base + 4 * (row * this.grid.columns + column)) >>> 0;
  }
}
