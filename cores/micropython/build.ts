import { bareAssembly } from "../asm/assemble.ts";
import { type Diagnostic, diagnosticAt, startOf } from "../asm/diagnostics.ts";
import type { Assembly, Program, ProgramInput } from "../backend.ts";
import type { Options } from "../options.ts";
import { baseName, bytesOf, type Content, normalisePath } from "../support/files.ts";
import { decodeText, looksBinary } from "../support/text.ts";
import { python } from "./language.ts";

/** What the board's flash holds, over all of the program's files. */
const FLASH_BYTES = 4 * 1024 * 1024;
/** How many files are looked for as modules. */
const MAX_IMPORTS = 4000;

interface Gathered {
  assembly: Assembly;
  main: string;
  flash: Map<string, Content>;
}

/** Gathers the program's files. MicroPython compiles them on the board, so a syntax error is a fault there. */
export function gather({ name, content, files }: ProgramInput, options: Options): Gathered {
  const diagnostics: Diagnostic[] = [];
  const refuse = (file: string, message: string): void => {
    diagnostics.push(diagnosticAt("error", startOf(file), message));
  };
  const flash = new Map<string, Content>();
  const sources = new Map<string, string>();
  let room = FLASH_BYTES;
  const fits = (path: string, { length }: Content): boolean => {
    if (length > room) refuse(name, `${path} does not fit the board's ${FLASH_BYTES / 2 ** 20} MB of flash`);
    else room -= length;
    return diagnostics.length === 0;
  };
  const addSource = (path: string, found: Content | undefined): void => {
    if (found === undefined || !fits(path, found)) return;
    if (looksBinary(found)) refuse(path, "this is not Python source");
    else sources.set(path, decodeText(found).text);
  };

  addSource(name, content);
  const tried = new Set<string>();
  // The map grows as it is walked.
  for (const [path, text] of sources) {
    flash.set(path, text);
    for (const file of python.includes(path, text)) {
      if (tried.has(file) || tried.size >= MAX_IMPORTS) continue;
      tried.add(file);
      if (!sources.has(file)) addSource(file, files.read(file));
    }
  }
  for (const given of (options.dataFiles ?? []) as readonly string[]) {
    const [path, found] = [normalisePath(given), files.read(given)];
    if (found === undefined) refuse(name, `cannot read ${given}, which the option "dataFiles" names`);
    else if (fits(given, found)) flash.set(/^(\/|\.\.\/|\w:)/.test(path) ? baseName(path) : path, found);
  }

  const assembly = {
    ...bareAssembly(),
    ok: diagnostics.length === 0,
    diagnostics,
    sources: Object.fromEntries(sources),
  };
  return { assembly, main: name, flash };
}

export function toProgram({ assembly, main, flash }: Gathered): Program {
  return {
    ...assembly,
    notes: [],
    exporters: {},
    async start({ seed }) {
      // The interpreter and all of the board stay unloaded until now.
      const { startBoard } = await import("./machine.ts");
      return startBoard(main, new Map(Array.from(flash, ([path, each]) => [path, bytesOf(each)])), seed);
    },
  };
}
