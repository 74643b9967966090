// The user's lessons and comparisons. Their views open them, and the list of the user's programs shows them too.
import { attempt, UsageError } from "../../harness/errors.ts";
import type { KeptFiles } from "../../harness/formats/kept-files.ts";
import type { Shelf } from "../storage.ts";
import { readKeptFiles, writeKeptFiles } from "./readers.ts";

/** The name of the user's comparison, in links and on its shelf. */
export const OWN_COMPARISON = "yours";

/** What is too large to be stored, by key. It lasts as long as the page. */
const tooLarge = new Map<string, KeptFiles>();

export function keepFiles(shelf: Shelf, name: string, kept: KeptFiles): void {
  try {
    shelf.write(name, writeKeptFiles(kept));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    tooLarge.set(shelf.prefix + name, kept);
    // The empty text holds its place, so that an older set of this name does not come back after a reload.
    shelf.write(name, "");
    shelf.refuse(name, `${kept.title} cannot be kept in the browser. ${error.message}`);
  }
}

/** One that cannot be read has the reason in its place. */
export function filesOn(shelf: Shelf): { name: string; kept?: KeptFiles; error?: string }[] {
  return shelf.names().map((name) => {
    const text = shelf.read(name);
    if (!text) return { name, kept: tooLarge.get(shelf.prefix + name), error: "These files were too large to keep." };
    const { value: kept, error } = attempt(() => readKeptFiles(text));
    return { name, kept, error };
  });
}
