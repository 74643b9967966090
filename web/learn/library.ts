import { computed } from "@preact/signals";
import { baseName, extensionOf } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { isZip, unzip } from "../../cores/support/zip.ts";
import { UsageError } from "../../harness/errors.ts";
import { type Lesson, loadLesson, titleOf } from "../../harness/lessons/lesson.ts";
import { auditLesson } from "../../harness/lessons/marking.ts";
import { type FileSet, fileSetOf, folderOf } from "../../harness/program/folder.ts";
import { filesOn, keepFiles } from "../programs/file-shelves.ts";
import { SHIPPED_FILES, withShipped } from "../programs/shipped.ts";
import { shelves } from "../storage.ts";

/** A lesson that has not been opened yet. */
export interface Listing {
  /** In links and in storage. */
  name: string;
  title: string;
  /** Its first sentence. */
  opening: string;
  path: string;
  files: FileSet;
  added: boolean;
}

function listing(name: string, path: string, files: Listing["files"], added: boolean): Listing {
  const { text } = decodeText(files.get(path) ?? "");
  const paragraph = text.split(/\n\s*\n/)[1]?.replace(/\s+/g, " ") ?? "";
  const opening = /^(?!```|#).*?[.?!](?= |$)/.exec(paragraph.slice(0, 400))?.[0] ?? "";
  return { name, title: titleOf(text) ?? name, opening, path, files, added };
}

/** A folder's leading number gives its place, and the rest its name. */
function shippedLessons(): Listing[] {
  return [...SHIPPED_FILES.keys()]
    .filter((path) => path.startsWith("games/lessons/") && baseName(path) === "lesson.md")
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((path) => listing(path.split("/")[2].replace(/^\d+-/, ""), path, SHIPPED_FILES, false));
}

function keptLessons(): Listing[] {
  return filesOn(shelves.lessons).flatMap(({ name, kept }) =>
    kept?.path ? listing(name, kept.path, kept.files, true) : [],
  );
}

export const lessons = computed((): readonly Listing[] => [...shippedLessons(), ...keptLessons()]);

/** Throws a `UsageError`. */
export function openLesson({ path, files }: Listing): Lesson {
  return loadLesson(path, withShipped(folderOf(files)));
}

/** The given files, with any zip among them unpacked, and the lesson that is there if there is one. */
export function lessonAmong(given: ReadonlyMap<string, Uint8Array>): Listing | undefined {
  const unpacked = [...given].flatMap(([path, bytes]) => (isZip(bytes) ? [...unzip(bytes)] : [[path, bytes] as const]));
  const files = fileSetOf(Object.fromEntries(unpacked));
  const pages = [...files.keys()].filter((path) => extensionOf(path) === ".md");
  const path = pages.find((each) => baseName(each) === "lesson.md") ?? pages[0];
  if (path === undefined) return undefined;
  const found = listing(path, path, files, true);
  return { ...found, name: `added-${found.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}` };
}

/** Runs it first, and throws a `UsageError` with whatever is wrong. One of the same title is replaced. */
export async function addLesson(added: Listing): Promise<void> {
  const problems = await auditLesson(openLesson(added));
  if (problems.length > 0) throw new UsageError(problems.join("\n"));
  keepFiles(shelves.lessons, added.name, added);
}

export function removeLesson({ name }: Listing): void {
  shelves.lessons.write(name, undefined);
}
