import { parentPort } from "node:worker_threads";
import { testSpec } from "./commands/test-spec.ts";
import { gradeSubmission } from "./grade/grade-submission.ts";

const TASKS = { test: testSpec, grade: gradeSubmission };
export type WorkerTasks = typeof TASKS;

parentPort?.on("message", async ({ kind, task }: { kind: keyof WorkerTasks; task: never }) => {
  parentPort?.postMessage(await TASKS[kind](task));
});
