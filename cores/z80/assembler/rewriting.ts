// What happens to a line's tokens before it is read as a statement.
import type { Pass } from "../../asm/assemble.ts";
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { substitute } from "../../asm/macros.ts";
import { isPrivate, writtenName } from "../../asm/symbols.ts";
import { hasText, type Line, splitAt, type Token, textOf } from "../../asm/tokens.ts";
import { cached } from "../../support/collections.ts";
import { z80Lexer } from "./lexer.ts";

/** Words and underscores in a name that is itself a part of a longer one. */
const MOST_PARTS = 15;
const MAX_PASTED_LENGTH = 1000;

/** Removes C-style comments. Their ends are found in the text, where a `;` or a quote cannot hide them. */
export class BlockComments {
  private readonly linesOf: (file: string) => string[];
  private end: Omit<Place, "text"> | undefined;

  constructor(pass: Pass) {
    this.linesOf = cached((file: string) => pass.sources.opened.get(file)?.text.split("\n") ?? []);
  }

  strip(line: Line): Line {
    if (!this.end && !hasText(line, "/*")) return line;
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
    const lines = this.linesOf(file);
    for (let line = token.line; line <= lines.length; line++) {
      const at = lines[line - 1].indexOf("*/", line === token.line ? token.column + 1 : 0);
      this.end = { file, line, column: at + 3 };
      if (at >= 0) return;
    }
    this.end = { file, line: lines.length + 1, column: 0 };
    throw new SourceError(token, "this comment has no `*/`");
  }
}

/** Splits at the colons from `start` on, except those that answer a `?`. Undefined if there are none. `::` is a part. */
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
      const isDouble = at > start && at === from && !line[at].spaced;
      parts.push(isDouble ? [{ ...line[at], text: "::" }] : line.slice(from, at));
      from = at + 1;
    }
  }
  parts?.push(line.slice(from));
  return parts;
}

/** pasmo's `##`, or sjasmplus's `_` between spaces, joins the words on either side. */
export function paste(line: Line, glue: "##" | "_"): Line {
  if (!hasText(line, glue)) return line;
  const joined: Token[] = [];
  for (let at = 0; at < line.length; at++) {
    const left = joined.at(-1);
    const right = line[at + 1];
    if (line[at].text === glue && left?.kind === "name" && (right?.kind === "name" || right?.kind === "number")) {
      const text = writtenName(left.text) + right.text;
      if (text.length > MAX_PASTED_LENGTH) throw tooLong(left);
      joined[joined.length - 1] = { ...left, text };
      at++;
    } else joined.push(line[at]);
  }
  return joined;
}

/** The tokens of `text`, as if they were written in the place of `token`. */
export function relex(text: string, token: Token): Line {
  if (text.length > MAX_PASTED_LENGTH) throw tooLong(token);
  return substitute([{ ...token, kind: "name" }], () => z80Lexer.tokenize(text, token.file, token.line));
}

/** Replaces the `N` of `row_N`. Undefined if no part of the name has a replacement. */
export function replaceParts(name: Token, replacement: (part: string) => Line | undefined): Line | undefined {
  if (!name.text.includes("_") || isPrivate(name.text) || name.text.length > MAX_PASTED_LENGTH) return undefined;
  const parts = name.text.match(/^[.@]+|_+|[^_]+/g) ?? [];
  let result = "";
  for (let from = 0; from < parts.length; from++) {
    let text = parts[from];
    // What begins with an underscore matches only at the start.
    const reach = from > 0 && text[0] === "_" ? from : Math.min(parts.length, from + MOST_PARTS);
    for (let to = from, joined = ""; to < reach; to++) {
      joined += parts[to];
      const found = replacement(joined);
      if (!found) continue;
      text = textOf(
        found.map((token) => (token.kind === "name" ? { ...token, text: writtenName(token.text) } : token)),
      );
      from = to;
      break;
    }
    result += text;
  }
  return result === name.text ? undefined : relex(result, name);
}

function tooLong(place: Place): SourceError {
  return new SourceError(place, `this makes a name of more than ${MAX_PASTED_LENGTH} characters`);
}

/** Splits at commas, except that `<1,2,3>` is one item. */
export function textItems(tokens: Line): Token[][] {
  const values: Token[][] = [];
  let open: Token[] | undefined;
  for (const part of splitAt(tokens, ",")) {
    if (open) {
      open.push({ ...tokens[0], kind: "symbol", text: "," });
      for (const token of part) open.push(token);
    } else if (part[0]?.text === "<") {
      open = part.slice(1);
      values.push(open);
    } else values.push(part);
    if (open?.at(-1)?.text === ">") {
      open.pop();
      open = undefined;
    }
  }
  return values;
}
