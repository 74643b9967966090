// As much of Sinclair BASIC's stored form as a tape's loader uses.
import { wordAt, wordBytes } from "./reader.ts";

/** Where a program is loaded. */
export const PROGRAM_START = 0x5ccb;
// biome-ignore format: a table
export const KEYWORD = {
  PI: 0xa7, SCREEN$: 0xaa, CODE: 0xaf, VAL: 0xb0, LEN: 0xb1, SIN: 0xb2, COS: 0xb3, EXP: 0xb9, INT: 0xba, SQR: 0xbb,
  SGN: 0xbc, ABS: 0xbd, PEEK: 0xbe, USR: 0xc0, NOT: 0xc3, BIN: 0xc4, "<=": 0xc7, ">=": 0xc8, "<>": 0xc9, THEN: 0xcb,
  TO: 0xcc, STEP: 0xcd, BEEP: 0xd7, CIRCLE: 0xd8, INK: 0xd9, PAPER: 0xda, FLASH: 0xdb, BRIGHT: 0xdc, INVERSE: 0xdd,
  OVER: 0xde, OUT: 0xdf, READ: 0xe3, DATA: 0xe4, RESTORE: 0xe5, BORDER: 0xe7, REM: 0xea, FOR: 0xeb, "GO TO": 0xec,
  LOAD: 0xef, LET: 0xf1, PAUSE: 0xf2, NEXT: 0xf3, POKE: 0xf4, PRINT: 0xf5, PLOT: 0xf6, RANDOMIZE: 0xf9, IF: 0xfa,
  CLS: 0xfb, DRAW: 0xfc, CLEAR: 0xfd,
} as const;
const NUMBER_MARK = 0x0e;
const ENTER = 0x0d;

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

export interface Statement {
  line: number;
  /** The address of the line after it. */
  nextLine: number;
  items: Item[];
}

/** Without remarks. What follows THEN is a statement of its own. */
export function* statementsOf(program: Uint8Array): Generator<Statement> {
  for (let at = 0; at + 4 < program.length && program[at] < 0x40; ) {
    const line = (program[at] << 8) | program[at + 1];
    const end = at + 4 + wordAt(program, at + 2);
    for (const items of splitLine(program.subarray(at + 4, end))) yield { line, nextLine: PROGRAM_START + end, items };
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
    } else if (character === ":" || line[at] === KEYWORD.THEN) {
      if (items.length > 0) yield items;
      items = [];
    } else if (line[at] >= 0x10 && line[at] <= 0x17) at += line[at] < 0x16 ? 1 : 2;
    else if (line[at] > 0x20) items.push(character);
  }
  if (items.length > 0) yield items;
}
