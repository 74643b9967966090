import { expect, it } from "vitest";
import { launch } from "../index.ts";
import { projectFile } from "../testing/command.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { choosePlacement } from "./testing/tetris-strategy.ts";

const source = projectFile("games/esp32-tetris/main.py");

const [COLUMNS, ROWS] = [10, 16];
const SQUARE_PIXELS = 8;
/** No stack of the player's reaches these rows, so whatever is in them is the falling piece. */
const ENTRY_ROWS = 5;

const range = (length) => Array.from({ length }, (_, index) => index);
const countSquares = (well) => well.flat().filter(Boolean).length;
const leftOf = (squares) => Math.min(...squares.map(([x]) => x));

/** Sees only pixels, and presses only keys. */
class Player {
  constructor(emulator) {
    this.emulator = emulator;
  }

  /** A square is filled if its middle is bright. */
  look() {
    const { width, pixels } = this.emulator.frame();
    const middle = (place) => place * SQUARE_PIXELS + 3;
    const isBright = (at) => Math.max(...pixels.subarray(at, at + 3)) > 200;
    return range(ROWS).map((y) => range(COLUMNS).map((x) => isBright((middle(y) * width + middle(x)) * 4)));
  }

  press(key) {
    this.emulator.keyDown(key);
    this.emulator.run({ ms: 30 });
    this.emulator.keyUp(key);
    this.emulator.run({ ms: 30 });
  }

  /** Waits until all four squares have been drawn. */
  piece() {
    for (let frame = 0; frame < 200; frame++) {
      const top = this.look().slice(0, ENTRY_ROWS);
      if (countSquares(top) === 4) return top.flatMap((row, y) => row.flatMap((filled, x) => (filled ? [[x, y]] : [])));
      this.emulator.run({ frames: 1 });
    }
    throw new Error("the game is over");
  }

  /** Turns the piece right round to see its shapes, and drops it. Returns the squares that were in the well. */
  place() {
    const shapes = range(4).map(() => {
      const squares = this.piece();
      this.press("a");
      return squares.map(([x, y]) => [x - leftOf(squares), y]);
    });
    const board = this.look().map((row, y) => row.map((filled) => filled && y >= ENTRY_ROWS));
    const { shape, x } = choosePlacement(board, shapes);
    for (const _ of range(shape)) this.press("a");
    const from = leftOf(this.piece());
    for (const _ of range(Math.abs(x - from))) this.press(x < from ? "left" : "right");
    this.press("up");
    return countSquares(board);
  }
}

it.each([1, 2])("clears 10 rows with seed %i", async (seed) => {
  const emulator = await launch({ machine: "micropython", source, seed });
  const player = new Player(emulator);
  emulator.run({ ms: 1200 });

  // Every square that was dropped and is no longer in the well went with a full row.
  let cleared = 0;
  for (let dropped = 0; cleared < 10 && dropped < 50; dropped++) {
    cleared = (4 * dropped - player.place()) / COLUMNS;
    expect(cleared % 1).toBe(0);
  }
  expect(cleared).toBeGreaterThanOrEqual(10);
  expect(emulator.console).toBe("");
});

it("goes back to any earlier moment, and on again with the same keys", async () => {
  const emulator = await launch({ machine: "micropython", source, history: true });
  const player = new Player(emulator);
  emulator.run({ ms: 1200 });
  const moments = range(4).map(() => {
    player.place();
    return { cycles: emulator.cycles, instructions: emulator.instructions, picture: emulator.frame().pixels.join() };
  });
  for (const { cycles, instructions, picture } of [moments[1], moments[0], moments[3], moments[2]]) {
    emulator.seek(cycles);
    expect([emulator.cycles, emulator.instructions]).toEqual([cycles, instructions]);
    expect(emulator.frame().pixels.join() === picture).toBe(true);
  }
});

it("has rules that a program like the published one passes too", async () => {
  const yaml = projectFile("specs/esp32-tetris.yaml").replace("../games/esp32-tetris/main.py", "toy.py");
  const spec = specFrom(yaml, { "toy.py": projectFile("cores/micropython/testing/two-timers.py") });
  const scenarios = spec.scenarios.filter(({ tags }) => tags.includes("rules"));
  expect(scenarios.length).toBeGreaterThan(5);
  expect(await outcomes({ ...spec, scenarios })).toEqual(scenarios.map(() => "passed"));
});
