import { baseName, type Content } from "../../cores/support/files.ts";
import type { Draft } from "../../harness/edits/draft.ts";
import { UsageError } from "../../harness/errors.ts";
import { chosenFolder, folderOf } from "../../harness/program/folder.ts";
import type { Overrides } from "../../harness/program/job.ts";
import { isSpecPath, openProgram } from "../../harness/program/target.ts";
import { loadSpec, type Spec, type SpecHost } from "../../harness/spec/spec.ts";
import { SHIPPED_FILES, SHIPPED_SPECS } from "./shipped.ts";

/** Where an entry comes from, as plain data. */
export interface Origin {
  /** Of a spec or a bare program. */
  path: string;
  overrides: Overrides;
  /** Besides the shipped ones. */
  files: ReadonlyMap<string, Content>;
}

/** One thing on the bench. It never changes: a dropped or saved file makes a new entry with the same id. */
export interface Entry extends Origin {
  /** Names it in links: a shipped spec's name, or else its path. */
  id: string;
  title: string;
  host: SpecHost;
  /** Missing if it could not be opened; `error` then says why. Errors in the program itself show when it is built. */
  spec?: Spec;
  error?: string;
  /** What it was before the user's files took the place of its program. */
  original?: Entry;
  /** Its files come from `retrobench serve`. */
  served?: boolean;
  /** Present if `spec` runs the user's edited copy of the program. */
  edit?: { draft: Draft; unedited: Entry };
}

export function openEntry(origin: Origin, id = origin.path, original?: Entry): Entry {
  const { path, overrides, files } = origin;
  const host: SpecHost = { shipped: SHIPPED_SPECS, ...chosenFolder(files, folderOf(SHIPPED_FILES)) };
  const entry = { id, path, overrides, files, host, original };
  try {
    const spec = (isSpecPath(path) ? loadSpec : openProgram)(path, host, overrides);
    return { ...entry, spec, title: overrides.program === undefined ? spec.title : baseName(overrides.program) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { ...entry, title: baseName(overrides.program ?? path), error: error.message };
  }
}

export function openShipped(name: string): Entry | undefined {
  const path = SHIPPED_SPECS.get(name);
  return path === undefined ? undefined : openEntry({ path, overrides: {}, files: new Map() }, name);
}
