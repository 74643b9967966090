/** Finds the files that make one program with a main file, as MARS's `p` assembles all the files of a folder. */

import type { Token } from "../../cores/asm/tokens.ts";
import { LIMITS } from "../../cores/limits.ts";
import { type Content, extensionOf } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { backendOf } from "./machines.ts";

/** What a source has to do with other files. */
interface Labels {
  defined: Set<string>;
  /** Defined here, and `.globl`. */
  shared: string[];
  /** Every name in it, labels or not. */
  mentioned: Set<string>;
}

export function canLink(machine: string): boolean {
  return backendOf(machine).options.link?.type === "files";
}

export function isLinkable(machine: string, name: string): boolean {
  return [backendOf(machine).extensions[0], ".asm"].includes(extensionOf(name));
}

/** Whether it looks like a part for another file to use: it shares labels, and has no `main`. */
export function isLibrary(machine: string, content: Content): boolean {
  if (!canLink(machine)) return false;
  const { shared, defined } = labelsOf(machine, [content]);
  return shared.length > 0 && !defined.has("main");
}

/**
 * The names of the `others` to link with the `program`. Unlike MARS, this takes a file only if it has a label that is
 * needed, or is an exception handler, so that a draft in the same folder does no harm. `called` gives the labels that
 * a spec may use.
 */
export function filesToLink(
  machine: string,
  program: readonly Content[],
  others: ReadonlyMap<string, Content>,
  called: () => readonly string[],
): string[] {
  if (others.size === 0) return [];
  const { defined, mentioned, shared } = labelsOf(machine, program);
  const needed = new Set([...mentioned, ...called()]);
  const taken = new Set(shared);
  // `lib.s` is likelier to be meant than `lib_old.s`.
  const waiting = Array.from(others, ([name, content]) => ({ name, ...labelsOf(machine, [content]) })).sort(
    (a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1),
  );
  const isWanted = (file: Labels): boolean => {
    if (file.shared.some((label) => taken.has(label) || (label === "main" && defined.has(label)))) return false;
    const isHandler = file.mentioned.has(".ktext") && !file.mentioned.has(".text") && !needed.has(".ktext");
    return isHandler || file.shared.some((label) => needed.has(label) && !defined.has(label));
  };
  const linked: string[] = [];
  for (let next = waiting.findIndex(isWanted); next >= 0; next = waiting.findIndex(isWanted)) {
    const [file] = waiting.splice(next, 1);
    linked.push(file.name);
    for (const label of file.shared) taken.add(label);
    for (const name of file.mentioned) if (!file.defined.has(name)) needed.add(name);
  }
  return linked.sort();
}

function labelsOf(machine: string, sources: readonly Content[]): Labels {
  const { lexer } = backendOf(machine).language;
  const lines = sources
    .filter(({ length }) => length <= LIMITS.sourceBytes)
    .flatMap((source) => decodeText(source).text.split("\n"))
    .map((text) => lexer.tokenize(text, "", 0));
  const names = (tokens: readonly Token[]): string[] =>
    tokens.flatMap(({ kind, text }) => (kind === "name" ? text : []));
  const defined = new Set(lines.flatMap((line) => names(line.filter((_, at) => line[at + 1]?.text === ":"))));
  const declared = lines.flatMap((line) => (line.some(({ text }) => /^\.globa?l$/i.test(text)) ? names(line) : []));
  return { defined, shared: declared.filter((name) => defined.has(name)), mentioned: new Set(lines.flatMap(names)) };
}
