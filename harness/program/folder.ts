import { type Content, type Files, normalisePath } from "../../cores/support/files.ts";

/** Files by path. Paths use "/". */
export type FileSet = ReadonlyMap<string, Content>;

/** Where programs are loaded from: a disk, a submission, or the files that a page was given. */
export interface Folder extends Files {
  /** The sizes of the plain files under `folder`, by path from it. `folder` is empty or ends with "/". */
  list(folder: string): ReadonlyMap<string, number>;
  /** The paths of files that the user chose one by one. They join a program even if it does not use them yet. */
  readonly chosen?: readonly string[];
}

/** Letter case is forgiven, as it is on the Windows or macOS that a program was written on. */
export function folderOf(files: FileSet): Folder {
  return {
    read(given) {
      const path = normalisePath(given);
      const lower = path.toLowerCase();
      return files.get(path) ?? [...files].find(([each]) => each.toLowerCase() === lower)?.[1];
    },
    list(folder) {
      const under = [...files].filter(([path]) => path.startsWith(folder));
      return new Map(under.map(([path, { length }]) => [path.slice(folder.length), length]));
    },
  };
}

export function fileSetOf(contents: Readonly<Record<string, Content>>): FileSet {
  return new Map(Object.entries(contents).map(([path, content]) => [normalisePath(path), content]));
}

/** The user's own files, and behind them others that they may refer to, such as the shipped ones. */
export function chosenFolder(chosen: FileSet, behind?: Files): Folder {
  const { read, list } = folderOf(chosen);
  return { read: (path) => read(path) ?? behind?.read(path), list, chosen: [...chosen.keys()] };
}
