// Comments, numbers, strings and operators as GNU as reads them.
import { type BinaryOperator, cOperators, type Grammar, operatorsByLevel } from "../../../asm/expression.ts";
import { Lexer } from "../../../asm/lexer.ts";
import type { Token } from "../../../asm/tokens.ts";
import { bytesOf } from "../../../support/files.ts";
import type { Item } from "../item.ts";
import { closedString, MARS_RULES, marsNumber, parseLong, warnOfEscape } from "../literals.ts";
import type { Warn } from "../syntax.ts";

const BLOCK_COMMENT = /\/\*.*?(?:\*\/|$)/s;
const NO_COMMENT_INSIDE = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'\\?[^\n]'|(?:#|\/\/)[^\n]*/;
const BLOCK_COMMENTS = new RegExp(`${NO_COMMENT_INSIDE.source}|(${BLOCK_COMMENT.source})`, "gs");

/** Spaces keep every token's line and column. */
function blankBlockComments(text: string): string {
  if (!text.includes("/*")) return text;
  return text.replace(BLOCK_COMMENTS, (found, comment) => (comment ? found.replace(/[^\n]/g, " ") : found));
}

const GNU_RULES = [["comment", /\/\/.*/s], ...MARS_RULES] as const;
export const GNU_LEXER = new Lexer(GNU_RULES, blankBlockComments);
/** For dialects in which `#define` is no comment. */
export const DEFINE_LEXER = new Lexer([["name", /#define(?=\s)(?<=^\s*#define)/], ...GNU_RULES], blankBlockComments);

export function gnuNumber(token: Token): Item {
  const long = token.text.length > 9 ? parseLong(token.text) : undefined;
  if (long === undefined) return marsNumber(token);
  const fits = long >= -(2 ** 31) && long < 2 ** 32;
  return { kind: fits ? "integer" : "long", token, value: Number(BigInt.asIntN(32, long)) };
}

const ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };

/** UTF-8, with the escapes of C. */
export function gnuString(token: Token, warn: Warn): number[] {
  const bytes: number[] = [];
  for (const [piece, octal, hex, letter] of closedString(token).matchAll(
    /\\(?:([0-7]{1,3})|x([\da-f]+)|(.))|[^\\]+/gisu,
  )) {
    if (octal) bytes.push(Number.parseInt(octal, 8) & 0xff);
    else if (hex) bytes.push(Number.parseInt(hex.slice(-2), 16));
    else if (letter in ESCAPES) bytes.push(ESCAPES[letter]);
    else {
      if (letter && !`\\"'`.includes(letter)) warnOfEscape(piece, warn);
      for (const byte of bytesOf(letter ?? piece)) bytes.push(byte);
    }
  }
  return bytes;
}

/** Unlike in C, the bit operators bind tighter than `+`, and a comparison that holds is -1. */
export function gnuOperators(): Grammar["binary"] {
  const [logical, others] = [cOperators(1), cOperators(-1)];
  const operator = (name: string): BinaryOperator["apply"] => {
    const { binary } = name === "&&" || name === "||" ? logical : others;
    // GNU as works in 64 bits, where an address such as 0xffff0000 is positive.
    return (binary.get(name === ">>" ? ">>>" : name) as BinaryOperator).apply;
  };
  return operatorsByLevel(["||", "&&", "== != < > <= >=", "+ -", "| & ^", "* / % << >>"], operator);
}

/** There is one thread, and its pointer is 0, so the way to one of its variables is that variable's address. */
export function withThreadLocals(unary: Grammar["unary"]): Grammar["unary"] {
  const halves = [...unary].filter(([name]) => name[0] === "%");
  return new Map([...unary, ...halves.map(([name, half]) => [name.replace("%", "%tprel_"), half] as const)]);
}
