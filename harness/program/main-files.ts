import { LIMITS } from "../../cores/limits.ts";
import { baseName, type Content, extensionOf, pathBeside } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { foldName } from "./folder.ts";
import type { Job } from "./job.ts";
import { isLibrary } from "./linking.ts";
import { backendOf, guessMachine } from "./machines.ts";

export function isProgramPath(path: string, machine: string): boolean {
  const extension = extensionOf(path);
  // A raw image beside a source file is its data, or what it was assembled to.
  return extension !== ".bin" && [...backendOf(machine).extensions, ".asm", ".txt"].includes(extension);
}

/** Of several files handed over together, those that could take the place of a job's program, likeliest first. */
export function mainFiles(files: ReadonlyMap<string, Content>, like: Pick<Job, "machine" | "path">): string[] {
  const byName = [...files].filter(
    ([path, content]) =>
      isProgramPath(path, like.machine) && (extensionOf(path) !== ".txt" || isSourceFor(like.machine, path, content)),
  );
  const { recogniseImage } = backendOf(like.machine);
  const compiled = [...files].filter(([, content]) => typeof content !== "string" && recogniseImage?.(content));
  // Where source is wanted, a compiled program beside it is only a leftover.
  const wanted = compiled.length > 0 && !isProgramPath(like.path, like.machine) ? compiled : byName;
  // Editors and course systems sometimes drop or change an extension.
  const programs =
    wanted.length > 0
      ? wanted
      : [...compiled, ...[...files].filter(([path, content]) => isSourceFor(like.machine, path, content))];
  const included = new Set(programs.flatMap(([path, content]) => includesOf(like.machine, path, content)));
  const mains = programs.filter(([path]) => !included.has(foldName(path)));
  const named = (path: string): number => Number(baseName(path).toLowerCase() === baseName(like.path).toLowerCase());
  const libraries = new Set(
    mains.length > 1 ? mains.filter(([, each]) => isLibrary(like.machine, each)).map(([path]) => path) : [],
  );
  const late = (path: string): number => Number(libraries.has(path));
  return (mains.length > 0 ? mains : programs)
    .sort(
      ([a, aContent], [b, bContent]) => named(b) - named(a) || late(a) - late(b) || bContent.length - aContent.length,
    )
    .map(([path]) => path);
}

export function isSourceFor(machine: string, path: string, content: Content): boolean {
  return content.length <= LIMITS.sourceBytes && !looksBinary(content) && guessMachine(path, content) === machine;
}

/** The files that it includes or imports, by their folded names. */
export function includesOf(machine: string, path: string, content: Content): string[] {
  if (content.length > LIMITS.sourceBytes) return [];
  return backendOf(machine)
    .language.includes(baseName(path), decodeText(content).text)
    .map((name) => foldName(pathBeside(path, name)))
    .filter((each) => each !== foldName(path));
}
