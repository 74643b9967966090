// The files of `specs/` and `games/`, which `vite.config.ts` builds into the page.

import firstFiles from "shipped:first";
import type { Content } from "../../cores/support/files.ts";
import { type Folder, folderOf, inFrontOf } from "../../harness/program/folder.ts";
import type { SpecHost } from "../../harness/spec/spec.ts";

const files = new Map<string, Content>(firstFiles);

/** By their paths in the project. At first it has only the specs and their games; see `loadAllShipped`. */
export const SHIPPED_FILES: ReadonlyMap<string, Content> = files;

/** Paths by name. */
export const SHIPPED_SPECS: ReadonlyMap<string, string> = new Map(
  [...files.keys()].flatMap((path) => {
    const name = /^specs\/([^/]+)\.yaml$/.exec(path)?.[1];
    return name === undefined ? [] : [[name, path]];
  }),
);

/** Fetches the comparisons, the lessons and their programs. */
export async function loadAllShipped(): Promise<void> {
  for (const [path, content] of (await import("shipped:rest")).default) files.set(path, content);
}

/** Where a page's specs and programs come from: `own`, and behind it the shipped files. */
export function withShipped(own: Folder = folderOf(new Map())): SpecHost {
  return { shipped: SHIPPED_SPECS, ...inFrontOf(own, folderOf(SHIPPED_FILES)) };
}
