/** What a search can tell from a screen, or from a board in memory, without knowing the game. */
import type { Emulator } from "../emulator/emulator.ts";
import { hashText, mix } from "./dice.ts";

/** Row by row. */
export interface Cells {
  values: Int32Array;
  columns: number;
}

/** A finer screen is sampled. */
const MOST_CELLS = 1024;
/** In a mess, an edge counts 1. These are for a cell that covers a gap, each row of its height, and lying at a side. */
const MESS = { cell: 0.5, cover: 2, height: 0.3, side: -0.5 };
const COMPARED_CHARACTERS = 400;

/** Reads a screen again and again, into the same memory. */
export class Camera {
  private readonly emulator: Emulator;
  private cells: Cells = { values: new Int32Array(0), columns: 1 };

  constructor(emulator: Emulator) {
    this.emulator = emulator;
  }

  /** Good until the next shot. */
  shoot(): Cells {
    const { grid } = this.emulator.machine.display;
    if (!grid) return this.cells;
    const step = Math.ceil(Math.sqrt((grid.columns * grid.rows) / MOST_CELLS));
    const [columns, rows] = [Math.ceil(grid.columns / step), Math.ceil(grid.rows / step)];
    if (columns !== this.cells.columns || columns * rows !== this.cells.values.length)
      this.cells = { values: new Int32Array(columns * rows), columns };
    const { values } = this.cells;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++)
        values[row * columns + column] = grid.cell(column * step, row * step);
    }
    return this.cells;
  }
}

export function hashOf(values: Int32Array): number {
  let hash = 0;
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) hash = mix(hash + at, values[at]);
  return hash;
}

/** How many cells have each value. */
export function countColours(values: Int32Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (let start = 0, end = 1; start < values.length; end++) {
    if (end < values.length && values[end] === values[start]) continue;
    counts.set(values[start], (counts.get(values[start]) ?? 0) + end - start);
    start = end;
  }
  return counts;
}

/**
 * Grows with the number of filled cells, and with the outline and the height of those that rest on the bottom, directly
 * or on others. In most games a mess is a step towards the end.
 */
export function messOf({ values, columns }: Cells): { mess: number; filled: number } {
  const empty = emptyValue(values);
  const resting = new Uint8Array(values.length + columns).fill(1, values.length);
  const waiting = Array.from({ length: columns }, (_, column) => values.length + column);
  const filled = values.reduce((count, value) => count + Number(value !== empty), 0);
  let mess = filled * MESS.cell;
  const spreadTo = (at: number): void => {
    if (at < 0 || at >= values.length || resting[at]) return;
    if (values[at] === empty) mess++;
    else {
      resting[at] = 1;
      waiting.push(at);
    }
  };
  for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
    spreadTo(at - columns);
    spreadTo(at + columns);
    const sides = [at % columns > 0 ? at - 1 : -1, at % columns < columns - 1 ? at + 1 : -1];
    for (const side of sides) spreadTo(side);
    if (at >= values.length) continue;
    if (sides.includes(-1)) mess += MESS.side;
    if (values[at + columns] === empty) mess += MESS.cover;
    mess += MESS.height * (Math.floor(values.length / columns) - Math.floor(at / columns));
  }
  return { mess, filled };
}

/** 0 if a fair part of the cells have that value, or else the commonest. */
function emptyValue(values: Int32Array): number {
  const counts = countColours(values);
  if ((counts.get(0) ?? 0) >= values.length / 8) return 0;
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** A hash of the latest output. */
export function outputOf({ console }: Emulator): number {
  return hashText(console.slice(-COMPARED_CHARACTERS));
}

/** A hash of all that a recording would expect: the cells, the text on the screen, and the latest output. */
export function lookOf(emulator: Emulator): number {
  const { display } = emulator.machine;
  const { grid } = display;
  let hash = outputOf(emulator);
  for (let row = 0; grid && row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) hash = mix(hash, grid.cell(column, row));
  }
  return hashText(display.text?.().join("\n") ?? "", hash);
}
