import { baseName, extensionOf, type Files } from "../../cores/support/files.ts";
import type { Spec } from "../spec/spec.ts";
import { DEFAULT_SEED, filesAround, machineFor, type Overrides, optionPaths, readProgram } from "./job.ts";

export function isSpecPath(path: string): boolean {
  return [".yaml", ".yml"].includes(extensionOf(path));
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
