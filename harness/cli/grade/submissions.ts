import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { extensionOf } from "../../../cores/support/files.ts";
import { isLitter, ZipError, zippedPaths } from "../../../cores/support/zip.ts";
import { UsageError } from "../../errors.ts";
import { type Listed, type Roster, rosterOf } from "../../grading/roster.ts";
import { isProgramPath, mainFiles } from "../../program/main-files.ts";
import { causeOf, isFolder } from "../io/disk.ts";
import { readSubmission, repairZipName, type Submission } from "./submissions-files.ts";

export interface Class {
  submissions: Submission[];
  skipped: string[];
}

/** A folder on the disk, or one inside the zip of a whole class, where `path` is empty or ends with a slash. */
interface Folder {
  path: string;
  zip?: Uint8Array;
}

const MAX_EXPORT_BYTES = 1024 * 1024 * 1024;
/** Folders around the one that has the students in it. */
const MAX_WRAPPERS = 8;
/** More sources, folders and zips than this, side by side, are a class. */
const MOST_PARTS = 10;
const ARCHIVES = /\.(zip|rar|7z|tgz|gz|tar)$/i;

/** `path` is a folder or a zip, as a course system exports it or with a file, folder or zip for each student. */
export function findClass(path: string, machine: string): Class {
  if (!existsSync(path)) throw new UsageError(`cannot find ${path}`);
  if (!isFolder(path) && extensionOf(path) !== ".zip") throw new UsageError(`${path} is not a folder or a zip`);
  try {
    const { students, skipped } = rosterIn(open(path), machine, 0);
    return { submissions: students, skipped };
  } catch (error) {
    if (!isUnreadable(error)) throw error;
    throw new UsageError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/** A file, zip or folder that is all one student's. */
export function oneSubmission(given: string): Submission {
  if (!existsSync(given)) throw new UsageError(`cannot find ${given}`);
  const path = realpathSync(given);
  return { student: basename(path), parts: [{ path, name: isFolder(path) ? "" : basename(path) }] };
}

function rosterIn(folder: Folder, machine: string, depth: number): Roster {
  const listing = list(folder, machine);
  const roster = rosterOf(listing);
  const students = roster.students.map((each) => ({
    ...each,
    zip: folder.zip,
    parts: each.parts.map(({ path, name }) => ({ path: pathIn(folder, path), name })),
  }));
  const outer = { ...roster, students };
  if (students.length !== 1 || roster.exported || depth >= MAX_WRAPPERS) return outer;

  // A lone folder or zip is either a wrapper around the class, or a class of one.
  const [{ path, name }] = students[0].parts;
  if (name !== "" && (folder.zip || extensionOf(name) !== ".zip")) return outer;
  try {
    const inner = rosterIn(folder.zip ? { path: `${path}/`, zip: folder.zip } : open(path), machine, depth + 1);
    const count = inner.students.length;
    const isClass = inner.exported || count > MOST_PARTS || (count > 1 && !isOneProgram(students[0], machine));
    return isClass ? inner : outer;
  } catch (error) {
    if (!isUnreadable(error)) throw error;
    return outer;
  }
}

function isOneProgram(submission: Submission, machine: string): boolean {
  const { files, problems } = readSubmission(submission);
  return problems.length === 0 && mainFiles(files, { machine, path: "" }).length <= 1;
}

function list(folder: Folder, machine: string): Listed[] {
  const kindOf = (name: string): Listed["kind"] => {
    if (ARCHIVES.test(name)) return "archive";
    if (extensionOf(name) !== ".txt") return isProgramPath(name, machine) ? "program" : "other";
    const { files } = readSubmission({ zip: folder.zip, parts: [{ path: pathIn(folder, name), name }] });
    return mainFiles(files, { machine, path: "" }).length > 0 ? "program" : "other";
  };
  return [...entriesOf(folder)]
    .filter(([name]) => !isLitter(name) && !name.startsWith("."))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, type]) => ({ name, kind: type === "file" ? kindOf(name) : type }));
}

function entriesOf({ path, zip }: Folder): Map<string, "file" | "folder" | "other"> {
  const entries = new Map<string, "file" | "folder" | "other">();
  if (zip) {
    for (const stored of zippedPaths(zip)) {
      const entry = repairZipName(stored);
      const [name, ...inside] = entry.slice(path.length).split("/");
      if (entry.startsWith(path)) entries.set(name, inside.length > 0 ? "folder" : "file");
    }
  } else {
    for (const entry of readdirSync(path, { withFileTypes: true }))
      entries.set(entry.name, entry.isDirectory() ? "folder" : entry.isFile() ? "file" : "other");
  }
  return entries;
}

function pathIn({ path, zip }: Folder, name: string): string {
  return zip ? path + name : join(path, name);
}

/** A zip stays packed, in memory that the workers share, and each student's files are unpacked in their own turn. */
function open(path: string): Folder {
  if (isFolder(path)) return { path };
  const { size } = statSync(path);
  if (size > MAX_EXPORT_BYTES)
    throw new UsageError(`${path} is over the limit of ${MAX_EXPORT_BYTES >> 20} MB; unpack it, and grade the folder`);
  const zip = new Uint8Array(new SharedArrayBuffer(size));
  const file = openSync(path, "r");
  try {
    for (let at = 0, read = 1; at < size && read > 0; at += read) read = readSync(file, zip, at, size - at, at);
  } finally {
    closeSync(file);
  }
  return { path: "", zip };
}

function isUnreadable(error: unknown): boolean {
  return error instanceof ZipError || (error instanceof Error && "syscall" in error);
}
