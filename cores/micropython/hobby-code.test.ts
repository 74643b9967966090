import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { pass, run } from "./testing/board.ts";

const source = readFileSync(new URL("testing/two-timers.py", import.meta.url), "utf8");

function hold(machine, key, ms) {
  machine.setKey(key, true);
  pass(machine, ms);
  machine.setKey(key, false);
}

it("runs a game whose main thread spins while two timers do the work, bugs and all", async () => {
  const machine = await run(source, { ms: 1000 });
  const { cell } = machine.display.grid;
  const coloursIn = (top) =>
    new Set(Array.from({ length: 160 * 16 }, (_, at) => cell(at % 160, top + ((at / 160) | 0))));
  expect([coloursIn(20), coloursIn(48)]).toEqual([new Set([0, 0xffe0]), new Set([0, 0x07ff])]);

  // Seed 1 deals an S. A button that is held acts once for each poll.
  hold(pass(machine, 1600), "right", 300);
  expect(machine.evaluate("kind, px, py")).toBe("(4, 3, 0)");
  pass(machine, 100);
  expect([cell(25, 1), cell(33, 1), cell(25, 9), cell(24, 9)]).toEqual([0x3186, 0x4748, 0x4748, 0]);

  // Stood up on the floor, it pokes through, and every drop from then on raises.
  hold(pass(machine, 13_600), "a", 100);
  expect(pass(machine, 2000).console.text.match(/File "main.py", line \d+, in drop\nIndexError/g)).toHaveLength(2);
  hold(machine, "m1", 100);
  expect([machine.status, cell(1, 1)]).toEqual(["exited", 0]);
});
