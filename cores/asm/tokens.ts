import { type Place, SourceError } from "./diagnostics.ts";

export type TokenKind = "name" | "number" | "string" | "symbol" | "comment";

/** Text as written. What a number or a string means is for the dialect to say, when it comes to use it. */
export interface Token extends Place {
  kind: TokenKind;
  /** White space, or the start of the line, comes before it. */
  spaced: boolean;
}

/** A line's tokens, without its comment. Never empty. */
export type Line = readonly Token[];

/** Tokens as they were written, near enough for a message or a file name. */
export function textOf(tokens: readonly Token[]): string {
  return tokens.map((token, index) => (index > 0 && token.spaced ? ` ${token.text}` : token.text)).join("");
}

export function hasText(tokens: readonly Token[], text: string): boolean {
  for (let at = 0; at < tokens.length; at++) if (tokens[at].text === text) return true;
  return false;
}

/** 1 for an opening bracket, -1 for a closing one, and otherwise 0. `pair` is the two brackets. */
export function depthChange({ text }: Token, pair = "()"): number {
  return text === pair[0] ? 1 : text === pair[1] ? -1 : 0;
}

/** The index of the token that closes the bracket at `opening`, or -1. */
export function closingBracket(tokens: readonly Token[], opening: number, pair: string): number {
  let depth = 0;
  for (let at = opening; at < tokens.length; at++) {
    depth += depthChange(tokens[at], pair);
    if (depth === 0) return at;
  }
  return -1;
}

/** Splits at a separator that stands outside all brackets. No tokens give no parts. */
export function splitAt(tokens: readonly Token[], separator: string): Token[][] {
  const parts: Token[][] = [];
  let from = 0;
  let depth = 0;
  for (let at = 0; at < tokens.length; at++) {
    const { text } = tokens[at];
    if (text === "(" || text === "[") depth++;
    else if (text === ")" || text === "]") depth--;
    else if (text === separator && depth <= 0) {
      parts.push(tokens.slice(from, at));
      from = at + 1;
    }
  }
  if (tokens.length > 0) parts.push(tokens.slice(from));
  return parts;
}

/** Reads a run of tokens from left to right. */
export class Cursor {
  readonly tokens: readonly Token[];
  index = 0;
  private readonly context: Place;

  /** `context` is blamed if something is missing and there is no token at all. */
  constructor(tokens: readonly Token[], context: Place = tokens[0]) {
    this.tokens = tokens;
    this.context = context;
  }

  get done(): boolean {
    return this.index >= this.tokens.length;
  }

  /** The next token's place, or the one just past the last. */
  get place(): Place {
    if (!this.done) return this.tokens[this.index];
    const last = this.tokens.at(-1) ?? this.context;
    return { file: last.file, line: last.line, column: last.column + last.text.length, text: "" };
  }

  peek(ahead = 0): Token | undefined {
    // Reading past the end of an array would make the engine throw away its optimised code.
    return this.index + ahead < this.tokens.length ? this.tokens[this.index + ahead] : undefined;
  }

  /** `wanted` says what should have come, for the error if nothing does. */
  next(wanted: string): Token {
    if (this.done) throw this.unexpected(wanted);
    return this.tokens[this.index++];
  }

  nextOf(kind: TokenKind, wanted: string): Token {
    if (this.peek()?.kind !== kind) throw this.unexpected(wanted);
    return this.tokens[this.index++];
  }

  /** Takes the next token if it is `text`, which is given in lower case. */
  accept(text: string): boolean {
    if (this.index >= this.tokens.length) return false;
    const next = this.tokens[this.index].text;
    if (next !== text && (next.length !== text.length || next.toLowerCase() !== text)) return false;
    this.index++;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.unexpected(`\`${text}\``);
  }

  expectEnd(): void {
    if (!this.done) throw this.unexpected("nothing more");
  }

  rest(): Token[] {
    const rest = this.tokens.slice(this.index);
    this.index = this.tokens.length;
    return rest;
  }

  unexpected(wanted: string): SourceError {
    const found = this.peek()?.text;
    if (found === undefined) return new SourceError(this.place, `expected ${wanted}`);
    return new SourceError(this.place, `expected ${wanted}, found \`${found}\``, typographyHint(found));
  }
}

/** Word processors and web pages swap these in unasked, and they are hard to see. */
export function typographyHint(text: string): string | undefined {
  if (/[“”„‘’]/.test(text)) return "this is a curly quote from a word processor; type a straight one";
  if (/[–—−]/.test(text)) return "this is a typographic dash; type a minus sign";
  if (/[\uff01-\uff5e]/.test(text)) return "this is a full-width character; type the ASCII one";
  return undefined;
}

/** A lexer stops following a string at its 10,000th escape, so that no pattern runs out of stack. */
export function unclosedString(token: Token, noun: "string" | "text"): SourceError {
  const escapes = token.text.match(/\\./g)?.length ?? 0;
  return escapes >= 9999
    ? new SourceError(token, `this ${noun} has more than 9,999 escapes`, "split it into shorter ones")
    : new SourceError(token, `this ${noun} has no closing quote`);
}
