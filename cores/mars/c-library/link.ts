/** Links the built-in C library with assembly source that calls it. Each routine is a few instructions that ask for a service. */
import type { Diagnostic } from "../../asm/diagnostics.ts";
import type { ProgramInput } from "../../backend.ts";
import { listOf } from "../../support/suggest.ts";
import type { MarsAssembly } from "../assembler/assemble.ts";
import type { AssemblerSettings } from "../assembler/settings.ts";
import {
  CALLING_NAMES,
  type FloatPassing,
  type LinkedLibrary,
  plainName,
  RESUME,
  routineNumbers,
  VARIABLES,
} from "./contents.ts";

/** What a CPU brings. Instructions are parted by `;`. */
export interface LibraryCode {
  /** Asks for a service. */
  ask(service: number): string;
  /** Goes to `2f` if the last service wants no call. Or else it makes that call, and leaves the result as argument 1. */
  callBack: string;
  leave: string;
  floats(source: string): FloatPassing;
  /** A command that links a file `program.s` with a whole C library. */
  linker: string;
}

export interface Linked {
  assembly: MarsAssembly;
  library?: LinkedLibrary;
  notes: string[];
}

type Assemble = (input: ProgramInput, settings: Pick<AssemblerSettings, "link" | "library">) => MarsAssembly;

const FILE = "(C library)";
const FIRST_VARIABLE = "__c_library";

export function isCompiled(source: string): boolean {
  return /^[ \t]*\.ident[ \t]/m.test(source);
}

/** The library has no source lines, so a step passes over it and the checks leave it alone. */
export function assembleWithLibrary(
  assemble: Assemble,
  input: ProgramInput,
  link: readonly string[],
  code: LibraryCode,
): Linked {
  const wanted = new Set<string>();
  const note = (name: string): boolean => {
    const has = routineNumbers().has(plainName(name)) || Object.hasOwn(VARIABLES, name);
    if (has) wanted.add(name);
    return has;
  };
  const alone = assemble(input, { link, library: note });
  if (wanted.size === 0) return { assembly: withAdvice(alone, code), notes: [] };

  const library = sourceOf(wanted, code);
  const files = { read: (path: string) => (path === FILE ? library : input.files.read(path)) };
  const linked = assemble({ ...input, files }, { link: [...link, FILE] });
  const { [FILE]: _, ...sources } = linked.sources;
  const sourceMap = linked.sourceMap.filter(({ file }) => file !== FILE);
  return {
    assembly: withAdvice({ ...linked, sources, sourceMap }, code),
    library: { variables: linked.symbols[FIRST_VARIABLE], floats: code.floats(Object.values(sources).join("\n")) },
    notes: [`linked the built-in C library for ${listOf([...wanted].map(plainName), "and")}`],
  };
}

function sourceOf(wanted: ReadonlySet<string>, { ask, callBack, leave }: LibraryCode): string {
  const labelOf = (name: string): string => (wanted.has(name) ? `${name}:` : "");
  const variables = Object.entries(VARIABLES).map(([name, bytes]) => `${labelOf(name)} .space ${bytes}`);
  const routines = [...wanted].flatMap((name) => {
    const service = routineNumbers().get(plainName(name));
    if (service === undefined) return [];
    const calls = CALLING_NAMES.includes(name) ? [`1: ${callBack}`, ask(RESUME), "j 1b", "2:"] : [];
    return [`${name}: ${ask(service)}`, ...calls, leave];
  });
  const shared = `.globl ${FIRST_VARIABLE}, ${[...wanted].join(", ")}`;
  const data = [".section .sbss", ".balign 4", `${FIRST_VARIABLE}:`, ...variables];
  return [shared, ...data, ".text", ".balign 4", ...routines].join("\n");
}

/** A compiler makes no typing mistakes, so what its output lacks is in another file or in a library. */
function withAdvice(assembly: MarsAssembly, { linker }: LibraryCode): MarsAssembly {
  if (assembly.ok) return assembly;
  const hint = `the built-in C library does not have it. If another of your files does, name that file in the option \`link\`. Or else build a whole program, and run that: \`${linker}\``;
  const advised = (each: Diagnostic): Diagnostic =>
    each.message.endsWith("` is not defined") && isCompiled(assembly.sources[each.file] ?? "")
      ? { ...each, hint }
      : each;
  return { ...assembly, diagnostics: assembly.diagnostics.map(advised) };
}
