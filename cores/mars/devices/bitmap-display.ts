import { type CellGrid, type PixelOrigin, packPixel } from "../../display.ts";
import type { DeviceState } from "../../machine.ts";
import { hex, hexDigits } from "../../support/numerals.ts";
import type { Memory } from "../cpu/memory.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import { CanvasDisplay } from "./canvas.ts";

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
    const { columns, rows, cellWidth, cellHeight } = this.grid;
    const { pages } = this.memory;
    const shown = this.words;
    let changed = false;
    let address = this.base | 0;
    let index = pages.forReading(address) >> 2;
    for (let row = 0; row < rows; row++) {
      const top = row * cellHeight;
      for (let left = 0; left < columns * cellWidth; left += cellWidth, address = (address + 4) | 0, index++) {
        if ((address & (PAGE_BYTES - 1)) === 0) index = pages.forReading(address) >> 2;
        const colour = pages.words[index] & COLOUR;
        if (shown[top * this.width + left] === packPixel(colour)) continue;
        this.fill(left, top, cellWidth, cellHeight, colour);
        changed = true;
      }
    }
    return changed;
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return undefined;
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

  private addressOf(column: number, row: number): number {
    return (this.base + 4 * (row * this.grid.columns + column)) >>> 0;
  }
}
