import { expect, test } from "vitest";
import { Emulator } from "../emulator/emulator.ts";
import { loadSpec } from "../spec/spec.ts";
import { hostWith } from "../testing/specs.ts";

const KEYS = new Map([
  [-16, "w"],
  [-1, "a"],
  [16, "s"],
  [1, "d"],
]);
const [CAUGHT, DAWN, OVER] = [3, 4, 5];
const isOpen = (picture) => [0, 4, 5].includes(picture);

function lookAt(emulator) {
  const read = (name, count = 1) => [...emulator.read(emulator.source.symbol(name), count)];
  const records = (name, size, count) => Array.from({ length: count }, (_, at) => read(name, 12).slice(at * size));
  return {
    ...Object.fromEntries(["walker", "state", "night"].map((name) => [name, read(name)[0]])),
    town: read("town", 160),
    light: read("light", 160),
    lamps: records("lamps", 2, read("lamp_count")[0]).map(([square, oil]) => ({ square, oil })),
    ghosts: records("ghosts", 3, read("ghost_count")[0]).flatMap(([square, , delay]) => (delay > 1 ? [] : square)),
  };
}

/** The first step to the nearest lamp that needs oil, by squares that no ghost can reach in a turn. */
function chooseKey({ walker, town, light, lamps, ghosts }) {
  const isSafe = (square) =>
    light[square] > 0 || ghosts.every((ghost) => ghost !== square && !KEYS.has(ghost - square));
  const firstKeys = new Map([[walker, undefined]]);
  for (const [square, first] of firstKeys) {
    if (first && lamps.some((lamp) => lamp.square === square && lamp.oil < 20)) return first;
    for (const [step, key] of KEYS) {
      const next = square + step;
      if (isOpen(town[next]) && isSafe(next) && !firstKeys.has(next)) firstKeys.set(next, first ?? key);
    }
  }
  return [...firstKeys.values()].at(-1) ?? "w";
}

test("a player wins all three towns, and no ghost ever stands in the light or in a house", async () => {
  const program = "games/c/lamplighter-riscv-O2.elf";
  const emulator = await Emulator.start(loadSpec("specs/lamplighter-riscv.yaml", hostWith(), { program }).job);
  const wait = emulator.source.symbol("wait_frames");
  let seen;
  emulator.observe({ stopsAt: (address) => address === wait, onlyAt: [wait] });
  for (let turn = 0; turn < 1000; turn++) {
    emulator.run({ ms: 1000 });
    seen = lookAt(emulator);
    if (seen.night > 3 || seen.state === OVER) break;
    expect(seen.ghosts.filter((square) => seen.light[square] > 0 || !isOpen(seen.town[square]))).toEqual([]);
    if (seen.state === CAUGHT || seen.state === DAWN) continue;
    const key = chooseKey(seen);
    emulator.keyDown(key);
    emulator.keyUp(key);
  }
  expect(seen.night).toBe(4);
});
