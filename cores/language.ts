import type { RegisterInfo } from "./architecture.ts";
import type { Lexer } from "./asm/lexer.ts";
import { pathBeside } from "./support/files.ts";

/** An entry of the editor's help and completion. */
export interface Help {
  name: string;
  forms: readonly string[];
  summary: string;
}

/** What can be known of a machine's source without building it. */
export interface Language {
  name: string;
  lexer: Lexer;
  /** It starts a comment that runs to the end of the line. */
  commentMark: string;
  instructions: readonly Help[];
  directives: readonly Help[];
  registers: readonly RegisterInfo[];
  /** Other names, in lower case, and the register that each means. */
  registerAliases: Readonly<Record<string, string>>;
  /** The paths of the files that the file at `path` may include or import. Some may not exist. */
  includes(path: string, text: string): string[];
  /** Pairs of words or signs, in lower case, whose conditions are each other's opposite. */
  opposites?: readonly (readonly string[])[];
  /** What must stand in the place of a statement that is taken out. */
  emptyStatement?: string;
  /** Only for a language that is not assembly: the grammar that an editor should read it with. */
  grammar?: "python";
  /** Only for a language that is not assembly: it matches a line that defines a name, and captures the name. */
  definition?: RegExp;
}

/** `Language.opposites` from text such as "beq/bne blt/bge". */
export function pairsIn(text: string): string[][] {
  return text.split(" ").map((pair) => pair.split("/"));
}

/** `Language.includes` for assembly, where the directive may have a dot or a hash before it. */
export function assemblyIncludes(path: string, text: string): string[] {
  return Array.from(text.matchAll(/^[ \t]*[.#]?include[ \t]+"([^"\n]+)"/gim), ([, name]) => pathBeside(path, name));
}
