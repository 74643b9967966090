import { Cancelled } from "../../harness/slices.ts";

const WORK_MS = 20;

export { Cancelled };

/** For long work on the page's thread: await the result often, and it gives the page a turn now and then. */
export function breather(signal: AbortSignal): () => Promise<void> | undefined {
  let due = performance.now() + WORK_MS;
  const pause = async (): Promise<void> => {
    // A message, unlike a timer, is not held back when it is nested or the tab is hidden.
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    if (signal.aborted) throw new Cancelled();
    due = performance.now() + WORK_MS;
  };
  return () => (signal.aborted || performance.now() > due ? pause() : undefined);
}
