import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { launch } from "../index.ts";
import { choosePlacement } from "./testing/tetris-strategy.ts";

const source = readFileSync(new URL("../../games/dcpu-tetris/tetris.dasm16", import.meta.url), "utf8");

const [COLUMNS, ROWS] = [10, 12];
const BLOCK_PIXELS = 8;
/** The top left corner of the well: 11 cells of 4 pixels, inside a border of 8. */
const [WELL_LEFT, WELL_TOP] = [52, 8];
const ENTRY_COLUMN = 3;

/** What a player knows: each colour's four rotations, as a hex digit for each row of a 4 x 4 box. */
const ROTATIONS = new Map([
  [0xff5555, [0x4444, 0x0f00, 0x4444, 0x0f00]],
  [0xff55ff, [0x8e00, 0x6440, 0x0e20, 0x44c0]],
  [0xffff55, [0x2e00, 0x4460, 0x0e80, 0xc440]],
  [0x55ffff, [0xcc00, 0xcc00, 0xcc00, 0xcc00]],
  [0x5555ff, [0x6c00, 0x4620, 0x6c00, 0x4620]],
  [0x555555, [0xe400, 0x4c40, 0x4e00, 0x4640]],
  [0x55ff55, [0xc600, 0x2640, 0xc600, 0x2640]],
]);

const range = (length) => Array.from({ length }, (_, index) => index);
const squaresOf = (shape) => range(16).flatMap((bit) => (shape & (0x8000 >> bit) ? [[bit % 4, bit >> 2]] : []));
const countBlocks = (well) => well.flat().filter(Boolean).length;

/** Sees only pixels, and presses only keys. */
class Player {
  /** It carries over from piece to piece, and a symmetric piece does not show it. */
  rotation = 0;

  constructor(emulator) {
    this.emulator = emulator;
  }

  /** The colour of each block of the well; 0 is black. */
  look() {
    const { width, pixels } = this.emulator.frame();
    return range(ROWS).map((row) =>
      range(COLUMNS).map((column) => {
        const at = ((WELL_TOP + row * BLOCK_PIXELS) * width + WELL_LEFT + column * BLOCK_PIXELS) * 4;
        return (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2];
      }),
    );
  }

  press(key) {
    this.emulator.keyDown(key);
    this.emulator.run({ frames: 1 });
    this.emulator.keyUp(key);
  }

  /** The rotations of a piece that stands at the entry, and the well without it. */
  pieceAtEntry() {
    const well = this.look();
    for (const [colour, rotations] of ROTATIONS) {
      const shapes = rotations.map(squaresOf);
      if (!shapes[this.rotation].every(([dx, dy]) => well[dy][ENTRY_COLUMN + dx] === colour)) continue;
      for (const [dx, dy] of shapes[this.rotation]) well[dy][ENTRY_COLUMN + dx] = 0;
      return { shapes, board: well.map((row) => row.map(Boolean)) };
    }
    return undefined;
  }

  waitUntil(seen) {
    for (let frame = 0; frame < 500; frame++) {
      const found = seen();
      if (found) return found;
      this.emulator.run({ frames: 1 });
    }
    throw new Error("the game is over");
  }

  place({ shapes, board }) {
    const { shape, x } = choosePlacement(board, shapes);
    for (; this.rotation !== shape; this.rotation = (this.rotation + 1) % shapes.length) this.press("up");
    for (const _ of range(Math.abs(x - ENTRY_COLUMN))) this.press(x < ENTRY_COLUMN ? "left" : "right");
    this.press("down");
    this.waitUntil(() => !this.pieceAtEntry());
  }
}

it.each([3, 20, 41])("clears 20 rows after %i frames at the title", async (frames) => {
  const emulator = await launch({ machine: "dcpu16", source });
  const player = new Player(emulator);
  emulator.run({ frames });
  player.press("space");

  // Every block that was dropped and is no longer in the well went with a full row.
  let cleared = 0;
  for (let dropped = 0; cleared < 20 && dropped < 100; dropped++) {
    const piece = player.waitUntil(() => player.pieceAtEntry());
    cleared = (4 * dropped - countBlocks(piece.board)) / COLUMNS;
    expect(cleared % 1).toBe(0);
    player.place(piece);
  }
  expect(cleared).toBeGreaterThanOrEqual(20);
});
