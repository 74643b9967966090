import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { finish } from "../slices.ts";
import { LockStepGame } from "./game.ts";
import { shipped, withMemory } from "./testing/comparisons.ts";
import { SnakeModel, STEPS } from "./testing/snake-model.ts";

const snake = shipped("trio-snake");

async function playAgainstModel(seed, keys, afterMove = () => {}) {
  const game = await LockStepGame.start(withMemory(snake, { seed: { half: seed } }));
  const model = new SnakeModel(seed);
  for (const key of keys) {
    finish(game.move(key));
    model.move(key);
    for (const { run } of game.players) {
      expect(run.problems).toEqual([]);
      expect(run.emulator.read("board", 192).join(), `${run.contender.name}, move ${game.moves}`).toBe(
        model.board().join(),
      );
    }
    afterMove(game, model);
  }
  return model;
}

/** The 8 by 8 dots of a cell as the display shows them: 1 where a dot differs from the first tile's paper. */
function shapeOn(display, cell) {
  const { left, top } = display.grid;
  const dot = (display.width - 2 * left) / 128;
  const pixels = new Uint32Array(display.pixels.buffer, display.pixels.byteOffset, display.width * display.height);
  const colours = Array.from({ length: 64 }, (_, at) => {
    const [x, y] = [(cell % 16) * 8 + (at % 8), Math.floor(cell / 16) * 8 + Math.floor(at / 8)];
    return pixels[(top + y * dot) * display.width + left + x * dot];
  });
  return colours.map((colour) => Number(colour !== colours[0])).join("");
}

/** `shapes` has the first shape that was seen of each tile. */
function compareShapes({ players }, board, shapes) {
  for (const { run } of players) {
    const { display } = run.emulator.machine;
    display.update(true);
    for (const [cell, tile] of board.entries()) {
      if (tile === 0 && cell % 7) continue;
      const shape = shapeOn(display, cell);
      if (shapes.has(tile) && shape !== shapes.get(tile))
        expect.fail(`${run.contender.name} draws tile ${tile} otherwise`);
      shapes.set(tile, shape);
    }
  }
}

describe("the four Snakes", () => {
  it("keep the rules' board through the recorded game, which has every way to die, and draw each tile alike", async () => {
    let longest = 0;
    const shapes = new Map();
    const model = await playAgainstModel(0x2611, snake.moves, (game, now) => {
      longest = Math.max(longest, now.score);
      if (game.moves % 13 === 0 && game.moves <= 260) compareShapes(game, now.board(), shapes);
    });
    expect(snake.moves.length).toBeGreaterThan(400);
    expect(model.events.filter((event) => event !== "apple")).toEqual(["self", "up", "left", "down", "right"]);
    expect(longest).toBeGreaterThanOrEqual(20);
    expect(model.score).toBe(6);
    shapes.delete(26);
    expect(shapes.size).toBeGreaterThan(20);
    expect(new Set(shapes.values()).size).toBe(shapes.size);
  });

  it("follow the rules for any seed and keys", async () => {
    const key = fc.constantFrom(undefined, undefined, ...Object.keys(STEPS));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 0xffff }), fc.array(key, { minLength: 40 }), async (seed, keys) => {
        await playAgainstModel(seed, keys);
      }),
      { seed: 1, numRuns: 1 },
    );
  });

  it("end the game, with no new apple, when the snake fills the board", async () => {
    const game = await LockStepGame.start(snake);
    for (const { run } of game.players) {
      const { emulator } = run;
      if (emulator.source.symbol("room") === undefined) emulator.setRegister("s3", 1);
      else emulator.write("room", [1]);
    }
    const boards = () => game.players.map(({ run }) => [...run.emulator.read("board", 192)]);
    for (const key of snake.moves) if (boards()[0][4] === 16) finish(game.move(key));
    for (const board of boards()) expect(board).not.toContain(15);
    for (let move = 0; move < 8; move++) finish(game.move());
    for (const board of boards()) expect([board[4], board[101], board.includes(15)]).toEqual([16, 7, true]);
  });

  it("move at about seven cells a second by their own clocks", async () => {
    for (const contender of snake.contenders) {
      const game = await LockStepGame.start({ ...snake, contenders: [contender] });
      for (let move = 0; move < 4; move++) finish(game.move());
      expect(game.periodMs).toBeGreaterThan(130);
      expect(game.periodMs).toBeLessThan(145);
    }
  });
});
