import { expect, test } from "vitest";
import { bareMachine, mips, settle } from "../machine/testing/live.ts";
import { outputsOf } from "./outputs.ts";

const [DRAW, PRINT] = ["li $t0, 255\nsw $t0, 0x10010000\n", "li $v0, 1\nsyscall\n"];

test.each([
  ["bitmap", DRAW, "screen"],
  ["bitmap", PRINT, "console"],
  ["bitmap", DRAW + PRINT, "both"],
  ["console", PRINT, "console"],
  ["terminal", PRINT, "console"],
  ["terminal", "li $t0, 65\nsw $t0, 0xffff000c\n", "both"],
])("the room goes to what is used: %#", async (host, source, outputs) => {
  const live = bareMachine();
  await live.start({ ...mips(source), options: { host } }, { history: true });
  live.run();
  settle(live);
  expect(outputsOf(live)).toBe(outputs);
  live.travel((moves) => moves.seek(0));
  expect(outputsOf(live)).toBe(outputs);
});
