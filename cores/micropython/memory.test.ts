import { expect, test } from "vitest";
import { GuestMemory } from "./memory.ts";

/** The saved part ends in the middle of a page. */
const SAVED = 10_000;

function started() {
  const memory = new GuestMemory(new ArrayBuffer(16_384), SAVED);
  memory.bytes.fill(7);
  memory.markBaseline();
  return memory;
}

test("each snapshot brings back its own bytes, on any machine, and no others", () => {
  const memory = started();
  const moments = [0, 5000, SAVED - 1, 0].map((address, index) => {
    memory.bytes[address] = index + 1;
    return { changes: memory.changes(), bytes: memory.bytes.slice(0, SAVED) };
  });
  for (const machine of [memory, started()]) {
    machine.bytes[SAVED] = 99;
    for (const { changes, bytes } of [...moments, ...moments.toReversed()]) {
      machine.restore(changes);
      expect(Buffer.compare(machine.bytes.subarray(0, SAVED), bytes)).toBe(0);
    }
    expect(machine.bytes[SAVED]).toBe(99);
  }
});

test("a snapshot shares the pages that have not changed since the one before", () => {
  const memory = started();
  memory.bytes[0] = memory.bytes[5000] = 1;
  const first = memory.changes();
  memory.bytes[5000] = 2;
  expect(memory.changes().pages.map((page) => first.pages.includes(page))).toEqual([true, false]);
});
