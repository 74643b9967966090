import { baseName, extensionOf, type Files } from "../support/files.ts";
import { sourceText } from "../support/text.ts";

const SOURCE_EXTENSIONS = [".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".s", ".asm", ".inc", ".rs", ".zig"];
const MOST_FOLDERS = 8;
const MOST_SOURCES = 2000;

export interface Source {
  name: string;
  /** Undefined if the file did not come with the program. */
  text: string | undefined;
}

/**
 * By path. `own` are the paths of the user's files, which get a name even when they are missing. They choose first, so
 * that the C library's `printf.c` is not taken for the user's. Only names inside the program's folder are ever asked for.
 */
export function findSources(own: readonly string[], others: readonly string[], files: Files): Map<string, Source> {
  const found = new Map<string, Source>();
  const taken = new Set<string>();
  const give = (path: string, source: Source): void => {
    found.set(path, source);
    taken.add(source.name);
  };
  const isSource = (path: string): boolean => SOURCE_EXTENSIONS.includes(extensionOf(path));
  const [first, later] = [own, others].map((paths) => [...new Set(paths)].filter(isSource).slice(0, MOST_SOURCES));
  const search = (paths: readonly string[], fewestParts: number): void => {
    for (let parts = MOST_FOLDERS; parts >= fewestParts; parts--) {
      for (const path of paths.filter((each) => !found.has(each))) {
        const name = ending(path, parts);
        if (name === undefined || taken.has(name)) continue;
        const text = sourceText(files.read(name));
        if (text !== undefined) give(path, { name, text });
      }
    }
  };
  search(first, 1);
  // A name alone does not show that a file is the library's. The name of its folder must match too.
  search(later, 2);
  for (const path of first.filter((each) => !found.has(each))) {
    give(path, { name: taken.has(baseName(path)) ? path : baseName(path), text: undefined });
  }
  return found;
}

/** The last parts of a path, if it has that many and none of them leads out of a folder or is hidden. */
function ending(path: string, count: number): string | undefined {
  const parts = path.split("/").slice(-count);
  return parts.length === count && parts.every((part) => /^[^.:][^:]*$/.test(part)) ? parts.join("/") : undefined;
}
