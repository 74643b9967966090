import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import { Lane, shareOut, type Thread } from "../lanes.ts";
import { BUILD_FOLDER } from "./io/package.ts";
import type { WorkerTasks } from "./worker.ts";

export interface PoolSettings<Task, Result> {
  jobs?: number;
  /** The result of a task that took its worker down with it. */
  lost(task: Task, cause: string): Result;
  /** In the order of the tasks, as soon as all earlier ones are done too. */
  onResult(result: Result): void;
}

export const WORKER_FILE = join(BUILD_FOLDER, "worker.cjs");
const WORKER_HEAP_MB = 300;

export function startThread(kind: keyof WorkerTasks): Thread {
  const worker = new Worker(join(BUILD_FOLDER, "start.cjs"), {
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
  });
  return {
    ask: (task) =>
      new Promise((resolve, reject) => {
        const fail = (error: NodeJS.ErrnoException): void =>
          reject(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? new Error("it ran out of memory") : error);
        worker.removeAllListeners("error").once("message", resolve).on("error", fail).postMessage({ kind, task });
      }),
    stop: () => void worker.terminate(),
  };
}

/** Runs tasks on worker threads. One that runs out of memory costs only its own result. */
export async function runOnWorkers<Kind extends keyof WorkerTasks>(
  kind: Kind,
  tasks: readonly Parameters<WorkerTasks[Kind]>[0][],
  settings: PoolSettings<Parameters<WorkerTasks[Kind]>[0], Awaited<ReturnType<WorkerTasks[Kind]>>>,
): Promise<void> {
  type Result = Awaited<ReturnType<WorkerTasks[Kind]>>;
  const waiting = new Map<number, Result>();
  let delivered = 0;
  const lanes = Array.from(
    { length: settings.jobs ?? availableParallelism() },
    () => new Lane(() => startThread(kind)),
  );
  await shareOut(tasks, lanes, async (task, lane, index) => {
    waiting.set(index, await lane.ask<Result>(task).catch((error) => settings.lost(task, messageOf(error))));
    for (; waiting.has(delivered); waiting.delete(delivered++)) settings.onResult(waiting.get(delivered) as Result);
  });
}
