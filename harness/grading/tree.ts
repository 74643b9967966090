/** A class's files as a tree that is read only where it is needed, whether they are on a disk, in a zip or in a page. */
import { isLitter, zipEntries } from "../../cores/support/zip.ts";

export interface TreeFile {
  kind: "file";
  size: number;
  isZipped?: boolean;
  /** Throws an error that names the cause. */
  read(): Uint8Array;
}

export interface TreeFolder {
  kind: "folder";
  /** By name. Throws an error that names the cause. */
  list(): ReadonlyMap<string, Tree>;
}

/** `other` is a link or a device, which is never read. `place` is where it is on the disk, if it is there. */
export type Tree = (TreeFile | TreeFolder | { kind: "other" }) & { place?: string };

export function fileWith(bytes: Uint8Array): TreeFile {
  return { kind: "file", size: bytes.length, read: () => bytes };
}

/** From paths. One without a file is a folder, which may be empty. */
export function treeOf(files: Iterable<readonly [string, TreeFile | undefined]>): TreeFolder {
  const newFolder = (): TreeFolder => {
    const children = new Map<string, Tree>();
    return { kind: "folder", list: () => children };
  };
  const root = newFolder();
  for (const [path, file] of files) {
    const names = path.split("/").filter((name) => name !== "" && name !== "..");
    let children = root.list() as Map<string, Tree>;
    for (const name of file ? names.slice(0, -1) : names) {
      const known = children.get(name);
      const folder = known?.kind === "folder" ? known : newFolder();
      children.set(name, folder);
      children = folder.list() as Map<string, Tree>;
    }
    if (file && names.length > 0) children.set(names[names.length - 1], file);
  }
  return root;
}

/** Throws a `ZipError`. */
export function zipTree(bytes: Uint8Array, codePage?: string): TreeFolder {
  return treeOf(
    zipEntries(bytes, codePage).map(({ path, isFolder, size, read }) => [
      path,
      isFolder ? undefined : { kind: "file", size, read, isZipped: true },
    ]),
  );
}

/** In the same order everywhere, and without hidden files. */
export function visibleIn(folder: TreeFolder): [string, Tree][] {
  const shown = [...folder.list()].filter(([name]) => !isLitter(name) && !name.startsWith("."));
  return shown.sort(([a], [b]) => (a < b ? -1 : 1));
}
