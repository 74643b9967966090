// The board's files: those that it was given, and over them whatever the program has written or removed.
// Paths have no leading slash, and the root is "". Nothing here ever reaches the host's own files.

import { bytesOf, type Files } from "../support/files.ts";

export const FLASH_BYTES = 4 * 1024 * 1024;
/** A path that leaves the main file's folder. */
export const OUTSIDE_FOLDER = /^(\/|\.\.\/|\w:)/;
const MOST_CHANGED_PATHS = 2000;

/** What the program has made of a path. Snapshots share the bytes. */
export type Change = Uint8Array | "folder" | "removed";
export type FlashState = [path: string, change: Change][];
/** It is applied to each of the disk's files as that is first read. */
type Prepare = (path: string, bytes: Uint8Array) => Uint8Array;

export class Flash {
  private readonly given: Map<string, () => Uint8Array | undefined>;
  private readonly givenFolders = new Set([""]);
  private readonly disk: Files;
  private readonly prepare: Prepare;
  private readonly loaded = new Map<string, Uint8Array | undefined>();
  private changes = new Map<string, Change>();
  /** Files whose bytes no snapshot has, so that they can be changed where they are. */
  private readonly unshared = new Set<string>();

  constructor(files: ReadonlyMap<string, Uint8Array>, disk: Files, prepare: Prepare) {
    this.disk = disk;
    this.prepare = prepare;
    const beside = [...(disk.list?.("").keys() ?? [])].filter((path) => !OUTSIDE_FOLDER.test(path));
    // macOS may store an accent apart from its letter, and a program has them composed.
    this.given = new Map(beside.map((path) => [path.normalize(), () => this.fromDisk(path)]));
    for (const [path, bytes] of files) this.given.set(path, () => bytes);
    for (const path of this.given.keys()) {
      for (let folder = parentOf(path); folder !== ""; folder = parentOf(folder)) this.givenFolders.add(folder);
    }
  }

  isFolder(path: string): boolean {
    return this.changes.has(path) ? this.changes.get(path) === "folder" : this.givenFolders.has(path);
  }

  /** With `unlisted`, the disk is also asked for a file that it did not list. Imports try many names, and must not ask. */
  file(path: string, unlisted = false): Uint8Array | undefined {
    const change = this.changes.get(path);
    if (change !== undefined) return typeof change === "string" ? undefined : change;
    return this.given.get(path)?.() ?? (unlisted && !path.startsWith("..") ? this.fromDisk(path) : undefined);
  }

  namesIn(folder: string): string[] {
    const paths = new Set([...this.given.keys(), ...this.givenFolders, ...this.changes.keys()]);
    const inside = [...paths].filter(
      (path) => path !== "" && parentOf(path) === folder && this.changes.get(path) !== "removed",
    );
    return inside.map((path) => path.slice(path.lastIndexOf("/") + 1)).sort();
  }

  /** False if there is no room. */
  set(path: string, change: Change): boolean {
    if (!this.changes.has(path) && this.changes.size >= MOST_CHANGED_PATHS) return false;
    if (typeof change !== "string" && !this.hasRoom(path, change.length)) return false;
    if (change === "removed" && !this.given.has(path) && !this.givenFolders.has(path) && !this.loaded.get(path))
      this.changes.delete(path);
    else this.changes.set(path, change);
    this.unshared.delete(path);
    return true;
  }

  /** False if there is no room. */
  write(path: string, position: number, bytes: Uint8Array): boolean {
    const old = this.file(path, true) ?? new Uint8Array();
    const length = Math.max(old.length, position + bytes.length);
    if (!this.hasRoom(path, length)) return false;
    const fits = this.unshared.has(path) && length <= old.buffer.byteLength;
    const file = new Uint8Array(fits ? old.buffer : new ArrayBuffer(length * 2), 0, length);
    if (!fits) file.set(old);
    file.set(bytes, position);
    this.changes.set(path, file);
    this.unshared.add(path);
    return true;
  }

  written(): Map<string, Uint8Array> {
    return new Map(this.snapshot().flatMap(([path, change]) => (typeof change === "string" ? [] : [[path, change]])));
  }

  snapshot(): FlashState {
    for (const path of this.unshared) this.changes.set(path, (this.changes.get(path) as Uint8Array).slice());
    this.unshared.clear();
    return [...this.changes];
  }

  restore(state: FlashState): void {
    this.changes = new Map(state);
    this.unshared.clear();
  }

  private hasRoom(path: string, length: number): boolean {
    let used = length;
    for (const [other, change] of this.changes) if (other !== path && typeof change !== "string") used += change.length;
    return used <= FLASH_BYTES;
  }

  private fromDisk(path: string): Uint8Array | undefined {
    if (!this.loaded.has(path)) {
      const content = this.disk.read(path);
      this.loaded.set(path, content === undefined ? undefined : this.prepare(path, bytesOf(content)));
    }
    return this.loaded.get(path);
  }
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}
