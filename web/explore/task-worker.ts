import type { Thread } from "../../harness/lanes.ts";
import { oneAtATime, threadOf } from "../machine/threads.ts";
import type { Tasks } from "./tasks.ts";

/** A worker that does `Tasks`, one after another. */
export class TaskWorker {
  private readonly thread: Thread;
  private readonly inTurn = oneAtATime();

  constructor(worker: Worker) {
    this.thread = threadOf(worker);
  }

  do<Name extends keyof Tasks>(
    name: Name,
    ...given: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return this.inTurn(() => this.thread.ask([name, ...given])) as Promise<Awaited<ReturnType<Tasks[Name]>>>;
  }

  stop(): void {
    this.thread.stop();
  }
}
