import { SourceError } from "../../asm/diagnostics.ts";
import { Lexer } from "../../asm/lexer.ts";
import type { Token } from "../../asm/tokens.ts";
import { bytesOfCharacters } from "../../support/latin1.ts";
import type { Item } from "./item.ts";
import type { Warn } from "./syntax.ts";

/** A sign is always a token of its own here, because `.eqv` and macros can put a number after it later. */
export const MARS_RULES = [
  ["symbol", /[,():]/],
  ["comment", /#.*/s],
  ["string", /"[^"\\]*(?:\\.?[^"\\]*)*"?/],
  ["name", /\.\dbyte\b/],
  ["number", /'(?:\\[0-7]{3}|\\.|[^'\\])'|(?:\d+(?:\.\d*)?|\.\d+)e[+-]\d[\w.]*|\.?\d[\w.$]*/],
  ["name", /[%a-z_.$\u00c0-\u167f\u1e00-\u1fff\u3040-\ud7ff][\w.$\u00c0-\u167f\u1e00-\u1fff\u3040-\ud7ff]*/],
  ["symbol", /<<|>>>?|[<>=!]=|&&|\|\||\/\//],
] as const;

export const MARS_LEXER = new Lexer(MARS_RULES);

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  b: "\b",
  f: "\f",
  0: "\0",
  "\\": "\\",
  "'": "'",
  '"': '"',
};

export function marsNumber(token: Token): Item {
  const integer = parseInteger(token.text);
  return integer === undefined ? realNumber(token) : { kind: "integer", token, value: integer };
}

export function realNumber(token: Token): Item {
  // RARS has a shorter name for infinity.
  const real = parseReal(token.text.replace(/Inf$/, "1e999"));
  return { kind: real === undefined ? "invalid" : "real", token, value: real ?? 0 };
}

/** A decimal or hexadecimal number of up to 64 bits. */
export function parseLong(text: string): bigint | undefined {
  const [, sign, digits] = /^([+-]?)(0x[\da-f]{1,16}|[1-9]\d{0,19})$/i.exec(text) ?? [];
  if (!digits || BigInt(digits) >= 2n ** 64n) return undefined;
  return sign === "-" ? -BigInt(digits) : BigInt(digits);
}

/** As a signed 32-bit number. The rules are those of Java's `Integer.decode`, and MARS's two additions to it. */
export function parseInteger(text: string): number | undefined {
  if (text[0] === "'") return parseCharacter(text.slice(1, -1));
  if (/^-?[1-9]\d{0,8}$|^0$/.test(text)) return Number(text);
  const parts = /^([+-]?)(?:0x([\da-f]+)|0([0-7]+)|(0|[1-9]\d*))$/i.exec(text);
  if (parts) {
    const [, sign, hex, octal, decimal] = parts;
    const value = Number.parseInt(sign + (hex ?? octal ?? decimal), hex ? 16 : octal ? 8 : 10);
    if (value === (value | 0) || (!sign && hex?.length === 8)) return value | 0;
  }
  if (!/^\d+$/.test(text)) return undefined;
  let wrapped = 0;
  for (const digit of text) wrapped = (wrapped * 10 + Number(digit)) | 0;
  return wrapped;
}

function parseCharacter(inner: string): number | undefined {
  if (inner.length === 1) return inner.charCodeAt(0);
  if (inner.length === 2) return ESCAPES[inner[1]]?.charCodeAt(0);
  const code = Number.parseInt(inner.slice(1), 8);
  return code <= 0xff ? code : undefined;
}

/** What Java's `Double.parseDouble` takes, less its hexadecimal form. */
export function parseReal(text: string): number | undefined {
  const valid = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?[fd]?$/i.test(text) || /^(?:NaN|Infinity)$/.test(text);
  return valid ? Number.parseFloat(text) : undefined;
}

/** One byte for each character. `warn` hears of whatever MARS loses without a word. */
export function marsString({ text }: Token, warn: Warn): Uint8Array {
  const closed = isClosed(text);
  // MARS leaves out the last character whatever it is, unless a backslash has already claimed it.
  const endsInEscape = !closed && isClosed(`${text}"`) && !isClosed(`${text.slice(0, -1)}"`);
  const body = text.slice(1, endsInEscape ? undefined : -1);
  if (!closed)
    warn(`this string has no closing quote${endsInEscape ? "" : ", so its last character is lost"}`, 'end it with `"`');
  const wide = /[^\0-\xff]/u.exec(body)?.[0];
  if (wide) warn(`only the low byte of \`${wide}\` is stored`, "a string holds one byte for each character");
  return bytesOfCharacters(replaceEscapes(body, warn));
}

export function replaceEscapes(body: string, warn: Warn): string {
  return body.replace(/\\(.?)/gs, (written, letter: string) => {
    if (!ESCAPES[letter]) warnOfEscape(written, warn);
    return ESCAPES[letter] ?? letter;
  });
}

export function warnOfEscape(written: string, warn: Warn): void {
  warn(`\`${written}\` is not an escape sequence, so its backslash is left out`, "write `\\\\` for a backslash");
}

/** What stands between the quotes, in a dialect that needs both. */
export function closedString(token: Token): string {
  if (!isClosed(token.text)) throw new SourceError(token, "this string has no closing quote", 'end it with `"`');
  return token.text.slice(1, -1);
}

function isClosed(text: string): boolean {
  let at = 1;
  while (at < text.length - 1) at += text[at] === "\\" ? 2 : 1;
  return at === text.length - 1 && text[at] === '"';
}
