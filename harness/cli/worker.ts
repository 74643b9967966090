import { parentPort } from "node:worker_threads";
import { scoutAnswerer } from "../explore/scout.ts";
import { answerGrading } from "../grading/marker.ts";
import { answerMutation } from "../mutate/tester.ts";
import { testSpec } from "./commands/test-spec.ts";

const TASKS = { test: testSpec, grade: answerGrading, explore: scoutAnswerer(), mutate: answerMutation };
export type WorkerTasks = typeof TASKS;

parentPort?.on("message", async ({ kind, task }: { kind: keyof WorkerTasks; task: never }) => {
  parentPort?.postMessage(await TASKS[kind](task));
});
