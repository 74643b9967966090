/** Builds programs in a Web Worker, one at a time, so that a slow source never stalls the page. */
import type { Program } from "../../cores/backend.ts";
import { build, isBuilt, type Job } from "../../harness/program/job.ts";
import { Cancelled } from "../../harness/slices.ts";

/** How long work that nobody wants may go on. Most ends sooner than a new worker would start. */
const GRACE_MS = 300;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/**
 * Gives what `build(job)` would, and `build` remembers it, so starting the job afterwards takes no time. Abort the
 * signal when a newer job takes this one's place: its work is dropped, and it rejects with `Cancelled`.
 */
export async function buildInBackground(job: Job, signal?: AbortSignal): Promise<Program> {
  if (!isBuilt(job)) {
    const turn = queue.then(async () => {
      const assembled = signal?.aborted || isBuilt(job) ? undefined : await askWorker(job, signal);
      if (assembled !== undefined) build(job, () => assembled);
    });
    queue = turn.catch(() => {});
    await turn;
  }
  if (signal?.aborted) throw new Cancelled();
  // If the worker gave nothing, the page does the work after all, and meets any exception itself.
  return build(job);
}

/** Undefined if the worker failed or was stopped, or if there can be none, as in a sandboxed frame. */
function askWorker(job: Job, signal: AbortSignal | undefined): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const answered = new AbortController();
  return new Promise((resolve, reject) => {
    worker ??= new Worker(new URL("./builder-worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = worker.onmessageerror = (event: Event) => {
      event.preventDefault();
      reject(event);
    };
    worker.postMessage(job);
    signal?.addEventListener("abort", () => (timer = setTimeout(reject, GRACE_MS)), { signal: answered.signal });
  })
    .catch(() => {
      worker?.terminate();
      worker = undefined;
    })
    .finally(() => {
      answered.abort();
      clearTimeout(timer);
    });
}
