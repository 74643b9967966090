/** The other end of a `TaskWorker`. */
import { answerWith } from "../machine/threads.ts";
import { TaskWorker } from "./task-worker.ts";
import { type Tasks, workerTasks } from "./tasks.ts";

const tasks = workerTasks(() => {
  // A scout is this same script.
  const scout = new TaskWorker(new Worker(location.href, { type: "module" }));
  return { ask: (message) => scout.do("scout", message as never), stop: () => scout.stop() };
});

answerWith(async ([name, ...given]: [keyof Tasks, ...never[]]) =>
  (tasks[name] as (...given: never[]) => unknown)(...given),
);
