import type { Original } from "../../harness/spec/schema.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import type { Entry } from "../programs/entry.ts";

/** An entry whose spec names an original. */
export type Game = Entry & { spec: Spec & { original: Original } };

/** The original's file is kept under this name, which tells it from a file of the user's that is called the same. */
export const ORIGINAL_FOLDER = "the original/";

export function isOriginal({ overrides }: Pick<Entry, "overrides">): boolean {
  return overrides.program?.startsWith(ORIGINAL_FOLDER) ?? false;
}

/** The game whose pane this is, whatever runs there now. */
export function gameOf(entry: Entry): Game | undefined {
  return [entry.original, entry.unedited ?? entry].find((each): each is Game => !!each?.spec?.original);
}
