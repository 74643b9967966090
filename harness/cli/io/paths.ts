// Each takes the rules for paths last, so that Windows's can be tested on any system.
import { existsSync } from "node:fs";
import nativePaths, { type PlatformPath } from "node:path";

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

/** Both are whole paths. */
export function isWithin(folder: string, path: string, paths: PlatformPath = nativePaths): boolean {
  const way = paths.relative(folder, path);
  return sharesRoot(folder, path, paths) && way.split(paths.sep)[0] !== "..";
}

/** They are on one drive, or on one share of one server. */
export function sharesRoot(first: string, second: string, paths: PlatformPath = nativePaths): boolean {
  return paths.parse(first).root.toLowerCase() === paths.parse(second).root.toLowerCase();
}
