import { baseName, type Content, extensionOf, pathBeside } from "../cores/files.ts";
import { decodeText } from "../cores/text.ts";
import type { Job } from "./job.ts";
import { backendOf, guessMachine } from "./machines.ts";

export function isProgramPath(path: string, machine: string): boolean {
  return [...backendOf(machine).extensions, ".asm", ".txt"].includes(extensionOf(path));
}

/** Of several files handed over together, those that could take the place of a job's program, likeliest first. */
export function mainFiles(files: ReadonlyMap<string, Content>, like: Pick<Job, "machine" | "path">): string[] {
  const programs = [...files].filter(
    ([path, content]) =>
      isProgramPath(path, like.machine) &&
      (extensionOf(path) !== ".txt" || guessMachine(path, content) === like.machine),
  );
  const included = new Set(programs.flatMap(([path, content]) => includesOf(path, content)));
  const mains = programs.filter(([path]) => !included.has(path));
  const named = (path: string): number => Number(baseName(path).toLowerCase() === baseName(like.path).toLowerCase());
  return (mains.length > 0 ? mains : programs)
    .sort(([a, aContent], [b, bContent]) => named(b) - named(a) || bContent.length - aContent.length)
    .map(([path]) => path);
}

function includesOf(path: string, content: Content): string[] {
  const names = decodeText(content).text.matchAll(/^[ \t]*[.#]?include[ \t]+"([^"\n]+)"/gim);
  return Array.from(names, ([, name]) => pathBeside(path, name)).filter((each) => each !== path);
}
