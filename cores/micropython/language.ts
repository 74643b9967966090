import { Lexer } from "../asm/lexer.ts";
import { type Language, pairsIn } from "../language.ts";

/** The folders of `sys.path` that are the user's. */
const SEARCH_PATH = ["", "lib/"];

/** It may match inside a string or a comment too, which does no harm. */
const IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]+([\w\p{L}.]+)[ \t]+)?import\b[ \t]*(?:\(([^()]*)\)|([\w\p{L}., \t]*))|\b__import__\(["']([\w\p{L}.]+)["']/gmu;

export const python: Language = {
  name: "Python",
  lexer: new Lexer([
    ["comment", /#.*/],
    ["string", /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?/],
    ["number", /\d[\w.]*/],
    ["name", /\w+/],
    ["symbol", /<<|>>|[<>=!]=/],
  ]),
  commentMark: "#",
  opposites: pairsIn("==/!= </>= >/<= and/or"),
  emptyStatement: "pass",
  instructions: [],
  directives: [],
  registers: [],
  registerAliases: {},
  includes: (path, text) =>
    [...new Set(importedBy(path, text))].flatMap((module) => [`${module}/__init__.py`, `${module}.py`]),
  grammar: "python",
  definition: /^\s*(?:async +)?(?:def|class) +(\w+)/,
};

/** The paths, without an extension, of every module and package that the file's imports might mean. */
function* importedBy(path: string, text: string): Generator<string> {
  for (const [, from = "", bracketed, bare, called] of text.replaceAll("\\\n", " ").matchAll(IMPORT)) {
    const dots = from.search(/[^.]|$/);
    const parents = path.split("/").slice(0, -dots);
    const folders = dots === 0 ? SEARCH_PATH : [parents.map((parent) => `${parent}/`).join("")];
    for (const item of (bracketed ?? bare ?? called).replace(/#.*/g, "").split(",")) {
      const parts = `${from}.${item.trim().split(/\s/)[0]}`.split(".", 16).filter((part) => /^[\w\p{L}]+$/u.test(part));
      for (let count = 1; count <= parts.length; count++) {
        for (const folder of folders) yield folder + parts.slice(0, count).join("/");
      }
    }
  }
}
