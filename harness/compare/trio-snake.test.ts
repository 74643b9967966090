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
function shapeOn({ emulator }, cell) {
  const { display } = emulator.machine;
  display.update(true);
  const { left, top } = display.grid;
  const dot = (display.width - 2 * left) / 128;
  const pixels = new Uint32Array(display.pixels.buffer, display.pixels.byteOffset, display.width * display.height);
  const colours = Array.from({ length: 64 }, (_, at) => {
    const [x, y] = [(cell % 16) * 8 + (at % 8), Math.floor(cell / 16) * 8 + Math.floor(at / 8)];
    return pixels[(top + y * dot) * display.width + left + x * dot];
  });
  return colours.map((colour) => Number(colour !== colours[0])).join("");
}

describe("the four Snakes", () => {
  it("keep the same board as the rules through the recorded game, which has every way to die", async () => {
    let longest = 0;
    const model = await playAgainstModel(0x2611, snake.moves, (_, { score }) => {
      longest = Math.max(longest, score);
    });
    expect(snake.moves.length).toBeGreaterThan(400);
    expect(model.events.filter((event) => event !== "apple")).toEqual(["self", "up", "left", "down", "right"]);
    expect(longest).toBeGreaterThanOrEqual(20);
    expect(model.score).toBe(6);
  });

  it("follow the rules for any seed and keys", async () => {
    const key = fc.constantFrom(undefined, undefined, ...Object.keys(STEPS));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 0xffff }), fc.array(key, { minLength: 40 }), async (seed, keys) => {
        await playAgainstModel(seed, keys);
      }),
      { seed: 1, numRuns: 4 },
    );
  });

  it("draw the same shapes on their screens, and a different one for each tile", async () => {
    const shapes = new Map();
    await playAgainstModel(0x2611, snake.moves.slice(0, 260), (game, model) => {
      if (game.moves % 13 !== 0) return;
      for (const [cell, tile] of model.board().entries()) {
        for (const { run } of tile === 0 && cell % 7 ? [] : game.players) {
          const shape = shapeOn(run, cell);
          expect(shape, `${run.contender.name}, tile ${tile}`).toBe(shapes.get(tile) ?? shape);
          shapes.set(tile, shape);
        }
      }
    });
    shapes.delete(26);
    expect(shapes.size).toBeGreaterThan(20);
    expect(new Set(shapes.values()).size).toBe(shapes.size);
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
