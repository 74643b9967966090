/** Small changes to a program's source, of the kinds that people make by mistake. */

import type { Token } from "../../cores/asm/tokens.ts";
import type { Program } from "../../cores/backend.ts";
import type { Language } from "../../cores/language.ts";
import { groupBy } from "../../cores/support/collections.ts";
import { type FileLine, showPlace } from "../program/file-line.ts";

export interface Mutant extends FileLine {
  /** For people: "`beq` to `bne`". */
  change: string;
  /** The whole line, changed. */
  text: string;
}

type Change = Pick<Mutant, "change" | "text">;

/** A line of data may have hundreds of numbers, and a spec that checks one of them usually checks them all. */
const NUMBERS_A_LINE = 2;
/** The ways to write a number: what comes before the digits and after them, and their base. */
const NUMERALS: readonly [RegExp, number][] = [
  [/^(0x|[$#&])([\da-f]+)()$/i, 16],
  [/^(0b|%)([01]+)()$/i, 2],
  [/^()(\d[\da-f]*)(h)$/i, 16],
  [/^()(\d+)()$/, 10],
];

/** In the order of the lines. Some will not build, or will build to the same program. */
export function mutantsOf(program: Program, language: Language, files: readonly string[]): Mutant[] {
  return files.flatMap((file) => {
    const spans = program.sourceMap.filter((span) => span.file === file && span.kind === "code");
    const codeLines = new Set(spans.map(({ line }) => line));
    const recent = new RecentRegisters(language);
    return program.sources[file].split("\n").flatMap((text, index) => {
      const line = index + 1;
      const tokens = language.lexer.tokenize(text, file, line).filter(({ kind }) => kind !== "comment");
      // A language with no source map has nothing but code.
      const isCode = program.sourceMap.length === 0 ? tokens.length > 0 : codeLines.has(line);
      const changes = [
        ...changedConditions(text, tokens, language),
        ...changedNumbers(text, tokens),
        ...(isCode ? [...recent.changed(text, tokens), ...dropped(text, tokens, language)] : []),
      ];
      return changes.map((change) => ({ file, line, ...change }));
    });
  });
}

/** The changes of each line. */
export function byLine(mutants: readonly Mutant[]): Mutant[][] {
  return [...groupBy(mutants, (mutant) => [showPlace(mutant)]).values()];
}

/** All the changes of so many lines, which are spread evenly. */
export function sampleOf(mutants: readonly Mutant[], count = Number.POSITIVE_INFINITY): Mutant[] {
  const lines = byLine(mutants);
  const length = Math.min(count, lines.length);
  return Array.from({ length }, (_, index) => lines[Math.floor(((index + 0.5) * lines.length) / length)]).flat();
}

function replaced(line: string, token: Token, text: string): Change {
  const start = token.column - 1;
  return {
    change: `\`${token.text}\` to \`${text}\``,
    text: line.slice(0, start) + text + line.slice(start + token.text.length),
  };
}

function inCaseOf({ text }: Token, word: string): string {
  return text === text.toLowerCase() ? word.toLowerCase() : word.toUpperCase();
}

function changedConditions(line: string, tokens: readonly Token[], { opposites = [] }: Language): Change[] {
  return tokens.flatMap((token) => {
    const written = token.text.toLowerCase();
    const other = opposites.find((pair) => pair.includes(written))?.find((each) => each !== written);
    return other === undefined ? [] : [replaced(line, token, inCaseOf(token, other))];
  });
}

function changedNumbers(line: string, tokens: readonly Token[]): Change[] {
  const changes = tokens.flatMap((written) => {
    // A lexer may take the percent sign of a binary number for an operator.
    const isBinary = line[written.column - 2] === "%" && /^[01]+$/.test(written.text);
    const token = isBinary ? { ...written, text: `%${written.text}`, column: written.column - 1 } : written;
    const [pattern, base] = NUMERALS.find(([each]) => token.kind === "number" && each.test(token.text)) ?? [];
    if (!pattern) return [];
    const [, before, digits, after] = pattern.exec(token.text) as string[];
    const next = (Number.parseInt(digits, base) + 1).toString(base).padStart(digits.length, "0");
    return [replaced(line, token, before + next + after)];
  });
  return changes.slice(0, NUMBERS_A_LINE);
}

/** Labels stay, and so does a line that opens a block. A string by itself is a comment. */
function dropped(line: string, tokens: readonly Token[], { emptyStatement = "" }: Language): Change[] {
  const colon = tokens.slice(0, 2).findIndex(({ text }) => text === ":");
  const first = tokens.at(colon < 0 ? 0 : 2);
  if (tokens.every(({ kind }) => kind === "string")) return [];
  if (!first || tokens.at(-1)?.text === ":" || first.text === emptyStatement) return [];
  return [{ change: "drop the line", text: line.slice(0, first.column - 1) + emptyStatement }];
}

/** A slip of the hand gives a register that is in use nearby, and of the same size. */
class RecentRegisters {
  private readonly bits: ReadonlyMap<string, number>;
  /** The latest last. */
  private names: string[] = [];

  constructor({ registers }: Language) {
    this.bits = new Map(registers.map(({ label, bits }) => [label.toLowerCase(), bits]));
  }

  /** Changes the line's last register. Call it for each line of code in turn. */
  changed(line: string, tokens: readonly Token[]): Change[] {
    const used = tokens.filter(({ text }) => this.bits.has(text.toLowerCase()));
    const names = used.map(({ text }) => text.toLowerCase());
    const last = used.at(-1);
    const fits = (name: string): boolean =>
      !names.includes(name) && this.bits.get(name) === this.bits.get(names.at(-1) ?? "");
    const other = this.names.findLast(fits);
    this.names = [...this.names.filter((name) => !names.includes(name)), ...names];
    return last && other !== undefined ? [replaced(line, last, inCaseOf(last, other))] : [];
  }
}
