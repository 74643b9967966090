import { expect, it } from "vitest";
import { Synthesiser } from "./synthesiser.ts";

const RATE = 48_000;
const TUNE = { ms: 200, notes: [{ atMs: 0, ms: 100, hz: 440, volume: 1, wave: "sine" }] };

/** Rises through zero. */
const waves = (samples) => samples.filter((sample, index) => sample > 0 && samples[index - 1] <= 0).length;

it("gives a beeper's edges and a tone their pitch", () => {
  const beeper = new Synthesiser(RATE);
  for (let edge = 1; edge < 2000; edge++) beeper.hear({ kind: "speaker", cycle: edge * 1750, level: edge % 2 });
  expect(waves(beeper.render(0, 3_500_000, 1000))).toBe(1000);
  const tone = new Synthesiser(RATE);
  tone.hear({ kind: "tone", cycle: 500, hz: 300, duty: 0.5 });
  expect(Math.abs(waves(tone.render(0, 1000, 1000)) - 150)).toBeLessThanOrEqual(1);
});

it("plays a tune once, or round and round until it is stopped", () => {
  const heard = (loop) => {
    const synthesiser = new Synthesiser(RATE);
    synthesiser.hear({ kind: "play", cycle: 0, name: "music", tune: TUNE, loop });
    const counts = [300, 300].map((ms) => waves(synthesiser.render(0, 0, ms)));
    synthesiser.hear({ kind: "stop", cycle: 0, name: "music" });
    return [...counts, waves(synthesiser.render(0, 0, 300))];
  };
  expect(heard(false)).toEqual([44, 0, 0]);
  expect(heard(true)).toEqual([88, 44, 0]);
});
