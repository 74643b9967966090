import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assemble, launch } from "../index.ts";
import { choosePlacement, lookAtWell, squaresIn } from "./testing/tetris-strategy.ts";

const source = readFileSync(new URL("../../games/riscv-tetris/tetris.s", import.meta.url), "utf8");
const game = { machine: "riscv", source, options: { dialect: "rars" } };

const WELL = { left: 16, top: 16, square: 24, columns: 10, rows: 20 };
/** The player keeps the stack below this row, so whatever is above it is the falling piece. */
const SKY = 6;

function press(emulator, key, times = 1) {
  for (let count = 0; count < times; count++) {
    emulator.keyDown(key);
    emulator.run({ ms: 30 });
    emulator.keyUp(key);
  }
}

/** Places one piece, and returns how many rows that cleared. */
function playPiece(emulator) {
  const stack = () => lookAtWell(emulator.frame(), WELL).slice(SKY);
  // It learns the four rotations by trying them.
  const shapes = [0, 1, 2, 3].map(() => {
    const shape = squaresIn(lookAtWell(emulator.frame(), WELL).slice(0, SKY));
    press(emulator, "w");
    return shape;
  });
  const before = stack();
  const { shape, x } = choosePlacement(before, shapes);
  press(emulator, "w", shape);
  press(emulator, x < 0 ? "a" : "d", Math.abs(x));
  press(emulator, "space");
  emulator.run({ ms: 170 });
  return (squaresIn(before).length + 4 - squaresIn(stack()).length) / WELL.columns;
}

test("the game assembles in RARS's dialect without a warning", () => {
  expect(assemble(game).diagnostics).toEqual([]);
});

test("a player that sees only pixels and presses only keys clears 20 rows", async () => {
  const emulator = await launch({ ...game, seed: 5 });
  emulator.run({ ms: 200 });
  let cleared = 0;
  for (let pieces = 0; pieces < 70 && cleared < 20; pieces++) {
    const rows = playPiece(emulator);
    expect([0, 1, 2, 3, 4]).toContain(rows);
    cleared += rows;
  }
  expect(cleared).toBeGreaterThanOrEqual(20);
}, 30_000);
