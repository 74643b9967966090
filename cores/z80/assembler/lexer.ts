import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { Lexer } from "../../asm/lexer.ts";

const LETTERS = String.raw`\u00c0-\u024f\u0400-\u04ff`;
const NAME_PART = String.raw`[\w.@?$${LETTERS}]*`;
/** A name may have `!` and `#` in it, but `and#0f` is an instruction and its operand. */
const BEFORE_NUMBER = "org|equ|d[bwsm]|def[bwsml]|if|dup|and|x?or|cp|sub|add|adc|sbc|jp|jr|call|rst|djnz|high|low|mod";
const NAME = String.raw`(?:[a-z_.@${LETTERS}]|\?(?=[a-z_]))${NAME_PART}(?:(?:!(?!=)|#(?!#))${NAME_PART}){0,99}`;

/** `%` and `&` are always symbols: only their position tells an operator from the start of a number. */
export const z80Lexer = new Lexer([
  ["comment", /;.*|\/\/.*/],
  ["name", new RegExp(String.raw`af['\u2019]|\.?(?:${BEFORE_NUMBER})(?=[#!]|\$[\da-f]+\b)|${NAME}`)],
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
