import { failedAssembly } from "../../cores/asm/assemble.ts";
import { startOf } from "../../cores/asm/diagnostics.ts";
import type { Program } from "../../cores/backend.ts";
import { OptionError, type Options, resolveOptions } from "../../cores/options.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import { baseName, type Content, type Files } from "../../cores/support/files.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { isZip } from "../../cores/support/zip.ts";
import { SourceErrors, UsageError } from "../errors.ts";
import { type FileSet, folderOf } from "./folder.ts";
import { foreignFormat } from "./foreign-formats.ts";
import { backendOf, guessMachine, isC, likelierMachine, MACHINE_IDS } from "./machines.ts";

/** Everything that decides a run, apart from the input that arrives during it. It is plain data, and never changes. */
export interface Job {
  machine: string;
  /** Of the main file, as messages name it. */
  path: string;
  /** All that the program can include and open, by path from the main file's folder. The main file is among them. */
  files: FileSet;
  options: Readonly<Record<string, unknown>>;
  seed: number;
  /** All console input. Without it the console stays open. */
  stdin?: string;
}

/** What the user changes in a spec, or says about a bare program. */
export interface Overrides {
  machine?: string;
  options?: Job["options"];
  seed?: number;
  /** The path of a program to take the place of the spec's. */
  program?: string;
}

export const DEFAULT_SEED = 1;

export function readProgram(path: string, folder: Files): Content {
  const content = folder.read(path);
  if (content === undefined) throw new UsageError(`cannot find ${path}`);
  return content;
}

/** A program that is one file. */
export function singleFileJob(machine: string, path: string, content: Content, options: Job["options"] = {}): Job {
  return { machine, path, files: new Map([[baseName(path), content]]), options, seed: DEFAULT_SEED };
}

/** The main file's name in `files`, and in diagnostics and the source map. */
export function mainName({ path }: Pick<Job, "path">): string {
  return baseName(path);
}

export function mainContent(job: Job): Content {
  return job.files.get(mainName(job)) ?? "";
}

/** Adds the file if it is new. A job that has this content already keeps its builds. */
export function withFile(job: Job, name: string, content: Content): Job {
  return job.files.get(name) === content ? job : { ...job, files: new Map(job.files).set(name, content) };
}

export function checkedOptions(machine: string, options: Job["options"]): Options {
  try {
    return resolveOptions(backendOf(machine).options, options);
  } catch (error) {
    throw error instanceof OptionError ? new UsageError(error.message, { cause: error }) : error;
  }
}

/** How `assemble` and `buildAsync` do their work. */
export interface Builder {
  assemble(job: Job, files: Files): unknown;
  build(job: Job, signal?: AbortSignal): Promise<Program>;
}

const ON_THIS_THREAD: Builder = { assemble: assembleOnThisThread, build: async (job) => build(job) };

let builder = ON_THIS_THREAD;

/** For a host that assembles on another thread, as the viewer does. */
export function setBuilder(own = ON_THIS_THREAD): void {
  builder = own;
}

const builds = new WeakMap<FileSet, Map<string, Program>>();

const buildKey = (job: Job): string => JSON.stringify([job.machine, mainName(job), job.options]);

/**
 * The result may have errors; see `ok`. The same files are built only once for each set of options.
 * `assembled` is for a caller that has its own way to the slow half.
 */
export function build(job: Job, assembled = (): unknown => assemble(job)): Program {
  const programs = getOrAdd(builds, job.files, () => new Map());
  return getOrAdd(programs, buildKey(job), () => programFrom(job, assembled()));
}

/** `build` for callers that can wait. Every machine starts through it. */
export function buildAsync(job: Job, signal?: AbortSignal): Promise<Program> {
  return builder.build(job, signal);
}

export function isBuilt(job: Job): boolean {
  return builds.get(job.files)?.has(buildKey(job)) ?? false;
}

/** The slow half of a build, as plain data. Includes come from `files`. */
export function assemble(job: Job, files: Files = folderOf(job.files)): unknown {
  return builder.assemble(job, files);
}

export function assembleOnThisThread(job: Job, files: Files): unknown {
  const input = { name: mainName(job), content: mainContent(job), files };
  return backendOf(job.machine).assemble(input, checkedOptions(job.machine, job.options));
}

function programFrom(job: Job, assembled: unknown): Program {
  const { machine, options } = job;
  const [name, content] = [mainName(job), mainContent(job)];
  const program = backendOf(machine).toProgram(assembled, checkedOptions(machine, options));
  if (program.ok) return program;
  const format = foreignFormat(content);
  if (format) return { ...program, ...failedAssembly(startOf(name), `this is ${format}`) };
  // Other CPUs' source is called .s too.
  const likelier = likelierMachine(content, machine);
  if (!likelier) return program;
  const [first, ...rest] = program.diagnostics;
  const hint = `this looks like source for the machine \`${likelier}\`, but it was read as source for \`${machine}\``;
  return { ...program, diagnostics: [{ ...first, hint }, ...rest] };
}

export function buildOrThrow(job: Job): Program {
  const program = build(job);
  if (!program.ok) throw new SourceErrors(program.diagnostics, program.sources, job.path);
  return program;
}

export function machineFor(path: string, content: Content, advice: string): string {
  const format = foreignFormat(content);
  if (format) throw new UsageError(`${path}: this is ${format}`);
  const machine = guessMachine(path, content);
  if (machine) return machine;
  if (isC(path))
    throw new UsageError(
      `${path}: this is C source; compile it first, as docs/c.md shows, and use the compiled program`,
    );
  if (content.length === 0) throw new UsageError(`${path}: the file is empty`);
  if (typeof content !== "string" && isZip(content)) {
    throw new UsageError(`${path}: this zip holds no tape or snapshot; unpack it, and name the program in it`);
  }
  throw new UsageError(`${path}: cannot tell which machine this is for; ${advice} ${listOf(MACHINE_IDS, "or")}`);
}

/** The paths that options of the file types hold. */
export function optionPaths(machine: string, options: Job["options"]): string[] {
  const paths: string[] = [];
  mapOptionPaths(machine, options, (path) => {
    paths.push(path);
    return path;
  });
  return paths;
}

export function mapOptionPaths(
  machine: string,
  options: Job["options"],
  map: (path: string) => string,
): Job["options"] {
  const table = backendOf(machine).options;
  const checked = checkedOptions(machine, options);
  const entries = Object.entries(options).map(([name, given]): [string, unknown] => {
    const value = checked[name];
    if (given === undefined || !table[name].type.startsWith("file")) return [name, given];
    return [name, Array.isArray(value) ? value.map(map) : map(String(value))];
  });
  return Object.fromEntries(entries);
}
