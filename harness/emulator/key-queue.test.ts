import { expect, it } from "vitest";
import { launch } from "../index.ts";
import { KeyQueue } from "./key-queue.ts";

/** What reaches the machine over a second, as "+key@ms" and "-key@ms". */
async function delivered(machine, act) {
  const emulator = await launch({ machine, source: machine === "mips" ? "x: nop\nj x" : "x nop\n jr x" });
  const keys = new KeyQueue(emulator);
  act(keys);
  for (let ms = 0; ms < 400; ms += 10) {
    keys.pump();
    emulator.run({ ms: 10 });
  }
  const perMs = emulator.machine.description.clockHz / 1000;
  return emulator.timeline.inputs
    .map(({ key, down, cycle }) => `${down ? "+" : "-"}${key}@${Math.round(cycle / perMs)}`)
    .join(" ");
}

const press = (key, more) => ({ key, holdMs: 75, alone: true, repeats: false, ...more });

it("stretches taps that take no time, and leaves a polled key up between two", async () => {
  const taps = (keys) => {
    for (const key of "aab") {
      keys.press(press(key));
      keys.release(key);
    }
  };
  expect(await delivered("spectrum", taps)).toBe("+a@0 -a@80 +a@160 -a@240 +b@240 -b@320");
  expect(await delivered("mips", taps)).toBe("+a@0 -a@80 +a@80 -a@160 +b@160 -b@240");
});

it("lets keys go down together unless they ask to be alone", async () => {
  const both = (alone) => (keys) => [..."ab"].map((key) => keys.press(press(key, { alone })));
  expect(await delivered("spectrum", both(false))).toBe("+a@0 +b@0");
  expect(await delivered("spectrum", both(true))).toBe("+a@0 +b@80");
});

it("repeats a held key after a delay", async () => {
  expect(await delivered("mips", (keys) => keys.press(press("a", { repeats: true })))).toBe(
    "+a@0 -a@220 +a@220 -a@300 +a@300 -a@380 +a@380",
  );
});
