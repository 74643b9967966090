import { expect, it } from "vitest";
import { CallStack } from "./call-stack.ts";

function nested(depth) {
  const calls = new CallStack();
  for (let level = 1; level <= depth; level++) calls.enter(level * 10, 0x80000000, level * 10 + 4);
  return calls;
}

it("unwinds abandoned calls, and takes any other return for a jump", () => {
  const calls = nested(3);
  calls.leave(999);
  expect(calls.depth).toBe(3);
  calls.leave(24);
  expect(calls.frames()).toEqual([{ site: 10, target: 0x80000000, returnTo: 14 }]);
});

it("counts recursion deeper than it remembers, across a snapshot", () => {
  const calls = new CallStack();
  calls.restore(nested(1000).snapshot());
  expect([calls.depth, calls.frames()[0].site]).toEqual([1000, 10_000]);
  for (let level = 1000; level > 1; level--) calls.leave(level * 10 + 4);
  expect(calls.depth).toBe(1);
});
