import { bareAssembly } from "../asm/assemble.ts";
import { type Diagnostic, diagnosticAt, startOf } from "../asm/diagnostics.ts";
import type { Assembly, Program, ProgramInput } from "../backend.ts";
import type { Options } from "../options.ts";
import { baseName, type Content, type Files, normalisePath } from "../support/files.ts";
import { listOf } from "../support/suggest.ts";
import { decodeText, looksBinary } from "../support/text.ts";
import { FLASH_BYTES, OUTSIDE_FOLDER } from "./flash.ts";
import { python } from "./language.ts";
import { chooseSettings, type Settings } from "./settings.ts";
import { readParts, WiringError } from "./wiring/description.ts";
import { type Diagram, readDiagram } from "./wiring/wokwi.ts";

/** How many files are looked for as modules. */
const MAX_IMPORTS = 4000;
const DIAGRAM = "diagram.json";
const COMPUTED_IMPORT = /\b__import__\((?!["'][\w.]+["'][,)])|\bexec\(/;
const USES_FILES = /\b(open|execfile|u?os\.\w+)\(|\bfrom u?os\b/;

/** All that a board is started with. */
export interface BoardProgram {
  main: string;
  /** By their paths on the board. */
  flash: Map<string, Content>;
  /** The name of each source among the program's files, by its path on the board. They differ for a library. */
  names: Map<string, string>;
  settings: Settings;
}

type GivenWiring = Pick<Diagram, "chip" | "parts"> & { notes: string[] };

interface Gathered extends BoardProgram {
  assembly: Assembly;
  notes: string[];
}

/** Gathers the program's files. MicroPython compiles them on the board, so a syntax error is a fault there. */
export function gather({ name, content, files }: ProgramInput, options: Options): Gathered {
  const diagnostics: Diagnostic[] = [];
  const refuse = (file: string, message: string): void => {
    diagnostics.push(diagnosticAt("error", startOf(file), message));
  };
  const flash = new Map<string, Content>();
  const names = new Map<string, string>();
  const sources = new Map<string, string>();
  let room = FLASH_BYTES;
  const fits = (path: string, { length }: Content): boolean => {
    if (length > room) refuse(name, `${path} does not fit in the board's ${FLASH_BYTES / 2 ** 20} MB of flash`);
    else room -= length;
    return diagnostics.length === 0;
  };
  const addSource = (path: string, file: string, found: Content | undefined): void => {
    if (found === undefined || !fits(file, found)) return;
    if (looksBinary(found)) refuse(file, "this is not Python source");
    else {
      sources.set(file, decodeText(found).text);
      names.set(path, file);
    }
  };

  addSource(name, name, content);
  const libraries = (options.libraries ?? []) as readonly string[];
  const tried = new Set<string>();
  // The map grows as it is walked.
  for (const [importer, source] of names) {
    const text = sources.get(source) ?? "";
    flash.set(importer, text);
    for (const path of python.includes(importer, text)) {
      // Files are found in any letter case, but `import neopixel` in NeoPixel.py means the board's module.
      if (path.toLowerCase() === importer.toLowerCase() && decodeText(files.read(path) ?? "").text === text) continue;
      if (tried.has(path) || tried.size >= MAX_IMPORTS) continue;
      tried.add(path);
      for (const file of placesOf(path, libraries)) if (!names.has(path)) addSource(path, file, files.read(file));
    }
  }
  for (const given of (options.dataFiles ?? []) as readonly string[]) {
    const [path, found] = [normalisePath(given), files.read(given)];
    if (found === undefined) refuse(name, `cannot read ${given}, which the option "dataFiles" names`);
    else if (fits(given, found)) flash.set(OUTSIDE_FOLDER.test(path) ? baseName(path) : path, found);
  }

  // The option takes the place of a diagram.
  const lines = options.wiring as readonly string[] | undefined;
  const wiring = lines ? wiringInOption(lines, (message) => refuse(name, message)) : wiringInDiagram(files);
  const { settings, notes } = chooseSettings([...sources.values()].join("\n"), options, wiring.parts, wiring.chip);
  const assembly = {
    ...bareAssembly(),
    ok: diagnostics.length === 0,
    diagnostics,
    sources: Object.fromEntries(sources),
  };
  return { assembly, main: name, flash, names, settings, notes: [...wiring.notes, ...notes] };
}

/** The files that may stand at a path on the board. Libraries are put in `lib/`. */
function placesOf(path: string, libraries: readonly string[]): string[] {
  if (!path.startsWith("lib/")) return [path];
  const module = path.slice("lib/".length);
  const elsewhere = libraries.flatMap((library) => {
    const [name, file] = library.split("=");
    return file === undefined ? [`${name}/${module}`] : module === `${name}.py` ? [file] : [];
  });
  return [path, ...elsewhere.map(normalisePath)];
}

function wiringInOption(lines: readonly string[], refuse: (message: string) => void): GivenWiring {
  const parts = lines.flatMap((line) => {
    try {
      return readParts(line);
    } catch (error) {
      if (!(error instanceof WiringError)) throw error;
      refuse(`in the wiring \`${line}\`: ${error.message}`);
      return [];
    }
  });
  return { parts, notes: [] };
}

/** A diagram that cannot be used does not stop the program. */
function wiringInDiagram(files: Files): GivenWiring {
  const content = files.read(DIAGRAM);
  if (content === undefined) return { parts: [], notes: [] };
  try {
    const { chip, parts, unknown } = readDiagram(decodeText(content).text);
    const lacking = unknown.length > 0 ? `; the board has no ${listOf([...new Set(unknown)], "or")}` : "";
    return { chip, parts, notes: [`took the wiring from ${DIAGRAM}${lacking}`] };
  } catch (error) {
    if (!(error instanceof WiringError)) throw error;
    return { parts: [], notes: [`did not use ${DIAGRAM}, because ${error.message}`] };
  }
}

export function toProgram({ assembly, notes, ...program }: Gathered): Program {
  const source = Object.values(assembly.sources).join("\n");
  const { chip, modules } = program.settings;
  const opensSources = COMPUTED_IMPORT.test(source);
  return {
    ...assembly,
    notes,
    picked: { chip, modules },
    opensFiles: opensSources || USES_FILES.test(source),
    opensSources,
    exporters: {},
    async start(setup) {
      // The interpreter and all of the board stay unloaded until now.
      const { startBoard } = await import("./machine.ts");
      return startBoard(program, setup);
    },
  };
}
