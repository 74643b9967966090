/** What a search can tell from the screen, without knowing the game. */
import type { CellGrid } from "../../cores/display.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { hashText, mix } from "./dice.ts";

export interface Picture {
  hash: number;
  /** How many cells are not empty. */
  filled: number;
  /** How often a filled cell lies beside an empty one. A tidy screen has few such edges. */
  edges: number;
}

/** A finer screen is sampled. */
const MOST_CELLS = 2048;
const COMPARED_CHARACTERS = 400;

export function pictureOf(grid: CellGrid | undefined): Picture {
  let [hash, filled, edges] = [0, 0, 0];
  if (!grid) return { hash, filled, edges };
  const step = Math.ceil(Math.sqrt((grid.columns * grid.rows) / MOST_CELLS));
  const above: boolean[] = [];
  for (let row = step >> 1; row < grid.rows; row += step) {
    let left: boolean | undefined;
    for (let column = step >> 1, at = 0; column < grid.columns; column += step, at++) {
      const cell = grid.cell(column, row);
      const isFilled = cell !== 0;
      hash = mix(hash, cell);
      if (isFilled) filled++;
      if (left === !isFilled) edges++;
      if (above[at] === !isFilled) edges++;
      left = isFilled;
      above[at] = isFilled;
    }
    // Things rest on the bottom of a screen, so it counts as filled.
    if (row + step >= grid.rows) edges += above.filter((isFilled) => !isFilled).length;
  }
  return { hash, filled, edges };
}

/** A hash of all that a recording would expect: the cells, the text on the screen, and the latest output. */
export function lookOf({ machine, console }: Emulator): number {
  const { grid } = machine.display;
  let hash = hashText(console.slice(-COMPARED_CHARACTERS));
  for (let row = 0; grid && row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) hash = mix(hash, grid.cell(column, row));
  }
  return hashText(machine.display.text?.().join("\n") ?? "", hash);
}
