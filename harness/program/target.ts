import { baseName, type Content } from "../../cores/support/files.ts";
import type { Spec } from "../spec/spec.ts";
import { loadJob } from "./file-set.ts";
import type { Folder } from "./folder.ts";
import { DEFAULT_SEED, machineFor, type Overrides, readProgram } from "./job.ts";

/** A bare program is a spec with no controls and no scenarios. `source` stands in for the file at `path`. */
export function openProgram(path: string, folder: Folder, overrides: Overrides = {}, source?: Content): Spec {
  const { program = path, options = {}, seed = DEFAULT_SEED } = overrides;
  const content = source ?? readProgram(program, folder);
  const machine = overrides.machine ?? machineFor(program, content, "give --machine");
  const job = loadJob({ machine, path: program, options, seed }, content, folder);
  return { path, title: baseName(program), job, provided: new Map(), controls: {}, legend: {}, scenarios: [] };
}
