// What happens to a line's tokens before it is read as a statement.
import type { Pass } from "../../asm/assemble.ts";
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { substitute } from "../../asm/macros.ts";
import { writtenName } from "../../asm/symbols.ts";
import type { Line, Token } from "../../asm/tokens.ts";

const MAX_DEFINE_DEPTH = 20;
const MAX_PASTED_LENGTH = 1000;

/** Removes C-style comments. Their ends are found in the text, where a `;` or a quote cannot hide them. */
export class BlockComments {
  private readonly pass: Pass;
  private readonly texts = new Map<string, string[]>();
  private end: Omit<Place, "text"> | undefined;

  constructor(pass: Pass) {
    this.pass = pass;
  }

  strip(line: Line): Line {
    if (!this.end && !line.some(({ text }) => text === "/*")) return line;
    return line.filter((token) => {
      const { end } = this;
      if (end?.file === token.file && (token.line - end.line || token.column - end.column) < 0) return false;
      this.end = undefined;
      if (token.text === "/*") this.open(token);
      return token.text !== "/*";
    });
  }

  private open(token: Token): void {
    const { file } = token;
    const lines = this.texts.get(file) ?? this.pass.sources.opened.get(file)?.text.split("\n") ?? [];
    this.texts.set(file, lines);
    for (let line = token.line; line <= lines.length; line++) {
      const at = lines[line - 1].indexOf("*/", line === token.line ? token.column + 1 : 0);
      this.end = { file, line, column: at + 3 };
      if (at >= 0) return;
    }
    this.end = { file, line: lines.length + 1, column: 0 };
    throw new SourceError(token, "this comment has no `*/`");
  }
}

/** Splits at the colons from `start` on, except those that answer a `?`. Undefined if there are none. */
export function splitStatements(line: Line, start: number): Line[] | undefined {
  let parts: Line[] | undefined;
  let from = 0;
  let questions = 0;
  for (let at = start; at < line.length; at++) {
    const { text } = line[at];
    if (text === "?") questions++;
    else if (text === ":" && questions > 0) questions--;
    else if (text === ":") {
      parts ??= [];
      parts.push(line.slice(from, at));
      from = at + 1;
    }
  }
  parts?.push(line.slice(from));
  return parts;
}

/** pasmo's `##` joins the words on either side. */
export function paste(line: Line): Line {
  if (!line.some(({ text }) => text === "##")) return line;
  const joined: Token[] = [];
  for (let at = 0; at < line.length; at++) {
    const left = joined.at(-1);
    const right = line[at + 1];
    if (line[at].text === "##" && left?.kind === "name" && (right?.kind === "name" || right?.kind === "number")) {
      const text = writtenName(left.text) + right.text;
      if (text.length > MAX_PASTED_LENGTH)
        throw new SourceError(left, `\`##\` makes a name of more than ${MAX_PASTED_LENGTH} characters`);
      joined[joined.length - 1] = { ...left, text };
      at++;
    } else joined.push(line[at]);
  }
  return joined;
}

export function applyDefines(line: Line, defines: ReadonlyMap<string, Line>, pass: Pass): Line {
  let result = line;
  for (let depth = 0; result.some(({ text }) => defines.has(text)); depth++) {
    if (depth === MAX_DEFINE_DEPTH) throw new SourceError(line[0], "a `define` on this line expands to itself");
    result = substitute(result, ({ text }) => defines.get(text));
    pass.sources.chargeFor(result, line[0]);
  }
  return result;
}
