import type { Token, TokenKind } from "./tokens.ts";

/** A token apart from its place. `width` counts the white space before it too. */
export interface Spelling {
  kind: TokenKind;
  text: string;
  width: number;
}

type Rule = readonly [TokenKind, RegExp];

/** Splits lines by a dialect's rules, for its assembler and for the editor's colours. */
export class Lexer {
  private readonly rules: readonly { kind: TokenKind; looksBehind: boolean }[];
  private readonly pattern: RegExp;
  /** Takes out of a whole file the comments that may span lines. */
  readonly prepare: (text: string) => string;

  /**
   * The first rule that matches wins, ignoring case; any other character is a symbol. No capturing groups.
   * The same text must always be of the same kind, unless its rule looks behind.
   */
  constructor(rules: readonly Rule[], prepare = (text: string) => text) {
    this.prepare = prepare;
    const all: Rule[] = [...rules, ["symbol", /\S/]];
    this.rules = all.map(([kind, { source }]) => ({ kind, looksBehind: source.includes("(?<") }));
    this.pattern = new RegExp(`\\s*(?:${all.map(([, rule]) => `(${rule.source})`).join("|")})`, "giy");
  }

  tokenize(text: string, file: string, line: number): Token[] {
    const spellings: Spelling[] = [];
    this.spell(text, new Map(), spellings);
    return tokensOf(spellings, 0, spellings.length, file, line);
  }

  /** Adds a line's spellings to `into`. Lines that share `known` are split sooner, and share their spellings. */
  spell(text: string, known: Map<string, Spelling>, into: Spelling[]): void {
    const pieces = text.match(this.pattern) ?? [];
    for (let at = 0, start = 0; at < pieces.length; at++) {
      const spelling = known.get(pieces[at]) ?? this.learn(text, start, known);
      into.push(spelling);
      start += spelling.width;
    }
  }

  private learn(text: string, start: number, known: Map<string, Spelling>): Spelling {
    this.pattern.lastIndex = start;
    const match = this.pattern.exec(text) as RegExpExecArray;
    let group = 1;
    while (match[group] === undefined) group++;
    const { kind, looksBehind } = this.rules[group - 1];
    const spelling = { kind, text: match[group], width: match[0].length };
    if (kind !== "comment" && !looksBehind) known.set(match[0], spelling);
    return spelling;
  }
}

/** Gives each spelling its place. Those from `start` to `end` are one line. */
export function tokensOf(
  spellings: readonly Spelling[],
  start: number,
  end: number,
  file: string,
  line: number,
): Token[] {
  const tokens = new Array<Token>(end - start);
  let column = 1;
  for (let at = start; at < end; at++) {
    const { kind, text, width } = spellings[at];
    column += width;
    const spaced = at === start || width > text.length;
    tokens[at - start] = { kind, text, file, line, column: column - text.length, spaced };
  }
  return tokens;
}
