import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { output, pass, run } from "./testing/board.ts";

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
  hold(pass(machine, 1715), "right", 300);
  expect(machine.evaluate("kind, px, py")).toBe("(4, 3, 0)");
  pass(machine, 100);
  expect([cell(25, 1), cell(33, 1), cell(25, 9), cell(24, 9)]).toEqual([0x3186, 0x4748, 0x4748, 0]);

  // Stood up on the floor, it pokes through, and every drop from then on raises.
  hold(pass(machine, 13_600), "a", 100);
  expect(pass(machine, 2000).console.text.match(/File "main.py", line \d+, in drop\nIndexError/g)).toHaveLength(2);
  hold(machine, "m1", 100);
  expect([machine.status, cell(1, 1)]).toEqual(["exited", 0]);
});

it.each([
  ["import sys\nprint(sys.platform, sys.platform == 'esp32', {'esp32': 1}[sys.platform])", "esp32 True 1"],
  ["import os, uos\nprint(os.uname().sysname, uos.uname()[2], os.path.basename('a/b'))", "esp32 1.27.0 b"],
  ["import umachine as m\nprint(m.reset_cause() == m.PWRON_RESET, m.Pin(26)())", "True 1"],
  [
    "import micropython\nfrom micropython import const\nN = const(100)\nmicropython.alloc_emergency_exception_buf(N)\nmicropython.schedule(print, N)",
    "100",
  ],
])("has what ESP32 programs call as they start: %j", async (source, printed) => {
  expect(await output(source)).toBe(printed);
});

it("takes os.urandom from the seed, and leaves random's sequence alone", async () => {
  const source =
    "import os, random\nprint(os.urandom(4).hex(), os.urandom(4).hex(), random.randint(0, 6), random.randint(0, 6))";
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => output(source, { seed })));
  expect(first).toMatch(/^(\w{8}) (?!\1)\w{8} 4 2$/);
  expect(again).toBe(first);
  expect(other.slice(0, 8)).not.toBe(first.slice(0, 8));
});
