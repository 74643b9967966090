import { setFlagsFromString } from "node:v8";
import { parentPort } from "node:worker_threads";
import { scoutAnswerer } from "../explore/scout.ts";
import { gradingAnswerer } from "../grading/marker.ts";
import { mutationAnswerer } from "../mutate/tester.ts";
import { testSpec } from "./commands/test-spec.ts";

const TASKS = { test: testSpec, grade: gradingAnswerer(), explore: scoutAnswerer(), mutate: mutationAnswerer() };
export type WorkerTasks = typeof TASKS;

let answered = 0;

parentPort?.on("message", async ({ kind, task }: { kind: keyof WorkerTasks; task: never }) => {
  parentPort?.postMessage(await TASKS[kind](task));
  // With a heap as small as ours, the engine collects all of it after every few megabytes, which takes a quarter of a
  // long run. Code that was compiled beforehand is refused once a flag has changed, so this waits until all is loaded.
  if (++answered === 2) setFlagsFromString("--heap-growing-percent=300");
});
