import { expect, test } from "vitest";
import { bareMachine, mips, settle } from "../machine/testing/live.ts";
import { outputsOf } from "./outputs.ts";

const [DRAW, PRINT] = ["li $t0, 255\nsw $t0, 0x10010000\n", "li $v0, 1\nsyscall\n"];

test.each([
  [DRAW, "screen"],
  [PRINT, "console"],
  [DRAW + PRINT, "both"],
])("the room goes to what is used: %#", async (source, outputs) => {
  const live = bareMachine();
  await live.start({ ...mips(source), options: { host: "bitmap" } }, { history: true });
  live.run();
  settle(live);
  expect(outputsOf(live)).toBe(outputs);
  live.travel((moves) => moves.seek(0));
  expect(outputsOf(live)).toBe(outputs);
});
