/**
 * The built page has this in the place of `cores/registry.ts` and `readers.ts`, so that its first screen loads only
 * three machines, and specs that were read when the page was built.
 */
import type { Backend } from "../../cores/backend.ts";
import { dcpu16 } from "../../cores/dcpu16/backend.ts";
import { mips } from "../../cores/mips/backend.ts";
import { spectrum } from "../../cores/spectrum/backend.ts";
import { loadJob } from "../../harness/program/file-set.ts";
import { type Job, readProgram } from "../../harness/program/job.ts";
import type { Spec, SpecHost } from "../../harness/spec/spec.ts";
import type * as Readers from "./readers.ts";

/** As much of a spec as Play needs. At first the page has this, as JSON, in the place of the spec's YAML. */
interface SpecToPlay extends Pick<Spec, "title" | "description" | "original" | "controls"> {
  job: Omit<Job, "files">;
}

export let BACKENDS: readonly Backend[] = [dcpu16, mips, spectrum];
export let MACHINE_IDS: readonly string[] = BACKENDS.map(({ id }) => id);

export let loadSpec: typeof Readers.loadSpec = loadSpecToPlay;
export let jobOf: typeof Readers.jobOf;
export let readKept: typeof Readers.readKept;
export let writeKept: typeof Readers.writeKept;
export let readKeptFiles: typeof Readers.readKeptFiles;
export let writeKeptFiles: typeof Readers.writeKeptFiles;

/** They get their scenarios and rules with the later code. */
const unfinished = new Map<Spec, SpecHost>();

function loadSpecToPlay(path: string, host: SpecHost): Spec {
  const { job, ...about }: SpecToPlay = JSON.parse(host.read(path) as string);
  const whole = loadJob(job, readProgram(job.path, host), host);
  const spec = { ...about, path, job: whole, provided: new Map(), legend: {}, scenarios: [] };
  unfinished.set(spec, host);
  return spec;
}

/** Takes the later code into use, once the later files are at hand too. */
export async function loadLaterCode(files: Promise<void>): Promise<void> {
  const [registry, readers] = await Promise.all([import("../../cores/registry.ts"), import("./readers.ts"), files]);
  ({ BACKENDS, MACHINE_IDS } = registry);
  ({ loadSpec, jobOf, readKept, writeKept, readKeptFiles, writeKeptFiles } = readers);
  // Each keeps its job, which may be running.
  for (const [spec, host] of unfinished) Object.assign(spec, loadSpec(spec.path, host), { job: spec.job });
  unfinished.clear();
}
