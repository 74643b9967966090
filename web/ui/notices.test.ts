import { expect, onTestFinished, test, vi } from "vitest";
import { notice, notifyDuring } from "./notices.tsx";

test.each([
  ["slow", 5000, [undefined, "Checking", undefined]],
  ["quick", 100, [undefined]],
])("the page says what it is doing only during slow work: %s", async (_, ms, expected) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  notice.value = undefined;
  const shown = [];
  onTestFinished(notice.subscribe((message) => shown.push(message)));
  const result = notifyDuring(new Promise((done) => setTimeout(done, ms, "done")), "Checking");
  await vi.runAllTimersAsync();
  expect([await result, shown]).toEqual(["done", expected]);
});
