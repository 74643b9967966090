import type { Thread } from "../../harness/lanes.ts";
import { threadOf } from "../machine/threads.ts";
import type { Tasks } from "./tasks.ts";

/** A worker that does `Tasks`, one after another. */
export class TaskWorker {
  private readonly thread: Thread;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(worker: Worker) {
    this.thread = threadOf(worker);
  }

  do<Name extends keyof Tasks>(
    name: Name,
    ...given: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const answer = this.queue.then(() => this.thread.ask([name, ...given]));
    this.queue = answer.catch(() => {});
    return answer as Promise<Awaited<ReturnType<Tasks[Name]>>>;
  }

  stop(): void {
    this.thread.stop();
  }
}
