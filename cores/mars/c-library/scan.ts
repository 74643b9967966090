/** How `scanf`, `strtol` and `strtod` read. */

import { bytesOfCharacters } from "../../support/latin1.ts";
import { bytesOfInteger, bytesOfReal, type Call } from "./call.ts";
import { INTEGER_BYTES } from "./format.ts";

export const EOF = -1;

/** Bytes, with room to put one back. */
export interface Input {
  take(): number;
  putBack(byte: number): void;
}

const DIRECTIVE = /(\s+)|%(\*?)(\d*)(hh|ll|[hljztL]?)(\[\^?\]?[^\]]*\]|.)|./gs;
const SPACES = " \t\n\v\f\r";
const LONGEST_NUMBER = 400;
const RADIXES: Readonly<Record<string, number | undefined>> = { d: 10, u: 10, i: 0, o: 8, x: 16, X: 16, p: 16 };
/** These match every start of a number. */
const INTEGER_STARTS: Readonly<Record<number, RegExp>> = {
  0: /^[+-]?(?:[1-9]\d*|0[0-7]*|0x[\da-f]*)?$/i,
  8: /^[+-]?[0-7]*$/,
  10: /^[+-]?\d*$/,
  16: /^[+-]?(?:0x)?[\da-f]*$/i,
};
const REAL_START = /^[+-]?(?:\.|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d*)?|i|inf?|n|nan?)?$/i;

/** The number that a text starts with, and how many characters it takes. Radix 0 means that of C source. */
export function leadingInteger(text: string, radix: number): [value: bigint, length: number] {
  const [start, sign] = /^[ \t-\r]*([+-]?)/.exec(text) as RegExpExecArray;
  const hexadecimal = (radix === 0 || radix === 16) && /^0x[\da-f]/i.test(text.slice(start.length));
  const first = start.length + (hexadecimal ? 2 : 0);
  const base = hexadecimal ? 16 : radix || (text[first] === "0" ? 8 : 10);
  let [value, end] = [0n, first];
  for (; end < Math.min(text.length, first + LONGEST_NUMBER); end++) {
    const digit = Number.parseInt(text[end], base);
    if (Number.isNaN(digit)) break;
    value = value * BigInt(base) + BigInt(digit);
  }
  return [sign === "-" ? -value : value, end > first ? end : 0];
}

export function leadingReal(text: string): [value: number, length: number] {
  const found = /^[ \t-\r]*([+-]?)(?:((?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)|(inf(?:inity)?)|nan)/i.exec(text);
  if (!found) return [0, 0];
  const [all, sign, digits, infinite] = found;
  return [Number(sign + (digits ?? (infinite ? "Infinity" : "NaN"))), all.length];
}

/** Takes the format and the pointers from the call. Gives how many values were stored, or `EOF`. */
export function scan(call: Call, input: Input): number {
  const format = call.string();
  call.takeRest("dots");
  let [stored, taken, ended] = [0, 0, false];
  const takeWhile = (most: number, wanted: (character: string, before: string) => boolean): string => {
    let text = "";
    while (text.length < most) {
      const byte = input.take();
      ended = byte === EOF;
      if (ended) break;
      if (!wanted(String.fromCharCode(byte), text)) {
        input.putBack(byte);
        break;
      }
      text += String.fromCharCode(byte);
    }
    taken += text.length;
    return text;
  };
  const takeNumber = (most: number, start: RegExp): string =>
    takeWhile(Math.min(most, LONGEST_NUMBER), (character, before) => start.test(before + character));

  /** The bytes to store, or nothing if the input does not fit. */
  const convert = (letter: string, width: number, size: string): Uint8Array | undefined => {
    const most = width || (letter === "c" ? 1 : Number.POSITIVE_INFINITY);
    const radix = RADIXES[letter];
    if (radix !== undefined || letter === "n") {
      const [value, length] =
        radix === undefined ? [taken, 1] : leadingInteger(takeNumber(most, INTEGER_STARTS[radix]), radix);
      return length ? bytesOfInteger(value, INTEGER_BYTES[size] ?? 4) : undefined;
    }
    if (/[aefg]/i.test(letter) && letter.length === 1) {
      const [value, length] = leadingReal(takeNumber(most, REAL_START));
      return length ? bytesOfReal(value, size ? "double" : "single") : undefined;
    }
    const text = takeWhile(most, characterTest(letter));
    return text ? bytesOfCharacters(letter === "c" ? text : `${text}\0`) : undefined;
  };

  for (const [written, spaces, skipped, width, size, letter] of format.matchAll(DIRECTIVE)) {
    if (spaces || (letter && !"cn[".includes(letter[0])))
      takeWhile(Number.POSITIVE_INFINITY, (character) => SPACES.includes(character));
    if (spaces) continue;
    const isLiteral = !letter || letter === "%";
    const found = isLiteral ? takeWhile(1, (each) => each === written.at(-1)) : convert(letter, Number(width), size);
    if (!found) return ended && stored === 0 ? EOF : stored;
    if (typeof found === "string" || skipped) continue;
    call.store(call.int(), found);
    if (letter !== "n") stored++;
  }
  return stored;
}

/** For `%c`, `%s` and `%[a-z]`. Any other conversion matches nothing. */
function characterTest(conversion: string): (character: string) => boolean {
  if (conversion === "s") return (character) => !SPACES.includes(character);
  if (conversion[0] !== "[") return () => conversion === "c";
  const negated = conversion[1] === "^";
  const members = new Set<number>();
  for (const [, from, to = from] of conversion.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gs)) {
    for (let code = from.charCodeAt(0); code <= to.charCodeAt(0); code++) members.add(code);
  }
  return (character) => members.has(character.charCodeAt(0)) !== negated;
}
