import { lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { extensionOf } from "../../cores/files.ts";
import { LIMITS } from "../../cores/limits.ts";
import { isLitter, unzip, ZipError } from "../../cores/zip.ts";
import { UsageError } from "../errors.ts";
import { isProgramPath } from "../main-files.ts";
import { isFolder, readFile } from "./disk.ts";

export interface Submission {
  student: string;
  /** A file, a zip or a folder. */
  path: string;
}

const MAX_FILES = 2000;
const MAX_ZIP_DEPTH = 3;
/** Reports and recordings, which no program includes. */
const DOCUMENTS = /\.(pdf|docx?|pptx?|xlsx?|odt|rtf|jar|mp[34]|mov|avi|png|jpe?g|gif|heic|html?)$/i;

/** Each folder, zip and source file directly in `folder` is one student's. */
export function findSubmissions(folder: string, machine: string): { submissions: Submission[]; skipped: string[] } {
  if (!isFolder(folder)) throw new UsageError(`${folder} is not a folder`);
  const submissions: Submission[] = [];
  const skipped: string[] = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const { name } = entry;
    if (isLitter(name) || name.startsWith(".")) continue;
    const handedIn = entry.isFile() && (isProgramPath(name, machine) || /\.(zip|rar|7z|tgz|gz|tar)$/i.test(name));
    if (entry.isDirectory() || handedIn)
      submissions.push({ student: handedIn ? name.replace(/\.[^.]+$/, "") : name, path: join(folder, name) });
    else skipped.push(name);
  }
  const uses = new Map<string, number>();
  for (const { student } of submissions) uses.set(student, (uses.get(student) ?? 0) + 1);
  for (const each of submissions) if (uses.get(each.student) !== 1) each.student = basename(each.path);
  return {
    submissions: submissions.sort((a, b) => a.student.localeCompare(b.student, "en", { numeric: true })),
    skipped,
  };
}

/** All of a submission's files, by their paths inside it, with zips opened. Links are left out, so nothing leads outside. */
export function readSubmission(path: string): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  let [bytes, entries] = [0, 0];
  const count = (size: number): void => {
    bytes += size;
    if (bytes > LIMITS.unpackedBytes)
      throw new UsageError(`the submission is over the limit of ${LIMITS.unpackedBytes >> 20} MB`);
    if (++entries > MAX_FILES) throw new UsageError(`the submission has more than ${MAX_FILES} files`);
  };
  const wanted = (name: string): boolean => !isLitter(name) && !DOCUMENTS.test(name) && !/(^|\/)\.(?!\.)/.test(name);
  const add = (name: string, content: Uint8Array, zipDepth: number): void => {
    count(content.length);
    if (extensionOf(name) !== ".zip") files.set(name, content);
    else if (zipDepth < MAX_ZIP_DEPTH) {
      for (const [inner, data] of unzipNamed(name, content, wanted))
        add(`${name}/${inner.replace(/^(\/|\.\.\/)+/, "")}`, data, zipDepth + 1);
    }
  };
  const walk = (onDisk: string, name: string): void => {
    const stat = lstatSync(onDisk);
    if (stat.isFile()) add(name, readFile(onDisk) as Uint8Array, 0);
    if (!stat.isDirectory()) return;
    count(0);
    for (const entry of readdirSync(onDisk).sort().filter(wanted))
      walk(join(onDisk, entry), name ? `${name}/${entry}` : entry);
  };
  walk(path, isFolder(path) ? "" : basename(path));
  return files;
}

function unzipNamed(name: string, content: Uint8Array, wanted: (path: string) => boolean): Map<string, Uint8Array> {
  try {
    return unzip(content, wanted);
  } catch (error) {
    throw error instanceof ZipError ? new UsageError(`${name}: ${error.message}`) : error;
  }
}
