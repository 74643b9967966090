import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { LIMITS } from "../../../cores/limits.ts";
import { baseName, type Content } from "../../../cores/support/files.ts";
import { UsageError } from "../../errors.ts";
import { ifPossible } from "../../if-possible.ts";
import { foldName } from "../../program/folder.ts";
import type { SpecHost } from "../../spec/spec.ts";
import { shippedSpecs } from "./package.ts";
import { asListed, nearestExisting } from "./paths.ts";
import { type Stamp, stampOf } from "./watch.ts";

/** Files that other packages install, by the name that options may give them. */
const INSTALLED: ReadonlyMap<string, string> = new Map([["opense", "/usr/share/spectrum-roms/opense.rom"]]);

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  // Windows says these of a file that another program has open.
  EBUSY: "another program has it open; close it there and try again",
  EPERM: "that is not permitted; if another program, such as Excel, has it open, close it there and try again",
  EISDIR: "it is a folder",
  ENOENT: "there is no such folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  EEXIST: "a part of the path is not a folder",
  EROFS: "the disk is read-only",
};

export function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

function statOf(path: string): ReturnType<typeof statSync> {
  return ifPossible(() => statSync(path));
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** Undefined unless it is a plain file: reading a device or a pipe might never end. */
export function readFile(path: string): Uint8Array | undefined {
  const stat = statOf(path);
  if (!stat?.isFile()) return undefined;
  if (stat.size > LIMITS.fileBytes) throw new UsageError(`${path} is over the limit of ${LIMITS.fileBytes >> 20} MB`);
  try {
    // A plain array, because a Buffer's `slice` does not copy.
    return new Uint8Array(readFileSync(path));
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/** A search of a folder for a program's data stops after this many names. */
const MOST_LISTED = 5000;

/** Empty if the folder cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  return ifPossible(() => readdirSync(folder || ".", { withFileTypes: true })) ?? [];
}

/** The path as the disk spells it. Programs written on Windows or macOS name their files in any letter case. */
function inAnyCase(path: string): string | undefined {
  if (statOf(path)) return path;
  const folder = dirname(path) === path ? undefined : inAnyCase(dirname(path));
  if (folder === undefined) return undefined;
  const same = entriesOf(folder).filter(({ name }) => foldName(name) === foldName(basename(path)));
  return same.length === 1 ? join(folder, same[0].name) : undefined;
}

function findFile(path: string): string | undefined {
  const found = statOf(path)?.isFile() ? path : (INSTALLED.get(baseName(path)) ?? inAnyCase(path));
  return found !== undefined && statOf(found)?.isFile() ? found : undefined;
}

/** The user's disk. It remembers what was asked for, which is what has to be watched, or sent to the viewer. */
export class DiskHost implements SpecHost {
  readonly shipped = shippedSpecs();
  readonly asked = new Map<string, Uint8Array | undefined>();
  /** Of each file, from just before it was read. */
  readonly stamps = new Map<string, Stamp>();
  private readonly outputs: readonly string[];

  /** `outputs` are the paths that the command writes to, where it was given them. They are not listed as a program's data. */
  constructor(outputs: readonly (string | undefined)[] = []) {
    this.outputs = outputs.flatMap((path) => path || []);
  }

  /** The files that have been read so far. */
  get inputs(): string[] {
    return [...this.asked].flatMap(([path, content]) => (content && findFile(path)) || []);
  }

  /** Call it when all has been read, and before anything is written. */
  protectInputs(): void {
    for (const output of this.outputs) refuseToReplace(output, this.inputs);
  }

  read(path: string): Uint8Array | undefined {
    if (!this.asked.has(path)) {
      this.stamps.set(path, stampOf(path));
      const found = findFile(path);
      if (found !== undefined && found !== path) this.stamps.set(found, stampOf(found));
      this.asked.set(path, found === undefined ? undefined : readFile(found));
    }
    return this.asked.get(path);
  }

  realPath(path: string): string | undefined {
    const found = findFile(path);
    return found && realPathOf(found);
  }

  /** The nearest files come first. Links and hidden folders are not followed. */
  list(folder: string): Map<string, number> {
    const sizes = new Map<string, number>();
    const folders = [""];
    const outputs = this.outputs.map(destinationOf);
    const isOutput = (path: string): boolean =>
      outputs.some((each) => basename(each) === basename(path) && each === realPathOf(path));
    let listed = 0;
    for (const inner of folders) {
      for (const entry of entriesOf(folder + inner)) {
        if (++listed > MOST_LISTED) return sizes;
        const name = inner + entry.name;
        if (isOutput(folder + name)) continue;
        if (entry.isDirectory() && !entry.name.startsWith(".")) folders.push(`${name}/`);
        else if (entry.isFile() && isInput(folder + name)) sizes.set(name, Number(statOf(folder + name)?.size));
      }
    }
    return sizes;
  }
}

/** A file that an editor is saving may be gone for a moment. */
function realPathOf(path: string): string {
  return ifPossible(() => asListed(realpathSync.native(path))) ?? path;
}

/** It can be read, and is not this command's own log, which would start a round of `--watch` with each line. */
function isInput(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    const { dev, ino } = statSync(path);
    return [fstatSync(1), fstatSync(2)].every((output) => !output.isFile() || output.dev !== dev || output.ino !== ino);
  } catch {
    return false;
  }
}

/** The path that writing to `path` would reach, through any links. The file need not exist. */
export function destinationOf(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) || dirname(whole) === whole
    ? realPathOf(whole)
    : join(destinationOf(dirname(whole)), basename(whole));
}

export function refuseToReplace(output: string, inputs: readonly string[]): void {
  const destination = destinationOf(output);
  const input = inputs.find((each) => destinationOf(each) === destination);
  if (input !== undefined)
    throw new UsageError(`cannot write ${output}: that would replace ${input}, which this command reads`);
}

/** Throws what `writeAtomically` would, as far as that can be known beforehand. It changes nothing. */
export function checkWritable(path: string, kind: "file" | "folder" = "file"): void {
  const refuse = (cause: string): never => {
    throw new UsageError(`cannot write ${path}: ${cause}`);
  };
  if (path === "") refuse("the name is empty");
  if (kind === "file" && (isFolder(path) || path.endsWith("/"))) refuse(CAUSES.EISDIR);
  const isDevice = kind === "file" && statOf(path)?.isFile() === false;
  const folder = kind === "file" ? dirname(destinationOf(path)) : destinationOf(path);
  const nearest = nearestExisting(folder) ?? refuse("there is no such drive");
  if (!isDevice && !isFolder(nearest)) refuse(CAUSES.ENOTDIR);
  try {
    if (existsSync(path)) accessSync(path, constants.W_OK);
    // Only opening a file shows that another program holds it.
    if (statOf(path)?.isFile()) closeSync(openSync(path, constants.O_WRONLY));
    if (!isDevice) accessSync(nearest, constants.W_OK);
  } catch (error) {
    refuse(causeOf(error));
  }
}

/** A reader sees the old file or the new one, and never a part. */
export function writeAtomically(path: string, content: Content): void {
  const target = statOf(path)?.isFile() ? realpathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target).slice(0, 100)}.${process.pid}.tmp`);
  try {
    // Renaming over a device, such as /dev/stdout, would replace it.
    if (statOf(path) && !statOf(path)?.isFile()) {
      writeFileSync(path, content);
      return;
    }
    mkdirSync(dirname(target), { recursive: true });
    const mode = existsSync(target) ? statSync(target).mode & 0o7777 : undefined;
    writeFileSync(draft, content, { mode });
    // Marks that only their owner could read must stay so.
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new UsageError(`cannot write ${path}: ${causeOf(error)}`);
  }
}
