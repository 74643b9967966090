import { baseName, extensionOf } from "../../cores/support/files.ts";
import { textIn } from "../edits/draft.ts";
import type { FileSet } from "../program/folder.ts";

const LESSON_BLOCK = /^(`{3,}|~{3,})\s*(machine|exercise|predict)\b/m;

/** The lessons among some files: each `lesson.md`, or else the pages with a lesson's blocks, or else the first page. */
export function lessonPages(files: FileSet): string[] {
  const pages = [...files.keys()].filter((path) => extensionOf(path) === ".md" && !/^readme\./i.test(baseName(path)));
  const named = pages.filter((path) => baseName(path) === "lesson.md");
  const withBlocks = pages.filter((path) => LESSON_BLOCK.test(textIn(files.get(path)) ?? ""));
  return [named, withBlocks].find((some) => some.length > 0) ?? pages.slice(0, 1);
}
