import { expect, test } from "vitest";
import { bindControls, controlFor, pressFor } from "./controls.ts";
import { pcKeyOf } from "./keyboard.ts";

test.each([
  ["w", "KeyW", "w"],
  ["W", "KeyW", "W"],
  ["ц", "KeyW", "w"],
  ["Ц", "KeyW", "W"],
  ["ж", "Semicolon", ";"],
  ["Б", "Comma", "<"],
  ["ς", "KeyW", "w"],
  ["z", "KeyW", "z"],
  ["é", "Digit2", "2"],
  ["ö", "Semicolon", "ö"],
  ["£", "Digit3", "£"],
  ["ArrowUp", "ArrowUp", "ArrowUp"],
])("%s on the key %s is %s", (key, code, pcKey) => {
  expect(pcKeyOf({ key, code })).toBe(pcKey);
});

test("a capital works the control of its small letter, and is itself where there is no such control", () => {
  const description = { keys: [..."wWsSqQ"], keyboard: "characters", tapMs: 10 };
  const bound = bindControls({ up: { key: "w" }, down: { key: "s" }, drop: { key: "S" } }, description);
  expect(["W", "w", "ArrowUp", "s", "S", "Q"].map((key) => controlFor(key, bound)?.name)).toEqual([
    "up",
    "up",
    "up",
    "down",
    "drop",
    undefined,
  ]);
  expect(["W", "Q", "q"].map((key) => pressFor(key, bound, description).key)).toEqual(["w", "Q", "q"]);
  expect(["W", "ArrowUp"].map((key) => pressFor(key, bound, description, true)?.key)).toEqual([undefined, "w"]);
});
