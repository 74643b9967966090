import { expect, it } from "vitest";
import { Ay } from "./ay.ts";

/** Channel A's changes of level, as [cycle, thousandths of its loudest]. */
function changes(registers, cycles, slice = cycles) {
  const heard = [];
  const listener = ({ source, cycle, level }) => source === "AY A" && heard.push([cycle, Math.round(level / 0.0006)]);
  const ay = new Ay({ listener });
  for (const [register, value] of Object.entries(registers)) {
    ay.select(Number(register));
    ay.write(value, 0);
  }
  for (let at = 0; at < cycles; at += slice) ay.soundUntil(at + slice);
  return heard;
}

it("flips a tone every 16 T-states of its period", () => {
  const tone = { 0: 0x2c, 1: 1, 7: 0x3e, 8: 14 };
  expect(changes(tone, 15_000).flat()).toEqual([4800, 848, 9600, 0, 14_400, 848]);
  expect(changes(tone, 15_000, 100)).toEqual(changes(tone, 15_000));
});

it("makes noise from a 17-bit shift register", () => {
  // The first 1 leaves at once, and comes round after 17 shifts. It feeds the top again at bit 3 and at bit 0.
  const shifts = changes({ 6: 1, 7: 0x37, 8: 15 }, 32 * 36).map(([cycle]) => cycle / 32);
  expect(shifts).toEqual([0, 1, 17, 18, 31, 32, 34, 35]);
});

const RAMPS = { fall: [1000, 0], rise: [0, 1000], low: [0, 0], high: [1000, 1000] };

it.each([
  ...[0, 1, 2, 3, 9].map((shape) => [shape, "fall low low"]),
  ...[4, 5, 6, 7, 15].map((shape) => [shape, "rise low low"]),
  [8, "fall fall fall"],
  [10, "fall rise fall"],
  [11, "fall high high"],
  [12, "rise rise rise"],
  [13, "rise high high"],
  [14, "rise fall rise"],
])("envelope %i goes: %s", (shape, ramps) => {
  const heard = changes({ 7: 0x3f, 8: 16, 11: 2, 13: shape }, 48 * 64);
  const atStep = (step) => heard.findLast(([cycle]) => cycle <= step * 64)?.[1] ?? 0;
  expect([0, 15, 16, 31, 32, 47].map(atStep)).toEqual(ramps.split(" ").flatMap((ramp) => RAMPS[ramp]));
});
