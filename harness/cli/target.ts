import { resolve } from "node:path";
import { normalisePath } from "../../cores/support/files.ts";
import { didYouMean } from "../../cores/support/suggest.ts";
import { UsageError } from "../errors.ts";
import type { Overrides } from "../program/job.ts";
import { mapOptionPaths } from "../program/job.ts";
import { isSpecPath, openProgram, withOverrides } from "../program/target.ts";
import type { Spec } from "../spec/spec.ts";
import { type DiskHost, isFolder, readFile } from "./io/disk.ts";

/** The flags that every command takes. */
export interface CommonFlags {
  machine?: string;
  set?: Record<string, string>;
  seed?: number;
  program?: string;
}

/** A file, or else a shipped spec of that name. */
export function locate(name: string, host: DiskHost): string {
  const path = normalisePath(name);
  if (host.read(path)) return path;
  const shipped = host.shipped.get(name.replace(/\.yaml$/, ""));
  if (shipped) return shipped;
  if (isFolder(name)) throw new UsageError(`${name} is a folder, not a file`);
  const hint = didYouMean(name, host.shipped.keys());
  throw new UsageError(`cannot find ${name}${hint ? `; ${hint}` : ""}`);
}

export function overridesOf({ machine, set, seed, program }: CommonFlags): Overrides {
  return { machine, options: set, seed, program: program === undefined ? undefined : normalisePath(program) };
}

export async function openTarget(name: string, flags: CommonFlags, host: DiskHost): Promise<Spec> {
  const path = locate(name, host);
  const overrides = overridesOf(flags);
  // YAML and its checker take longer to load than a small program takes to run.
  const target = isSpecPath(path)
    ? (await import("../spec/spec.ts")).loadSpec(path, host, overrides)
    : openProgram(path, host, overrides);
  // A path on the command line is relative to the working folder, not to the program.
  const options = mapOptionPaths(target.job.machine, overrides.options ?? {}, (given) =>
    readFile(given) ? normalisePath(resolve(given)) : given,
  );
  return withOverrides(target, host, { ...overrides, options });
}
