import { resolve } from "node:path";
import { BACKENDS } from "../../cores/registry.ts";
import { normalisePath } from "../../cores/support/files.ts";
import { didYouMean } from "../../cores/support/suggest.ts";
import { UsageError, withHint } from "../errors.ts";
import { isSpecPath } from "../program/file-set.ts";
import { type Job, mapOptionPaths, type Overrides } from "../program/job.ts";
import { openProgram } from "../program/target.ts";
import type { Spec } from "../spec/spec.ts";
import { isFolder, readFile } from "./io/disk.ts";
import { DiskHost } from "./io/disk-host.ts";

/** The flags that every command takes. */
export interface CommonFlags {
  machine?: string;
  set?: Record<string, string>;
  seed?: number;
  program?: string;
  original?: boolean;
}

/** A file, or else one of the `shipped` ones by its name. `advice` is for a name that is like none of those. */
export function locate(name: string, host: DiskHost, shipped = host.shipped, advice?: string): string {
  const path = host.read(normalisePath(name)) ? normalisePath(name) : shipped.get(name.replace(/\.yaml$/, ""));
  if (path !== undefined) return path;
  if (isFolder(name)) throw new UsageError(`${name} is a folder, not a file`);
  throw new UsageError(withHint(`cannot find ${name}`, didYouMean(name, shipped.keys()) ?? advice));
}

export function overridesOf({ machine, set, seed, program }: CommonFlags): Overrides {
  const options = set && Object.assign({}, ...Object.entries(set).map(fromWorkingFolder));
  return { machine, options, seed, program: program === undefined ? undefined : normalisePath(program) };
}

/** A path on the command line is relative to the working folder, not to the program. */
function fromWorkingFolder([name, value]: [string, string]): Job["options"] {
  const backend = BACKENDS.find(({ options }) => Object.hasOwn(options, name) && options[name].type.startsWith("file"));
  const absolute = (path: string): string => (readFile(path) ? normalisePath(resolve(path)) : path);
  return backend ? mapOptionPaths(backend.id, { [name]: value }, absolute) : { [name]: value };
}

/** Turns `--original` into the `--program` that it stands for. */
export async function withOriginal<Flags extends CommonFlags>(name: string, flags: Flags): Promise<Flags> {
  if (!flags.original) return flags;
  const { keptOriginal } = await import("./original.ts");
  return { ...flags, original: false, program: await keptOriginal(await openTarget(name, {})) };
}

export async function openTarget(name: string, flags: CommonFlags, host = new DiskHost()): Promise<Spec> {
  const path = locate(name, host);
  // YAML and its checker take longer to load than a small program takes to run.
  const open = isSpecPath(path) ? (await import("../spec/spec.ts")).loadSpec : openProgram;
  return open(path, host, overridesOf(await withOriginal(name, flags)));
}
