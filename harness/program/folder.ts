import { type Content, type Files, normalisePath, sizesUnder } from "../../cores/support/files.ts";

/** Files by path. Paths use "/". */
export type FileSet = ReadonlyMap<string, Content>;

/** Where programs are loaded from: a disk, a submission, or the files that a page was given. */
export interface Folder extends Files {
  /** The sizes of the plain files under `folder`, by path from it. `folder` is empty or ends with "/". */
  list(folder: string): ReadonlyMap<string, number>;
  /** The same for every path that leads to one file. Undefined if there is no such file. */
  realPath(path: string): string | undefined;
  /** The paths of files that the user chose one by one. They join a program even if it does not use them yet. */
  readonly chosen?: readonly string[];
}

/** The same for names that Windows or macOS take for one: in any letter case, and with accents composed or not. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

/** Names are forgiven as they are on the computer that a program was written on. */
export function folderOf(files: FileSet): Folder {
  const realPath = (given: string): string | undefined => {
    const path = normalisePath(given);
    return files.has(path) ? path : [...files.keys()].find((each) => foldName(each) === foldName(path));
  };
  return {
    realPath,
    read: (path) => files.get(realPath(path) ?? path),
    list: (folder) => sizesUnder(folder, files),
  };
}

export function fileSetOf(contents: Readonly<Record<string, Content>>): FileSet {
  return new Map(Object.entries(contents).map(([path, content]) => [normalisePath(path), content]));
}

/** `own`, and behind it files that are found only when asked for by name, such as the shipped ones. */
export function inFrontOf(own: Folder, behind: Folder): Folder {
  return {
    read: (path) => own.read(path) ?? behind.read(path),
    realPath: (path) => own.realPath(path) ?? behind.realPath(path),
    list: (folder) => own.list(folder),
    chosen: own.chosen,
  };
}

/** Files that the user has chosen or dropped. */
export function chosenFolder(files: FileSet): Folder {
  return { ...folderOf(files), chosen: [...files.keys()] };
}
