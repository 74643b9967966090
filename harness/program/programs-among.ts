// Sorts out files that were handed over together: which are programs, and which only belong to one.
import { nameInSdcc, SYMBOL_EXTENSIONS } from "../../cores/debug-info.ts";
import { LIMITS } from "../../cores/limits.ts";
import {
  baseName,
  bytesOf,
  type Content,
  extensionOf,
  pathBeside,
  withoutExtension,
} from "../../cores/support/files.ts";
import { textIn } from "../edits/draft.ts";
import { ifPossible } from "../if-possible.ts";
import { isSpecPath } from "./file-set.ts";
import { type FileSet, foldName } from "./folder.ts";
import { build, type Job, mainContent, mainName } from "./job.ts";
import { backendOf, guessMachine, isC, MACHINE_IDS, mayBeC } from "./machines.ts";
import { includesOf, mainFiles } from "./main-files.ts";

/** A file whose extension is the name of an option, such as `.rom`, is that option's value. */
export function isOptionFile(path: string): boolean {
  return MACHINE_IDS.some((machine) => backendOf(machine).options[extensionOf(path).slice(1)]?.type === "file");
}

/** Undefined when unsure, and for a file that is no program. */
export function machineOfFile(path: string, content: Content): string | undefined {
  // A damaged archive is reported when it is opened.
  return isOptionFile(path) ? undefined : ifPossible(() => guessMachine(path, content));
}

/**
 * A set of files for each spec among them, or else for each program. Each set has its own spec or program first, and
 * then all the files that are neither. The likeliest to be meant by `like`, a program's path, comes first.
 */
export function programsAmong(given: FileSet, like = ""): FileSet[] {
  const specs = [...given.keys()].filter(isSpecPath);
  const mains = specs.length > 0 ? specs.filter((path) => !isExtended(path, given)) : mainPaths(given, like);
  if (mains.length === 0) return [given];
  const shared = [...given].filter(([path]) => !mains.includes(path));
  return mains.map((path) => new Map([[path, given.get(path) as Content], ...shared]));
}

function isExtended(spec: string, given: FileSet): boolean {
  return [...given].some(([path, content]) => {
    const base = isSpecPath(path) && /\bextends: *["']?([^"',}#\n]+)/.exec(textIn(content) ?? "")?.[1];
    return base && path !== spec && pathBeside(path, base.trim()) === spec;
  });
}

function mainPaths(given: FileSet, like: string): string[] {
  // Beside C, a header is C, even if it has some assembly in it.
  const hasC = [...given.keys()].some(isC);
  const candidates = [...given].filter(([path]) => !(hasC && mayBeC(path)));
  const guesses = new Map(candidates.map(([path, content]) => [path, machineOfFile(path, content)]));
  // A file that is only data or macros does not tell two lookalikes apart. The file that includes it does.
  for (const [path, machine] of guesses) {
    if (!machine || !backendOf(machine).looksLike) continue;
    const included = includesOf(machine, path, given.get(path) as Content);
    for (const other of given.keys()) if (included.includes(foldName(other))) guesses.set(other, machine);
  }
  const machines = [...new Set(guesses.values())].filter((machine) => machine !== undefined);
  const byMachine = machines.map((machine) => {
    const files = candidates.filter(([path]) => !isOptionFile(path) && (guesses.get(path) ?? machine) === machine);
    return mainFiles(new Map(files), { machine, path: like });
  });
  // A file that could be for any machine is a program only if none of them includes it.
  const isMain = (path: string): boolean => !!guesses.get(path) || byMachine.every((mains) => mains.includes(path));
  return [...new Set(byMachine.flat())].filter(
    (path) => isMain(path) && !SYMBOL_EXTENSIONS.includes(extensionOf(path)),
  );
}

/**
 * The given files by the names under which the job includes or opens them. Undefined unless the job names them all:
 * they are then another program, or a new version of this one.
 */
export function partsOf(job: Job, given: FileSet): FileSet | undefined {
  const { language, recogniseImage } = backendOf(job.machine);
  if (completesBuild(job, [...given.keys()]) && recogniseImage?.(bytesOf(mainContent(job))))
    return new Map(Array.from(given, ([path, content]) => [baseName(path), content]));
  const sources = [...job.files].map(([name, content]) => ({
    name,
    text: content.length > LIMITS.sourceBytes ? "" : (textIn(content) ?? ""),
  }));
  const included = sources.flatMap(({ name, text }) =>
    language.includes(baseName(name), text).map((each) => pathBeside(name, each)),
  );
  const nameFor = (path: string, content: Content): string | undefined => {
    const name = baseName(path);
    const isSame = (other: string): boolean => baseName(other).toLowerCase() === name.toLowerCase();
    if (isSame(mainName(job))) return undefined;
    const isData = !machineOfFile(path, content) && sources.some(({ text }) => text.includes(`"${name}"`));
    return included.find(isSame) ?? (isData ? name : undefined);
  };
  const parts = new Map<string, Content>();
  for (const [path, content] of given) {
    const name = nameFor(path, content);
    if (name === undefined) return undefined;
    parts.set(name, content);
  }
  return parts;
}

/** Whether the files are C or symbols, and one of them is a file that the compiled program lacks. */
function completesBuild(job: Job, paths: readonly string[]): boolean {
  const isSymbols = (path: string): boolean => SYMBOL_EXTENSIONS.includes(extensionOf(path));
  if (!paths.every((path) => mayBeC(path) || isSymbols(path))) return false;
  const stem = withoutExtension(mainName(job));
  const present = [...job.files.keys()].map(baseName);
  const isNamed = (name: string): boolean =>
    Object.keys(build(job).sources).some((path) => baseName(path) === name) ||
    [...job.files].some(([path, content]) => isSymbols(path) && textIn(content)?.includes(`$${nameInSdcc(name)}$`));
  return paths
    .map(baseName)
    .some((name) => !present.includes(name) && (isSymbols(name) ? withoutExtension(name) === stem : isNamed(name)));
}
