import {
  chmodSync,
  type Dirent,
  existsSync,
  mkdirSync,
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
import type { Content } from "../../../cores/support/files.ts";
import { UsageError } from "../../errors.ts";
import { ifPossible } from "../../if-possible.ts";
import { asListed } from "./paths.ts";

export const CAUSES: Readonly<Record<string, string>> = {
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

export function statOf(path: string): ReturnType<typeof statSync> {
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

/** Empty if the folder cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  return ifPossible(() => readdirSync(folder || ".", { withFileTypes: true })) ?? [];
}

/** A file that an editor is saving may be gone for a moment. */
export function realPathOf(path: string): string {
  return ifPossible(() => asListed(realpathSync.native(path))) ?? path;
}

/** The path that writing to `path` would reach, through any links. The file need not exist. */
export function destinationOf(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) || dirname(whole) === whole
    ? realPathOf(whole)
    : join(destinationOf(dirname(whole)), basename(whole));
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
