import { expect, test } from "vitest";
import { launch } from "../index.ts";

test("new input discards the checkpoints that a long seek left in the old future", async () => {
  const emulator = await launch({ machine: "mips", source: "loop: addiu $t0, $t0, 1\nj loop", history: true });
  // A seek of more than five slices leaves a checkpoint four slices short of its goal.
  const far = 8 * emulator.timeline.sliceCycles;
  emulator.seek(far);
  emulator.seek(10);
  emulator.setRegister("t0", 0);
  emulator.seek(far);
  expect(emulator.register("t0")).toBe((far - 10) / 2);
});
