// Links the built-in part of C's library with a program that calls it.
import type { ProgramInput } from "../../backend.ts";
import type { MarsAssembly } from "../../mars/assembler/assemble.ts";
import { assembleRiscv, type RiscvAssemblerSettings } from "./assemble.ts";
import source from "./c-library.s?raw";

const FILE = "(C library)";
const ROUTINES = Array.from(source.matchAll(/^([a-z]+):/gm), ([, name]) => name);

/**
 * Assembles again with the routines that `failed` lacks, or gives undefined if it lacks none of them. The library has
 * no source lines, so a step passes over it and the checks leave it alone.
 */
export function withCLibrary(
  failed: MarsAssembly,
  input: ProgramInput,
  settings: RiscvAssemblerSettings,
): { assembly: MarsAssembly; routines: string[] } | undefined {
  const isLacking = (name: string): boolean =>
    failed.diagnostics.some(({ message }) => message === `\`${name}\` is not defined`);
  if (!ROUTINES.some(isLacking)) return undefined;
  // Only the first errors are reported, so the source has to say what else is called.
  const text = Object.values(failed.sources).join("\n");
  const routines = ROUTINES.filter(
    (name) => new RegExp(`\\b${name}\\b`).test(text) && !new RegExp(`^\\s*${name}:`, "m").test(text),
  );
  const library = `.globl ${routines.join(", ")}\n${source}`;
  const linked = assembleRiscv(
    { ...input, files: { read: (path) => (path === FILE ? library : input.files.read(path)) } },
    { ...settings, link: [...(settings.link ?? []), FILE] },
  );
  const { [FILE]: _, ...sources } = linked.sources;
  const sourceMap = linked.sourceMap.filter(({ file }) => file !== FILE);
  return { assembly: { ...linked, sources, sourceMap }, routines };
}
