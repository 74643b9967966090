import { parentPort } from "node:worker_threads";
import { gradeSubmission } from "./grade-submission.ts";
import { testSpec } from "./test-spec.ts";

const TASKS = { test: testSpec, grade: gradeSubmission };
export type WorkerTasks = typeof TASKS;

parentPort?.on("message", async ({ kind, task }: { kind: keyof WorkerTasks; task: never }) => {
  parentPort?.postMessage(await TASKS[kind](task));
});
