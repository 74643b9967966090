/** The two ends of a `Thread` that is a Web Worker. */
import { messageOf } from "../../harness/errors.ts";
import type { Thread } from "../../harness/lanes.ts";

export function threadOf(worker: Worker): Thread {
  return {
    ask: (message) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => ("failure" in data ? reject(new Error(data.failure)) : resolve(data.answer));
        worker.onerror = (event) => {
          event.preventDefault();
          reject(new Error(event.message || "the browser could not start a worker"));
        };
        worker.onmessageerror = () => reject(new Error("a worker's answer could not be read"));
        worker.postMessage(message);
      }),
    stop: () => worker.terminate(),
  };
}

/** Makes a queue, in which each piece of work begins when the one before it has ended or failed. */
export function oneAtATime(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const turn = last.then(work);
    last = turn.catch(() => {});
    return turn;
  };
}

/** For the worker's own script. */
export function answerWith<Message>(answer: (message: Message) => Promise<unknown>): void {
  addEventListener("message", ({ data }: MessageEvent<Message>) =>
    answer(data)
      .then((answer) => postMessage({ answer }))
      .catch((error) => postMessage({ failure: messageOf(error) })),
  );
}
