/**
 * Long work, done a little at each `next()` and cancelled by `return()`. A move forwards takes, as the argument of
 * `next`, a cycle that the slice must not run past.
 */
export type Slices<Result> = Generator<void, Result, number | undefined>;

/** Work was given up because its signal was aborted. */
export class Cancelled extends Error {}

export interface TurnSettings {
  signal?: AbortSignal;
  /** Called before each turn of the event loop, to show progress, say. */
  onTurn?(): void;
}

const WORK_MS = 20;

/** All work on a thread shares this, or many short pieces in a row would never give the event loop a turn. */
let nextTurnAt: number | undefined;

/** Does all of the work at once. */
export function finish<Result>(slices: Slices<Result>): Result {
  for (;;) {
    const { done, value } = slices.next();
    if (done) return value;
  }
}

/** Does one slice at least. Undefined if the deadline, a time by `performance.now()`, came before the end. */
export function workUntil<Result>(slices: Slices<Result>, deadline: number): IteratorReturnResult<Result> | undefined {
  do {
    const next = slices.next();
    if (next.done) return next;
  } while (performance.now() < deadline);
  return undefined;
}

/** Does all of the work, and gives the event loop a turn every 20 ms. Rejects with `Cancelled` once aborted. */
export async function finishInTurns<Result>(
  slices: Slices<Result>,
  { signal, onTurn }: TurnSettings = {},
): Promise<Result> {
  nextTurnAt ??= performance.now() + WORK_MS;
  try {
    while (!signal?.aborted) {
      const end = workUntil(slices, nextTurnAt);
      if (end) return end.value;
      onTurn?.();
      await eventLoopTurn();
      nextTurnAt = performance.now() + WORK_MS;
    }
    throw new Cancelled();
  } finally {
    // Work that is given up must still clean up after itself.
    slices.return(undefined as Result);
  }
}

/** A message, unlike a timer, is not held back when it is nested or the tab is hidden. */
function eventLoopTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => {
      // An open port would keep Node from exiting.
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(0);
  });
}
