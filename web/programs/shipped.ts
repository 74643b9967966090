// The files of `specs/` and `games/`, which `vite.config.ts` builds into the page.

import firstFiles, { GAMES } from "shipped:first";
import type { Content } from "../../cores/support/files.ts";
import { type Folder, folderOf, inFrontOf } from "../../harness/program/folder.ts";
import type { SpecHost } from "../../harness/spec/spec.ts";

const files = new Map<string, Content>();
const specs = new Map(GAMES.filter(({ first }) => first).map(({ name }) => [name, `specs/${name}.yaml`]));

/** By their paths in the project. At first it has only three games; see `loadTheRest`. */
export const SHIPPED_FILES: ReadonlyMap<string, Content> = files;
/** Paths by name. */
export const SHIPPED_SPECS: ReadonlyMap<string, string> = specs;

function add(more: typeof firstFiles): void {
  for (const [path, content] of more) {
    files.set(path, content);
    const name = /^specs\/([^/]+)\.yaml$/.exec(path)?.[1];
    if (name !== undefined) specs.set(name, path);
  }
}

add(firstFiles);

export async function loadAllShipped(): Promise<void> {
  add((await import("shipped:rest")).default);
}

/** Where a page's specs and programs come from: `own`, and behind it the shipped files. */
export function withShipped(own: Folder = folderOf(new Map())): SpecHost {
  return { shipped: SHIPPED_SPECS, ...inFrontOf(own, folderOf(SHIPPED_FILES)) };
}
