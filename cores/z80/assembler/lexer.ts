import { type Diagnostics, type Place, SourceError } from "../../asm/diagnostics.ts";
import { Lexer, type Token } from "../../asm/tokens.ts";

/** `%` and `&` are always symbols: only their position tells an operator from the start of a number. */
export const z80Lexer = new Lexer([
  ["comment", /;.*|\/\/.*/],
  ["name", /af['’]|(?:[a-z_.@\u00c0-\u024f\u0400-\u04ff]|\?(?=[a-z_]))[\w.@?$\u00c0-\u024f\u0400-\u04ff]*/],
  ["number", /(?:\d|[#$][\da-f])(?:[\w$]|'(?=[\da-f]))*/],
  ["string", /(?:"[^"\\]*(?:\\.[^"\\]*){0,9999}"|'[^']*(?:''[^']*){0,9999}')(?:[zc]\b)?|".*?(?=\*\/|$)/],
  ["symbol", /##|\$\$|<<|>>>?|[<>=!]=|<>|[<>]\?|&&|\|\||\/\*/],
]);

const NUMBER_FORMS: readonly (readonly [RegExp, number])[] = [
  [/^(\d+)d?$/, 10],
  [/^(?:#|\$|0x|&h?)([\da-f]+)$/, 16],
  [/^([\da-f]+)h$/, 16],
  [/^(?:%|0b|&x)([01]+)$/, 2],
  [/^([01]+)b$/, 2],
  [/^(?:&o|0q)([0-7]+)$/, 8],
  [/^([0-7]+)[oq]$/, 8],
];

export function parseNumber(text: string, place: Place): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  const plain = text.toLowerCase().replace(/(?!^)[$'_]/g, "");
  for (const [form, radix] of NUMBER_FORMS) {
    const digits = form.exec(plain)?.[1];
    if (digits === undefined) continue;
    const number = Number.parseInt(digits, radix);
    if (number > 0xffffffff) throw new SourceError(place, `\`${text}\` does not fit in 32 bits`);
    return number | 0;
  }
  const hint = /^[\da-f]+$/.test(plain) ? `hexadecimal is written \`$${text}\` or \`${text}h\`` : undefined;
  throw new SourceError(place, `\`${text}\` is not a number`, hint);
}

const ESCAPES = new Map(Object.entries({ 0: 0, a: 7, b: 8, d: 127, e: 27, f: 12, n: 10, r: 13, t: 9, v: 11 }));
const SPECTRUM_CHARACTERS = new Map(Object.entries({ "£": 0x60, "©": 0x7f, "↑": 0x5e, "\u00a0": 0x20 }));

/** Escapes count only between double quotes. A `z` after the string adds a zero, and a `c` sets its last bit 7. */
export function stringBytes(token: Token, diagnostics: Diagnostics): number[] {
  const quote = token.text[0];
  const end = token.text.lastIndexOf(quote);
  if (end === 0 || !/^[zc]?$/i.test(token.text.slice(end + 1))) {
    throw new SourceError(token, "this string has no closing quote");
  }
  const characters = [...token.text.slice(1, end)];
  const bytes: number[] = [];
  for (let at = 0; at < characters.length; at++) {
    let character = characters[at];
    if (quote === "'" && character === "'") at++;
    else if (quote === '"' && character === "\\") {
      const next = characters[at + 1];
      if (next === undefined) throw new SourceError(token, "this string has no closing quote");
      const code = ESCAPES.get(next.toLowerCase());
      if (code !== undefined || "\\\"'?".includes(next)) {
        character = code === undefined ? next : String.fromCharCode(code);
        at++;
      } else {
        const hint = 'write a character code outside the quotes: `db "text",$41`';
        diagnostics.warn(token, `\`\\${next}\` is not an escape, so the backslash is kept`, hint);
      }
    }
    bytes.push(...characterBytes(character));
  }
  const suffix = token.text.slice(end + 1).toLowerCase();
  if (suffix === "z") bytes.push(0);
  if (suffix === "c" && bytes.length > 0) bytes[bytes.length - 1] |= 0x80;
  return bytes;
}

/** Beyond the Spectrum's own set, a character is one byte in the Windows code page that has it, or else UTF-8. */
function characterBytes(character: string): Iterable<number> {
  const code = SPECTRUM_CHARACTERS.get(character) ?? character.charCodeAt(0);
  if (code < 0x100) return [code];
  if (code >= 0x410 && code < 0x450) return [code - 0x350];
  return new TextEncoder().encode(character);
}
