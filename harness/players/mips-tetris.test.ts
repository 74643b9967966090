import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assemble, launch } from "../index.ts";
import { choosePlacement, lookAtWell, squaresIn } from "./testing/tetris-strategy.ts";

const source = readFileSync(new URL("../../games/mips-tetris/tetris.s", import.meta.url), "utf8");
const game = { machine: "mips", source, options: { host: "tetris" } };

/** Where the well is in the picture. */
const WELL = { left: 10, top: 5, square: 10, columns: 10, rows: 22 };
/** The player keeps the stack below this row, so whatever is above it is the falling block. */
const SKY = 5;

const look = (emulator) => lookAtWell(emulator.frame(), WELL);

function press(emulator, key, times = 1) {
  for (let count = 0; count < times; count++) {
    emulator.keyDown(key);
    emulator.run({ ms: 55 });
    emulator.keyUp(key);
  }
}

/** Places one block, and returns how many rows that cleared. */
function playBlock(emulator) {
  const sky = () => squaresIn(look(emulator).slice(0, SKY));
  press(emulator, "s");
  // It learns the four rotations by trying them.
  const shapes = [0, 1, 2, 3].map(() => {
    const shape = sky();
    press(emulator, "w");
    return shape;
  });
  const stack = look(emulator).slice(SKY);
  const { shape, x } = choosePlacement(stack, shapes);
  press(emulator, "w", shape);
  press(emulator, x < 0 ? "a" : "d", Math.abs(x));
  // The block has landed when it has left the sky and a new one appears there.
  for (const awaited of [0, 4]) {
    for (let presses = 0; sky().length !== awaited; presses++) {
      expect(presses).toBeLessThan(WELL.rows);
      press(emulator, "s");
    }
  }
  return (squaresIn(stack).length + 4 - squaresIn(look(emulator).slice(SKY)).length) / WELL.columns;
}

test("the game assembles without a warning", () => {
  expect(assemble(game).diagnostics).toEqual([]);
});

test("a player that sees only pixels and presses only keys clears 20 rows", async () => {
  const emulator = await launch({ ...game, seed: 2611 });
  emulator.run({ ms: 100 });
  press(emulator, "p");
  let cleared = 0;
  for (let blocks = 0; blocks < 70 && cleared < 20; blocks++) {
    const rows = playBlock(emulator);
    expect([0, 1, 2, 3, 4]).toContain(rows);
    cleared += rows;
  }
  expect(cleared).toBeGreaterThanOrEqual(20);
}, 30_000);
