import { expect, it } from "vitest";
import { Emulator } from "../emulator/emulator.ts";
import { singleFileJob } from "../program/job.ts";
import { Debugger } from "./debugger.ts";

const SOURCE = `import time
def twice(n):
    # doubles it
    time.sleep_ms(5)
    return 2 * n
total = 0
for n in range(3):
    total += twice(n)
print(total)
`;

async function debugging() {
  const emulator = await Emulator.start(singleFileJob("micropython", "a.py", SOURCE), true);
  const debug = new Debugger(emulator);
  const linesAfter = (...moves) =>
    moves.map((move) => {
      debug[move]("line");
      return emulator.machine.runningLines()[0]?.line;
    });
  return { emulator, debug, linesAfter };
}

it("steps through Python by lines, forwards and backwards", async () => {
  const { linesAfter } = await debugging();
  expect(linesAfter("stepOver", "stepOver", "stepOver", "stepOver", "stepOver")).toEqual([1, 2, 6, 7, 8]);
  expect(linesAfter("stepInto", "stepInto", "stepBack", "stepOut", "stepBackOver")).toEqual([4, 5, 4, 8, 8]);
});

it("stops at a line's breakpoint in both directions, and leaves the run as it would have been", async () => {
  const { emulator, debug } = await debugging();
  const breakpoint = debug.addBreakpoint({ line: 3 });
  const totals = [debug.continue(), debug.continue(), debug.continue(), debug.reverseContinue()].map(
    ({ reason }) => reason,
  );
  expect([totals, debug.evaluate("n")]).toEqual([Array(4).fill("breakpoint"), "1"]);
  debug.removeBreakpoint(breakpoint);
  debug.runTo({ line: 9 });
  expect([emulator.console, debug.continue().reason]).toEqual(["", "exited"]);
  const plain = (await debugging()).emulator;
  plain.run({ ms: 1000 });
  expect([emulator.cycles, emulator.instructions]).toEqual([plain.cycles, plain.instructions]);
  expect(() => debug.addBreakpoint({ line: 3, condition: "n" })).toThrow("has no condition");
});
