import { expect, test } from "vitest";
import { debugging } from "../../harness/debug/testing/programs.ts";
import { parseValue } from "./formats.ts";

const { emulator } = await debugging("spectrum");

test.each([
  ["65535", 16, 65535],
  ["-32768", 16, -32768],
  ["0xffffffff", 32, 0xffffffff],
  ["'a' + 1", 8, 98],
  ["1.5", 32, 0x3fc00000],
])("%s fits in %i bits", (text, bits, value) => {
  expect(parseValue(text, bits, emulator)).toBe(value);
});

test.each([
  ["70000", 16],
  ["-32769", 16],
  ["255 + 1", 8],
  ["4294967296", 32],
  ["0x100000001", 8],
  ["-2147483649", 32],
  ["1e39", 32],
])("%s is refused for %i bits", (text, bits) => {
  expect(() => parseValue(text, bits, emulator)).toThrow(/does not fit in \d+ bits|too large for a float/);
});
