/** The one rule for which files a program can include and open. docs/command-line.md states it for users. */
import type { Program } from "../../cores/backend.ts";
import { LIMITS } from "../../cores/limits.ts";
import { BACKENDS } from "../../cores/registry.ts";
import {
  baseName,
  bytesOf,
  type Content,
  extensionOf,
  isNetworkPath,
  normalisePath,
  pathBeside,
  relativePath,
} from "../../cores/support/files.ts";
import { looksBinary } from "../../cores/support/text.ts";
import { type FileSet, type Folder, folderOf, foldName } from "./folder.ts";
import { assemble, build, checkedOptions, type Job, mainContent, mainName, optionPaths } from "./job.ts";
import { canLink, filesToLink, isLinkable } from "./linking.ts";
import { backendOf } from "./machines.ts";
import { includesOf } from "./main-files.ts";

/** What a spec or a command adds to the program that it loads. */
export interface Extras {
  /** By path from the main file's folder. They take the place of the program's own files of the same names. */
  provided?: FileSet;
  /** Other options that the program will be built with, which may make it include other files. */
  variants?: readonly Job["options"][];
  /** The path of the model answer. A program that is tested in its place cannot fetch it from another folder. */
  withheld?: string;
  /** Only for a program that takes the place of a spec's own. */
  standIn?: StandIn;
}

export interface StandIn {
  /** The spec's own program, if it is at hand. What that includes, this program may include too. */
  model(): Job | undefined;
  /** Words among which are the labels that the spec uses. A file of the program's that has one is linked. */
  called(): readonly string[];
}

const INCLUDED_EXTENSIONS = [".asm", ".inc", ".i", ".h", ".mac", ".a80", ".bin", ".rom", ".fnt", ".ch8"];
/** Beside a compiled program these are other builds, and not its data. */
const BUILD_EXTENSIONS = [".elf", ".o", ".ihx", ".cdb", ".map"];
/** For the files beside a program that its source does not name. The folder may be somebody's whole Downloads. */
const MOST_UNNAMED_FILES = 500;
const MOST_UNNAMED_BYTES = 8 * 1024 * 1024;

/** Sources beside a program that are searched for the labels that it lacks. */
const MOST_LINKED_FILES = 64;

export function isSpecPath(path: string): boolean {
  return [".yaml", ".yml"].includes(extensionOf(path));
}

/** Reads, once, all that the program `content` at `settings.path` can ever get from `folder`. */
export function loadJob(settings: Omit<Job, "files">, content: Content, folder: Folder, extras: Extras = {}): Job {
  const { machine, path, options } = settings;
  const { provided = [], variants = [], withheld, standIn } = extras;
  const main = baseName(path);
  const home = path.slice(0, path.length - main.length);
  const files = new Map([[main, content], ...provided]).set(main, content);
  const known = folderOf(files);
  const realPath = (name: string): string | undefined => folder.realPath(pathBeside(path, name));
  const take = (name: string): Content | undefined => {
    const earlier = known.realPath(name);
    // One file may be asked for in two spellings, and an edit must reach both.
    if (earlier === name || (earlier !== undefined && realPath(earlier) === realPath(name))) return known.read(name);
    if (withheld !== undefined && name.includes("/") && realPath(name) === folder.realPath(withheld)) return undefined;
    const found = folder.read(pathBeside(path, name));
    if (found !== undefined) files.set(name, found);
    return known.read(name);
  };
  const included = new Map([[main, content]]);
  const include = (given: string): Content | undefined => {
    const name = normalisePath(given);
    const own = isInside(name) || isPartOfAProgram(name) ? take(name) : known.read(name);
    const found = own ?? courseFile(standIn?.model(), name);
    if (found === undefined) return undefined;
    if (own === undefined) files.set(name, found);
    included.set(name, found);
    return found;
  };

  const jobs = [options, ...variants].map((each) => ({ ...settings, options: each, files }));
  for (const job of jobs) for (const name of optionPaths(machine, job.options)) take(normalisePath(name));
  for (const each of folder.chosen ?? []) {
    const name = each.slice(home.length);
    if (each.startsWith(home) && isInside(name) && !isSpecPath(name) && extensionOf(name) !== ".png") take(name);
  }
  // Only a build shows which other files a program wants. Where there are none, it can be left to another thread.
  if (!standIn && isAllAtHand(jobs[0], folder)) return jobs[0];
  const buildJob = (job: Job): Program => build(job, () => assemble(job, { read: include }));
  if (standIn && canLink(machine)) {
    // The build shows which files are part of the program already.
    buildJob(jobs[0]);
    const used = new Set([...included.keys()].map(foldName));
    const isModel = (name: string): boolean => withheld !== undefined && realPath(name) === folder.realPath(withheld);
    const names = sourcesIn(folder.list(home), machine).filter((name) => !used.has(foldName(name)) && !isModel(name));
    const others = new Map(names.map((name) => [name, known.read(name) ?? folder.read(home + name) ?? ""]));
    const link = filesToLink(machine, [...included.values()], others, standIn.called);
    if (link.length > 0)
      for (const job of jobs) job.options = { ...job.options, link: [...new Set([...linkedBy(job), ...link])] };
  }
  const programs = jobs.map(buildJob);
  // A compiler's output earns no marks in an exercise whose model answer is written in assembly.
  const { withoutCompiler } = programs[0];
  const model = withoutCompiler && standIn?.model();
  if (model && !build(model).withoutCompiler && !build(model).debugInfo)
    jobs[0].options = { ...jobs[0].options, ...withoutCompiler };
  if (programs.some(({ opensFiles }) => opensFiles)) {
    for (const name of dataFiles(folder.list(home), machine, programs[0])) take(name);
  }
  return jobs[0];
}

