import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Thread } from "../lanes.ts";
import { BUILD_FOLDER } from "./io/package.ts";
import type { WorkerTasks } from "./worker.ts";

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
