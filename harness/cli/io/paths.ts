// Each takes the rules for paths last, so that Windows's can be tested on any system.
import { existsSync, readdirSync } from "node:fs";
import nativePaths, { type PlatformPath } from "node:path";
import { ifPossible } from "../../if-possible.ts";
import { foldName } from "../../program/folder.ts";

/** The path itself, or the nearest folder above it that exists. Undefined on a drive that is missing. */
export function nearestExisting(
  path: string,
  exists = existsSync,
  paths: PlatformPath = nativePaths,
): string | undefined {
  let nearest = path;
  for (; !exists(nearest); nearest = paths.dirname(nearest)) if (paths.dirname(nearest) === nearest) return undefined;
  return nearest;
}

const DISK = { exists: existsSync, namesIn: (folder: string): string[] => ifPossible(() => readdirSync(folder)) ?? [] };

/**
 * A whole path that exists, with each name as its folder lists it. A USB stick, or a Windows disk under Linux, finds a
 * file in any letter case, and there even `realpath` keeps the case that it was given.
 */
export function asListed(path: string, disk = DISK, paths: PlatformPath = nativePaths): string {
  const { dir, base } = paths.parse(path);
  if (base === "") return path;
  const folder = asListed(dir, disk, paths);
  const otherCase = inOtherCase(base);
  const names = otherCase !== base && disk.exists(paths.join(folder, otherCase)) ? disk.namesIn(folder) : [];
  const listed = names.includes(base) ? base : names.find((each) => foldName(each) === foldName(base));
  return paths.join(folder, listed ?? base);
}

/** Whether writing to two whole paths, which need not exist yet, would reach the same file. */
export function wouldBeOneFile(first: string, second: string, disk = DISK, paths: PlatformPath = nativePaths): boolean {
  if (first === second) return true;
  return foldName(first) === foldName(second) && ignoresCase(paths.dirname(first), disk, paths);
}

/** It does if it finds one of its names in a form that it does not list. */
function ignoresCase(folder: string, disk: typeof DISK, paths: PlatformPath): boolean {
  const names = disk.namesIn(folder);
  const unlisted = names.map(inOtherCase).find((each) => !names.includes(each));
  if (unlisted !== undefined) return disk.exists(paths.join(folder, unlisted));
  // An empty folder gives no sign. If no folder above it does, the answer that cannot lose a file is yes.
  const parent = paths.dirname(folder);
  return parent === folder || ignoresCase(parent, disk, paths);
}

function inOtherCase(name: string): string {
  return name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
}

/** Both are whole paths. */
export function isWithin(folder: string, path: string, paths: PlatformPath = nativePaths): boolean {
  const way = paths.relative(folder, path);
  return sharesRoot(folder, path, paths) && way.split(paths.sep)[0] !== "..";
}

/** They are on one drive, or on one share of one server. */
export function sharesRoot(first: string, second: string, paths: PlatformPath = nativePaths): boolean {
  return paths.parse(first).root.toLowerCase() === paths.parse(second).root.toLowerCase();
}
