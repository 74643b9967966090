// As much of Sinclair BASIC's stored form as a tape's loader uses.
import { wordAt, wordBytes } from "./reader.ts";

/** Where a program is loaded. */
export const PROGRAM_START = 0x5ccb;
// biome-ignore format: a table
export const KEYWORD = {
  PI: 0xa7, SCREEN$: 0xaa, CODE: 0xaf, VAL: 0xb0, INT: 0xba, SGN: 0xbc, PEEK: 0xbe, USR: 0xc0, NOT: 0xc3, BIN: 0xc4,
  BEEP: 0xd7, INK: 0xd9, PAPER: 0xda, FLASH: 0xdb, BRIGHT: 0xdc, INVERSE: 0xdd, OVER: 0xde, OUT: 0xdf, BORDER: 0xe7,
  REM: 0xea, LOAD: 0xef, LET: 0xf1, PAUSE: 0xf2, POKE: 0xf4, PRINT: 0xf5, RANDOMIZE: 0xf9, CLS: 0xfb, CLEAR: 0xfd,
} as const;
const NUMBER_MARK = 0x0e;
const ENTER = 0x0d;
const MAX_STATEMENT_ITEMS = 500;
/** The system variables through which a loader finds code in its own REM, or after its last line. */
const [PROG, VARS] = [0x5c53, 0x5c4b];

/** A number, or a keyword or character as a string of one, or a string literal with its opening quote. */
export type Item = number | string;

export const keyword = (name: keyof typeof KEYWORD): string => String.fromCharCode(KEYWORD[name]);

/** A number is stored as its digits and then its value, and only the value counts. */
export function numberBytes(value: number): number[] {
  return [...new TextEncoder().encode(String(value)), NUMBER_MARK, 0, 0, ...wordBytes(value), 0];
}

export function lineBytes(number: number, statements: number[][]): number[] {
  const text = [...statements.flatMap((bytes, at) => (at > 0 ? [0x3a, ...bytes] : bytes)), ENTER];
  return [number >> 8, number & 0xff, ...wordBytes(text.length), ...text];
}

function storedNumber(bytes: Uint8Array): number {
  if (bytes[0] === 0) return wordAt(bytes, 2) - (bytes[1] ? 0x10000 : 0);
  const mantissa = (((bytes[1] | 0x80) << 24) | (bytes[2] << 16) | (bytes[3] << 8) | bytes[4]) >>> 0;
  return (bytes[1] & 0x80 ? -1 : 1) * mantissa * 2 ** (bytes[0] - 160);
}

/** The statements from line `first` on, without remarks. */
export function* statementsOf(program: Uint8Array, first: number): Generator<Item[]> {
  for (let at = 0; at + 4 < program.length && program[at] < 0x40; ) {
    const number = (program[at] << 8) | program[at + 1];
    const end = at + 4 + wordAt(program, at + 2);
    if (number >= first) yield* splitLine(program.subarray(at + 4, end));
    at = end;
  }
}

function* splitLine(line: Uint8Array): Generator<Item[]> {
  let items: Item[] = [];
  for (let at = 0; at < line.length && line[at] !== ENTER && line[at] !== KEYWORD.REM; at++) {
    const character = String.fromCharCode(line[at]);
    if (line[at] === NUMBER_MARK) {
      while (typeof items.at(-1) === "string" && /^[\d.eE\xc4]$/.test(String(items.at(-1)))) items.pop();
      items.push(storedNumber(line.subarray(at + 1, at + 6)));
      at += 5;
    } else if (character === '"') {
      let text = character;
      while (++at < line.length && line[at] !== 0x22) text += String.fromCharCode(line[at]);
      items.push(text);
    } else if (character === ":") {
      if (items.length > 0) yield items;
      items = [];
    } else if (line[at] >= 0x10 && line[at] <= 0x17) at += line[at] < 0x16 ? 1 : 2;
    else if (line[at] > 0x20) items.push(character);
  }
  if (items.length > 0) yield items;
}

/** Takes a constant expression off `items`, with the variables at `vars`. NaN if it needs more of BASIC than this. */
export function takeNumber(items: Item[], vars?: number): number {
  if (items.length > MAX_STATEMENT_ITEMS) return Number.NaN;
  let sum = takeProduct(items, vars);
  while (items[0] === "+" || items[0] === "-") sum += (items.shift() === "+" ? 1 : -1) * takeProduct(items, vars);
  return sum;
}

function takeProduct(items: Item[], vars: number | undefined): number {
  let product = takeFactor(items, vars);
  while (items[0] === "*" || items[0] === "/")
    product = items.shift() === "*" ? product * takeFactor(items, vars) : product / takeFactor(items, vars);
  return product;
}

function takeFactor(items: Item[], vars: number | undefined): number {
  const item = items.shift();
  if (typeof item === "number") return item;
  switch (item) {
    case "(": {
      const inner = takeNumber(items, vars);
      return items.shift() === ")" ? inner : Number.NaN;
    }
    case keyword("VAL"): {
      const parts =
        String(items.shift())
          .slice(1)
          .match(/[\d.]+(?:e\+?\d+)?|\S/gi) ?? [];
      return takeNumber(
        parts.map((part) => (/^[\d.]/.test(part) ? Number(part) : part)),
        vars,
      );
    }
    case keyword("CODE"):
      return String(items.shift()).charCodeAt(1) || 0;
    case keyword("PI"):
      return Math.PI;
    case keyword("NOT"):
      return Number(takeFactor(items, vars) === 0);
    case keyword("SGN"):
      return Math.sign(takeFactor(items, vars));
    case keyword("INT"):
      return Math.floor(takeFactor(items, vars));
    case keyword("PEEK"): {
      const address = takeFactor(items, vars);
      const ofVars = vars === undefined ? undefined : wordBytes(vars)[address - VARS];
      return ofVars ?? wordBytes(PROGRAM_START)[address - PROG] ?? Number.NaN;
    }
    default:
      return Number.NaN;
  }
}
