import { expect, test } from "vitest";
import { cached } from "./collections.ts";

test("a value is made when it is first asked for, and once for each key", () => {
  const made = [];
  const lengthOf = cached((word) => {
    made.push(word);
    return word.length;
  });
  expect(made).toEqual([]);
  expect(["ab", "", "ab", ""].map(lengthOf)).toEqual([2, 0, 2, 0]);
  expect(made).toEqual(["ab", ""]);
});
