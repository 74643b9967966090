import { expect, test } from "vitest";
import { Cancelled, finishInTurns, workUntil } from "./slices.ts";

function* counting(to, log = []) {
  try {
    for (let count = 0; count < to; count++) {
      log.push(count);
      yield;
    }
    return "done";
  } finally {
    log.push("cleaned up");
  }
}

test("work does one slice even past its deadline, and can be carried on", () => {
  const log = [];
  const slices = counting(2, log);
  expect([workUntil(slices, 0), [...log]]).toEqual([undefined, [0]]);
  expect(workUntil(slices, Number.POSITIVE_INFINITY).value).toBe("done");
});

test("endless work lets a timer cancel it, and cleans up", async () => {
  const wanted = new AbortController();
  const log = [];
  const onTurn = () => setTimeout(() => wanted.abort());
  const work = finishInTurns(counting(Number.POSITIVE_INFINITY, log), { signal: wanted.signal, onTurn });
  await expect(work).rejects.toThrow(Cancelled);
  expect(log.at(-1)).toBe("cleaned up");
});

test("many short pieces of work in a row let a timer run too", async () => {
  let fired = false;
  setTimeout(() => (fired = true));
  for (let piece = 0; piece < 1e6 && !fired; piece++) await finishInTurns(counting(1));
  expect(fired).toBe(true);
});

test("work that is cancelled already does not begin", async () => {
  const log = [];
  await expect(finishInTurns(counting(1, log), { signal: AbortSignal.abort() })).rejects.toThrow(Cancelled);
  expect(log).toEqual([]);
});

test("work in turns gives its result, or its error", async () => {
  expect(await finishInTurns(counting(3))).toBe("done");
  await expect(finishInTurns(counting(3, Object.freeze([])))).rejects.toThrow(TypeError);
});
