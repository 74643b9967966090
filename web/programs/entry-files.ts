import { baseName, extensionOf } from "../../cores/support/files.ts";
import { isSpecPath } from "../../harness/program/target.ts";
import type { Entry } from "./entry.ts";

/** The files that belong to an entry's program even if no source includes them, by path from the main file's folder. */
export function companionFiles({ spec, files, edit }: Entry): string[] {
  if (edit) return [...edit.draft.files.keys()];
  const path = spec?.job.path ?? "";
  const folder = path.slice(0, path.length - baseName(path).length);
  return [...files.keys()]
    .filter((each) => each.startsWith(folder) && !isSpecPath(each) && extensionOf(each) !== ".png")
    .map((each) => each.slice(folder.length));
}
