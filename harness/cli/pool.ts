import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { BUILD_FOLDER } from "./io/package.ts";
import type { WorkerTasks } from "./worker.ts";

export interface PoolSettings<Task, Result> {
  jobs?: number;
  timeoutMs?: number;
  /** Given to each new worker first, so that starting up does not count against a real task's time. */
  warmUp?: Task;
  /** The result of a task that took its worker down with it. */
  lost(task: Task, cause: string): Result;
  /** In the order of the tasks, as soon as all earlier ones are done too. */
  onResult(result: Result): void;
  /** As each one is done. */
  onProgress?(done: number): void;
}

const WORKER_HEAP_MB = 300;

/** Runs tasks on worker threads. One that hangs or runs out of memory costs only its own result. */
export async function runOnWorkers<Kind extends keyof WorkerTasks>(
  kind: Kind,
  tasks: readonly Parameters<WorkerTasks[Kind]>[0][],
  settings: PoolSettings<Parameters<WorkerTasks[Kind]>[0], Awaited<ReturnType<WorkerTasks[Kind]>>>,
): Promise<void> {
  type Result = Awaited<ReturnType<WorkerTasks[Kind]>>;
  const waiting = new Map<number, Result>();
  let [next, delivered, done] = [0, 0, 0];

  const lane = async (): Promise<void> => {
    let worker: Worker | undefined;
    for (let index = next++; index < tasks.length; index = next++) {
      const isNew = !worker;
      worker ??= new Worker(join(BUILD_FOLDER, "worker.js"), {
        resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
      });
      try {
        if (isNew && settings.warmUp) await ask(worker, { kind, task: settings.warmUp });
        waiting.set(index, await ask<Result>(worker, { kind, task: tasks[index] }, settings.timeoutMs));
      } catch (error) {
        await worker.terminate();
        worker = undefined;
        const { code, message } = error as NodeJS.ErrnoException;
        waiting.set(
          index,
          settings.lost(tasks[index], code === "ERR_WORKER_OUT_OF_MEMORY" ? "it ran out of memory" : message),
        );
      }
      settings.onProgress?.(++done);
      for (; waiting.has(delivered); waiting.delete(delivered++)) settings.onResult(waiting.get(delivered) as Result);
    }
    await worker?.terminate();
  };
  await Promise.all(Array.from({ length: Math.min(settings.jobs ?? availableParallelism(), tasks.length) }, lane));
}

function ask<Result>(worker: Worker, message: object, timeoutMs?: number): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Result>((resolve, reject) => {
    if (timeoutMs)
      timer = setTimeout(() => reject(new Error(`it took more than ${timeoutMs / 1000} seconds`)), timeoutMs);
    worker.removeAllListeners("error").once("message", resolve).once("error", reject).postMessage(message);
  }).finally(() => clearTimeout(timer));
}