/** The program is source that the user chose. It has every file that came with it, and includes no other. */
function isAllAtHand({ machine, path, files }: Job, { chosen = [] }: Folder): boolean {
  const hasAll = chosen.includes(path) && chosen.every((each) => files.has(relativePath(path, each)));
  const isWhole = ([name, content]: [string, Content]): boolean =>
    !looksBinary(content) && includesOf(machine, name, content).every((each) => folderOf(files).realPath(each));
  return hasAll && [...files].every(isWhole);
}

export function linkedBy({ machine, options }: Pick<Job, "machine" | "options">): readonly string[] {
  return canLink(machine) ? ((checkedOptions(machine, options).link as string[] | undefined) ?? []) : [];
}

function sourcesIn(sizes: ReadonlyMap<string, number>, machine: string): string[] {
  const sources = [...sizes].filter(
    ([name, size]) => isInside(name) && isLinkable(machine, name) && size <= LIMITS.sourceBytes,
  );
  const depth = (name: string): number => name.split("/").length;
  const nearestFirst = sources.map(([name]) => name).sort((a, b) => depth(a) - depth(b) || (a < b ? -1 : 1));
  return nearestFirst.slice(0, MOST_LINKED_FILES);
}

const courses = new WeakMap<FileSet, FileSet>();

/** What a spec's own program includes, which is never the program itself. */
export function courseFiles(model: Job): FileSet {
  const known = courses.get(model.files);
  if (known) return known;
  const folder = folderOf(model.files);
  const files = new Map<string, Content>();
  const read = (path: string): Content | undefined => {
    const [name, content] = [folder.realPath(path), folder.read(path)];
    if (name !== undefined && content !== undefined && baseName(name) !== mainName(model)) files.set(name, content);
    return content;
  };
  // A compiled program includes nothing. What it reads is the model's own source, which no student may be shown.
  const main = bytesOf(mainContent(model));
  const isCompiled = looksBinary(main) || backendOf(model.machine).recogniseImage?.(main);
  if (model.files.size > 1 && !isCompiled) assemble(model, { read });
  courses.set(model.files, files);
  return files;
}

/** Each student keeps the course's files in some folder of their own, so the name alone is enough. */
function courseFile(model: Job | undefined, name: string): Content | undefined {
  if (!model) return undefined;
  const files = courseFiles(model);
  const namesake = [...files].find(([path]) => foldName(baseName(path)) === foldName(baseName(name)));
  return folderOf(files).read(name) ?? namesake?.[1];
}

/** Under the main file's folder, and not hidden. */
function isInside(name: string): boolean {
  return !/^(\/|[a-z]:)/i.test(name) && !/(^|\/)\./.test(name);
}

/** Only these may come from elsewhere, so that somebody else's source cannot pull in private files. */
function isPartOfAProgram(name: string): boolean {
  if (isNetworkPath(name)) return false;
  const extension = extensionOf(name);
  return INCLUDED_EXTENSIONS.includes(extension) || BACKENDS.some(({ extensions }) => extensions.includes(extension));
}

/** The files that the source names, and then, as far as there is room, those that it may be told of as it runs. */
function dataFiles(sizes: ReadonlyMap<string, number>, machine: string, program: Program): string[] {
  const { sources, opensSources, debugInfo } = program;
  const source = Object.values(sources).join("\n").toLowerCase();
  const isNamed = (name: string): boolean =>
    ['"', "'"].some((quote) => source.includes(baseName(name).toLowerCase() + quote));
  const isOtherWork = (name: string): boolean =>
    isSpecPath(name) ||
    (!!debugInfo && BUILD_EXTENSIONS.includes(extensionOf(name))) ||
    (!opensSources && [".asm", backendOf(machine).extensions[0]].includes(extensionOf(name)));
  const names: string[] = [];
  let [unnamedFiles, unnamedBytes] = [0, 0];
  for (const [name, size] of [...sizes].sort(([a, aSize], [b, bSize]) => aSize - bSize || (a < b ? -1 : 1))) {
    if (!isInside(name) || size > LIMITS.fileBytes) continue;
    if (!isNamed(name)) {
      if (isOtherWork(name) || unnamedFiles === MOST_UNNAMED_FILES || unnamedBytes + size > MOST_UNNAMED_BYTES)
        continue;
      unnamedFiles++;
      unnamedBytes += size;
    }
    names.push(name);
  }
  return names;
}
