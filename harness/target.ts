import { baseName, extensionOf, type Files } from "../cores/files.ts";
import { UsageError } from "./errors.ts";
import { DEFAULT_SEED, filesAround, type Job, machineFor, optionPaths } from "./job.ts";
import type { Spec } from "./spec/spec.ts";

/** What the user changes in a spec, or says about a bare program. */
export interface Overrides {
  machine?: string;
  options?: Job["options"];
  seed?: number;
  /** The path of a program to take the place of the spec's. */
  program?: string;
}

export function isSpecPath(path: string): boolean {
  return [".yaml", ".yml"].includes(extensionOf(path));
}

export function readProgram(path: string, host: Files): Pick<Job, "path" | "content"> {
  const content = host.read(path);
  if (content === undefined) throw new UsageError(`cannot find ${path}`);
  return { path, content };
}

/** A bare program is a spec with no controls and no scenarios. */
export function openProgram(path: string, host: Files, overrides: Overrides = {}): Spec {
  const main = readProgram(overrides.program ?? path, host);
  const machine = overrides.machine ?? machineFor(main.path, main.content, "give --machine");
  const job = { ...main, machine, files: filesAround(host, main.path), options: {}, seed: DEFAULT_SEED };
  return { path, title: baseName(main.path), job, controls: {}, legend: {}, scenarios: [] };
}

export function withOverrides(spec: Spec, host: Files, { options = {}, seed = spec.job.seed }: Overrides): Spec {
  const { job } = spec;
  const named = filesAround(host, job.path, optionPaths(job.machine, options));
  const files = { read: (path: string) => job.files.read(path) ?? named.read(path) };
  return { ...spec, job: { ...job, files, seed, options: { ...job.options, ...options } } };
}
