import { failedAssembly } from "../../cores/asm/assemble.ts";
import { startOf } from "../../cores/asm/diagnostics.ts";
import type { Program } from "../../cores/backend.ts";
import { OptionError, type Options, resolveOptions } from "../../cores/options.ts";
import { BACKENDS } from "../../cores/registry.ts";
import {
  baseName,
  type Content,
  extensionOf,
  type Files,
  filesFrom,
  normalisePath,
  pathBeside,
} from "../../cores/support/files.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { foreignFormat } from "../../cores/support/text.ts";
import { isZip } from "../../cores/support/zip.ts";
import { SourceErrors, UsageError } from "../errors.ts";
import { backendOf, guessMachine, MACHINE_IDS, recogniseMachine } from "./machines.ts";

/** Everything that decides a run, apart from the input that arrives during it. */
export interface Job {
  machine: string;
  /** Of the main file, as messages name it. */
  path: string;
  content: Content;
  /** For includes, relative to the main file. */
  files: Files;
  options: Readonly<Record<string, unknown>>;
  seed: number;
  /** All console input. Without it the console stays open. */
  stdin?: string;
  /** What the guest may open while it runs. */
  disk?: Files;
  /** Text by name, from a spec. The guest finds these before those on its disk. */
  specFiles?: Readonly<Record<string, string>>;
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

export function readProgram(path: string, host: Files): Pick<Job, "path" | "content"> {
  const content = host.read(path);
  if (content === undefined) throw new UsageError(`cannot find ${path}`);
  return { path, content };
}

export function guestFiles({ disk, specFiles = {} }: Job): Files {
  const first = filesFrom(specFiles);
  return { read: (name) => first.read(name) ?? disk?.read(name) };
}

export function checkedOptions(machine: string, options: Job["options"]): Options {
  try {
    return resolveOptions(backendOf(machine).options, options);
  } catch (error) {
    throw error instanceof OptionError ? new UsageError(error.message) : error;
  }
}

/** The result may have errors; see `ok`. */
export function build({ machine, path, content, files, options }: Job): Program {
  const name = baseName(path);
  const program = backendOf(machine).build({ name, content, files }, checkedOptions(machine, options));
  if (program.ok) return program;
  const format = foreignFormat(content);
  if (format) return { ...program, ...failedAssembly(startOf(name), `this is ${format}`) };
  // Other CPUs' source is called .s too.
  const likelier = recogniseMachine(content) ?? machine;
  if (likelier === machine) return program;
  const [first, ...rest] = program.diagnostics;
  const hint = `this reads like source for the machine \`${likelier}\`, and was taken for \`${machine}\``;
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

const INCLUDED_EXTENSIONS = [".asm", ".inc", ".i", ".h", ".mac", ".a80", ".bin", ".rom", ".fnt", ".ch8"];

/**
 * What the program at `mainPath` may include: anything in its own folder, what the user has `named`, and elsewhere only
 * what is plainly part of a program, so that somebody else's source cannot pull in private files.
 */
export function filesAround(host: Files, mainPath: string, named: readonly string[] = []): Files {
  return {
    read(given) {
      const path = normalisePath(given);
      const inside = !/^(\/|\.\.\/|[a-z]:)/i.test(path) && !/(^|\/)\./.test(path);
      const extension = extensionOf(path);
      const programLike =
        INCLUDED_EXTENSIONS.includes(extension) || BACKENDS.some(({ extensions }) => extensions.includes(extension));
      const allowed = inside || programLike || named.some((each) => normalisePath(each) === path);
      return allowed ? host.read(pathBeside(mainPath, path)) : undefined;
    },
  };
}
