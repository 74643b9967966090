import { computed } from "@preact/signals";
import { extensionOf, pathBeside } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { isZip, unzip } from "../../cores/support/zip.ts";
import { freeName } from "../../harness/edits/draft.ts";
import { UsageError } from "../../harness/errors.ts";
import { type Lesson, loadLesson, titleOf } from "../../harness/lessons/lesson.ts";
import { lessonPages } from "../../harness/lessons/lesson-pages.ts";
import { auditLesson } from "../../harness/lessons/marking.ts";
import { type FileSet, fileSetOf, folderOf } from "../../harness/program/folder.ts";
import { MACHINE_IDS } from "../../harness/program/machines.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { filesOn, keepFiles } from "../programs/file-shelves.ts";
import { SHIPPED_FILES, withShipped } from "../programs/shipped.ts";
import { shelves } from "../storage.ts";
import { notifyDuring } from "../ui/notices.tsx";
import { Progress } from "./progress.ts";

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
  /** The same lesson for other CPUs, by machine. */
  versions: ReadonlyMap<string, Listing>;
}

function listing(name: string, path: string, files: Listing["files"], added: boolean): Listing {
  const { text } = decodeText(files.get(path) ?? "");
  const paragraph = text.split(/\n\s*\n/)[1]?.replace(/\s+/g, " ") ?? "";
  const opening = /^(?!```|#).*?[.?!](?= |$)/.exec(paragraph.slice(0, 400))?.[0] ?? "";
  return { name, title: titleOf(text) ?? name, opening, path, files, added, versions: new Map() };
}

/** A folder's leading number gives its place, and the rest its name. */
function shippedLessons(): Listing[] {
  return [...SHIPPED_FILES.keys()]
    .filter((path) => /^games\/lessons\/[^/]+\/lesson\.md$/.test(path))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((path) => withVersions(listing(path.split("/")[2].replace(/^\d+-/, ""), path, SHIPPED_FILES, false)));
}

/** A folder in the lesson's own, named after a machine, holds its version for that machine. */
function withVersions(first: Listing): Listing {
  const versions = new Map<string, Listing>();
  for (const machine of MACHINE_IDS) {
    const path = pathBeside(first.path, `${machine}/lesson.md`);
    if (first.files.has(path)) versions.set(machine, listing(`${first.name}-${machine}`, path, first.files, false));
  }
  return { ...first, versions };
}

/** The version that the student has chosen, where the lesson has it. */
export function chosenVersion(first: Listing): Listing {
  shelves.lessonMachine.version.value;
  return first.versions.get(shelves.lessonMachine.read() ?? "") ?? first;
}

function keptLessons(): Listing[] {
  return filesOn(shelves.lessons).flatMap(({ name, kept }) =>
    kept?.path ? listing(name, kept.path, kept.files, true) : [],
  );
}

export const lessons = computed((): readonly Listing[] => [...shippedLessons(), ...keptLessons().sort(byTitle)]);

/** Throws a `UsageError`. Only for a shipped lesson, whose programs are known to assemble quickly. */
export function openAtOnce({ path, files }: Listing): Lesson {
  return loadLesson(path, withShipped(folderOf(files)));
}

/** Rejects with a `UsageError`. */
export async function openLesson(listed: Listing): Promise<Lesson> {
  return listed.added ? loadInBackground(() => openAtOnce(listed)) : openAtOnce(listed);
}

/** The lessons among the given files, with any zip unpacked. Throws a `UsageError` if they are only a README. */
export function lessonsAmong(given: ReadonlyMap<string, Uint8Array>): Listing[] {
  const unpacked = [...given].flatMap(([path, bytes]) => (isZip(bytes) ? [...unzip(bytes)] : [[path, bytes] as const]));
  const files = fileSetOf(Object.fromEntries(unpacked));
  const pages = lessonPages(files);
  const readme = [...files.keys()].find((path) => extensionOf(path) === ".md");
  if (pages.length === 0 && readme && [...files.keys()].every((path) => extensionOf(path) === ".md"))
    throw new UsageError(`${readme} does not look like a lesson. If it is one, rename it to lesson.md.`);
  return pages.map((path) => listing(path, path, files, true)).sort(byTitle);
}

/**
 * Runs it first, and throws a `UsageError` with whatever is wrong. One of exactly the same title is replaced.
 * Returns it under the name that it is kept by.
 */
export async function addLesson(found: Listing): Promise<Listing> {
  const lesson = await openLesson(found);
  const problems = await notifyDuring(auditLesson(lesson), `Checking ${found.title}. It will open when that is done.`);
  if (problems.length > 0) throw new UsageError(problems.join("\n"));
  const earlier = keptLessons().find(({ title }) => title === found.title);
  const plain = `added-${found.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}`;
  const added = { ...found, name: earlier?.name ?? freeName(plain, (name) => !!shelves.lessons.read(name)) };
  if (earlier) await noteEdition(earlier);
  keepFiles(shelves.lessons, added.name, added);
  new Progress(added.name, lesson);
  return added;
}

/** The student's work on it stays. */
export async function removeLesson(kept: Listing): Promise<void> {
  await noteEdition(kept);
  shelves.lessons.write(kept.name, undefined);
}

async function noteEdition(kept: Listing): Promise<void> {
  try {
    new Progress(kept.name, await openLesson(kept));
  } catch (error) {
    // A lesson that no longer opens can still be replaced or removed.
    if (!(error instanceof UsageError)) throw error;
  }
}

/** "Week 2" comes before "Week 10". */
function byTitle(a: Listing, b: Listing): number {
  return a.title.localeCompare(b.title, "en", { numeric: true });
}
