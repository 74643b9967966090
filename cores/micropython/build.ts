import { type Diagnostic, diagnosticAt, startOf } from "../asm/diagnostics.ts";
import type { Program, ProgramInput } from "../backend.ts";
import type { Options } from "../options.ts";
import { baseName, bytesOf, type Content, normalisePath } from "../support/files.ts";
import { decodeText, looksBinary } from "../support/text.ts";

/** What the board's flash holds, over all of the program's files. */
const FLASH_BYTES = 4 * 1024 * 1024;
/** How many names of modules are looked for. */
const MAX_IMPORTS = 2000;
/** The folders of `sys.path` that are the user's. */
const SEARCH_PATH = ["", "lib/"];

/** It may match inside a string or a comment too, which does no harm. */
const IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(?:\(([^()]*)\)|([\w., \t]*))|\b__import__\(["']([\w.]+)["']/gm;

/** Gathers the program's files. MicroPython compiles them on the board, so a syntax error is a fault there. */
export function build({ name, content, files }: ProgramInput, options: Options): Program {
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
    for (const module of importedBy(path, text)) {
      if (tried.has(module) || tried.size >= MAX_IMPORTS) continue;
      tried.add(module);
      for (const file of [`${module}/__init__.py`, `${module}.py`]) {
        if (!sources.has(file)) addSource(file, files.read(file));
      }
    }
  }
  for (const given of (options.dataFiles ?? []) as readonly string[]) {
    const [path, found] = [normalisePath(given), files.read(given)];
    if (found === undefined) refuse(name, `cannot read ${given}, which the option "dataFiles" names`);
    else if (fits(given, found)) flash.set(/^(\/|\.\.\/|\w:)/.test(path) ? baseName(path) : path, found);
  }

  return {
    ok: diagnostics.length === 0,
    diagnostics,
    symbols: {},
    labels: [],
    segments: [],
    sourceMap: [],
    sources: Object.fromEntries(sources),
    notes: [],
    exporters: {},
    async start({ seed }) {
      // The interpreter and all of the board stay unloaded until now.
      const { startBoard } = await import("./machine.ts");
      return startBoard(name, new Map(Array.from(flash, ([path, each]) => [path, bytesOf(each)])), seed);
    },
  };
}

/** The paths, without an extension, of every module and package that the file's imports might mean. */
function* importedBy(path: string, text: string): Generator<string> {
  for (const [, from = "", bracketed, bare, called] of text.replaceAll("\\\n", " ").matchAll(IMPORT)) {
    const dots = from.search(/[^.]|$/);
    const parents = path.split("/").slice(0, -dots);
    const folders = dots === 0 ? SEARCH_PATH : [parents.map((parent) => `${parent}/`).join("")];
    for (const item of (bracketed ?? bare ?? called).replace(/#.*/g, "").split(",")) {
      const parts = `${from}.${item.trim().split(/\s/)[0]}`.split(".", 16).filter((part) => /^\w+$/.test(part));
      for (let count = 1; count <= parts.length; count++) {
        for (const folder of folders) yield folder + parts.slice(0, count).join("/");
      }
    }
  }
}
