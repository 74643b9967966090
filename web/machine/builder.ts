/** Assembles programs in a Web Worker, one at a time, so that a slow source never stalls the page. */

import type { Program } from "../../cores/backend.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import type { Thread } from "../../harness/lanes.ts";
import type { FileSet } from "../../harness/program/folder.ts";
import { build, isBuilt, type Job } from "../../harness/program/job.ts";
import { Cancelled } from "../../harness/slices.ts";
import type { Assembly } from "./assembly.ts";
import { oneAtATime, threadOf } from "./threads.ts";

export type AssembledJob = Assembly & { job: Job };

/** How long work that nobody wants may go on. Most ends sooner than a new worker would start. */
const GRACE_MS = 300;

/** A program is often opened again, under another spec or in a recording. So an assembly lasts while a job uses it. */
export const assemblies = new Set<WeakRef<AssembledJob>>();
const usedBy = new WeakMap<FileSet, AssembledJob[]>();

/** The page's thread assembles these itself, which takes less time than starting a worker. */
export const quickToBuild = new WeakSet<FileSet>();

let worker: Thread | undefined;
const inTurn = oneAtATime();

/**
 * Gives what `build(job)` would, and `build` remembers it, so starting the job afterwards takes no time. Abort the
 * signal when a newer job takes this one's place: its work is dropped, and it rejects with `Cancelled`.
 */
export async function buildInBackground(job: Job, signal?: AbortSignal): Promise<Program> {
  if (!isBuilt(job) && !quickToBuild.has(job.files)) {
    await inTurn(async () => {
      const assembly = signal?.aborted || isBuilt(job) ? undefined : await askWorker(job, signal);
      if (assembly) build(job, () => assembly.assembled);
    });
  }
  if (signal?.aborted) throw new Cancelled();
  // If the worker gave nothing, the page does the work after all, and meets any exception itself.
  return build(job);
}

/** For a job that may still lack some of its files. Undefined if the worker cannot do it. */
export function assembleInBackground(job: Job): Promise<AssembledJob | undefined> {
  return inTurn(() => askWorker(job));
}

export function keepWith({ files }: Job, assembly: AssembledJob): void {
  getOrAdd(usedBy, files, () => []).push(assembly);
}

export function keptAssemblies(): AssembledJob[] {
  for (const each of assemblies) if (!each.deref()) assemblies.delete(each);
  return [...assemblies].flatMap((each) => each.deref() ?? []);
}

/** Undefined if the worker failed or was stopped, or if there can be none, as in a sandboxed frame. */
async function askWorker(job: Job, signal?: AbortSignal): Promise<AssembledJob | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const answered = new AbortController();
  const givenUp = new Promise((_, reject) =>
    signal?.addEventListener("abort", () => (timer = setTimeout(reject, GRACE_MS)), { signal: answered.signal }),
  );
  try {
    worker ??= threadOf(new Worker(new URL("./builder-worker.ts", import.meta.url), { type: "module" }));
    const assembly = { job, ...((await Promise.race([worker.ask(job), givenUp])) as Assembly) };
    assemblies.add(new WeakRef(assembly));
    keepWith(job, assembly);
    return assembly;
  } catch {
    worker?.stop();
    worker = undefined;
    return undefined;
  } finally {
    answered.abort();
    clearTimeout(timer);
  }
}
