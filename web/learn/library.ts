import { signal } from "@preact/signals";
import { baseName, type Content, extensionOf } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { isZip, unzip } from "../../cores/support/zip.ts";
import { UsageError } from "../../harness/errors.ts";
import { type Lesson, loadLesson, titleOf } from "../../harness/lessons/lesson.ts";
import { auditLesson } from "../../harness/lessons/marking.ts";
import { fileSetOf, folderOf } from "../../harness/program/folder.ts";
import { SHIPPED_FILES, SHIPPED_SPECS } from "../programs/shipped.ts";
import { keep, namesKept, recall } from "./storage.ts";

/** A lesson that has not been opened yet. */
export interface Listing {
  /** In links and in storage. */
  name: string;
  title: string;
  /** Its first sentence. */
  opening: string;
  path: string;
  files: Readonly<Record<string, Content>>;
  added: boolean;
}

const texts = import.meta.glob<string>(["../../games/lessons/*/*", "!**/*.png"], {
  query: "?raw",
  import: "default",
  eager: true,
});
const SHIPPED = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path.replace("../../", ""), text]));

function listing(name: string, path: string, files: Listing["files"], added: boolean): Listing {
  const { text } = decodeText(files[path]);
  const paragraph = text.split(/\n\s*\n/)[1]?.replace(/\s+/g, " ") ?? "";
  const opening = /^(?!```|#).*?[.?!](?= |$)/.exec(paragraph.slice(0, 400))?.[0] ?? "";
  return { name, title: titleOf(text) ?? name, opening, path, files, added };
}

/** A folder's leading number gives its place, and the rest its name. */
function shippedLessons(): Listing[] {
  return Object.keys(SHIPPED)
    .filter((path) => baseName(path) === "lesson.md")
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((path) => listing(path.split("/")[2].replace(/^\d+-/, ""), path, SHIPPED, false));
}

function keptLessons(): Listing[] {
  return namesKept("lesson")
    .sort()
    .flatMap((name) => {
      try {
        const { path, files } = JSON.parse(recall("lesson", name) ?? "");
        return typeof files[path] === "string" ? [listing(name, path, files, true)] : [];
      } catch {
        return [];
      }
    });
}

export const lessons = signal<readonly Listing[]>([...shippedLessons(), ...keptLessons()]);

/** Throws a `UsageError`. */
export function openLesson({ path, files }: Listing): Lesson {
  const own = folderOf(fileSetOf(files));
  return loadLesson(path, {
    shipped: SHIPPED_SPECS,
    list: own.list,
    read: (name) => own.read(name) ?? SHIPPED_FILES.get(name),
  });
}

/** The given files, with any zip among them unpacked, and the lesson that is there if there is one. */
export function lessonAmong(given: ReadonlyMap<string, Uint8Array>): Listing | undefined {
  const unpacked = [...given].flatMap(([path, bytes]) => (isZip(bytes) ? [...unzip(bytes)] : [[path, bytes] as const]));
  const files = Object.fromEntries(
    unpacked.map(([path, bytes]) => [path, looksBinary(bytes) ? bytes : decodeText(bytes).text]),
  );
  const pages = Object.keys(files).filter((path) => extensionOf(path) === ".md");
  const path = pages.find((each) => baseName(each) === "lesson.md") ?? pages[0];
  if (path === undefined) return undefined;
  const found = listing(path, path, files, true);
  return { ...found, name: `added-${found.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}` };
}

/** Runs it first, and throws a `UsageError` with whatever is wrong. One of the same title is replaced. */
export async function addLesson(added: Listing): Promise<void> {
  const problems = await auditLesson(openLesson(added));
  if (problems.length > 0) throw new UsageError(problems.join("\n"));
  const { name, path, files } = added;
  const allText = Object.values(files).every((content) => typeof content === "string");
  keep("lesson", name, allText ? JSON.stringify({ path, files }) : undefined);
  lessons.value = [...lessons.value.filter((each) => each.name !== name), added];
}

export function removeLesson({ name }: Listing): void {
  keep("lesson", name, undefined);
  lessons.value = lessons.value.filter((each) => each.name !== name);
}
