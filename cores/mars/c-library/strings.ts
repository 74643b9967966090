/** `<string.h>`, `<ctype.h>`, and the routines that read a number from a string. */

import { bytesOfCharacters, charactersOf } from "../../support/latin1.ts";
import type { Precision } from "../cpu/core.ts";
import type { Call, Routine, Routines } from "./call.ts";
import { allocate } from "./heap.ts";
import { leadingInteger, leadingReal } from "./scan.ts";

/** Each class of characters, with its bit in the table of glibc and in that of picolibc. Their macros read those. */
// biome-ignore format: one class to a line
const CLASSES: Readonly<Record<string, readonly [members: RegExp, glibc: number, picolibc: number]>> = {
  isupper: [/[A-Z]/, 0x100, 1],
  islower: [/[a-z]/, 0x200, 2],
  isalpha: [/[a-zA-Z]/, 0x400, 0],
  isdigit: [/\d/, 0x800, 4],
  isxdigit: [/[\da-fA-F]/, 0x1000, 0x40],
  isspace: [/[ \t-\r]/, 0x2000, 8],
  isprint: [/[ -~]/, 0x4000, 0],
  isgraph: [/[!-~]/, 0x8000, 0],
  isblank: [/[ \t]/, 1, 0],
  iscntrl: [/[^ -~\x80-\uffff]/, 2, 0x20],
  ispunct: [/[!-/:-@[-`{-~]/, 4, 0x10],
  isalnum: [/[a-zA-Z\d]/, 8, 0],
};
const PICOLIBC_SPACE = 0x80;
/** A table of glibc has room for a signed and an unsigned `char`. */
const [LOWEST_CHARACTER, TABLE_LENGTH] = [-128, 384];
const RANGE_ERROR = 34;

function classBits(code: number, library: 1 | 2): number {
  const character = String.fromCharCode(code);
  return Object.values(CLASSES).reduce((bits, each) => (each[0].test(character) ? bits | each[library] : bits), 0);
}

const upper = (code: number): number => (code >= 97 && code <= 122 ? code - 32 : code);
const lower = (code: number): number => (code >= 65 && code <= 90 ? code + 32 : code);

export function fillCharacterTable(call: Call): void {
  const table = call.addressOf("_ctype_") + 1;
  for (let code = 0; code < 128; code++)
    call.guest.memory.poke(table + code, 1, code === 32 ? classBits(code, 2) | PICOLIBC_SPACE : classBits(code, 2));
}

/** Gives the address of a pointer to the table, which is made when it is first asked for. */
function glibcTable(index: number, size: number, entry: (code: number) => number): Routine {
  return (call) => {
    const pointer = call.addressOf("__ctype_tables") + 4 * index;
    if (call.word(pointer)) return pointer;
    const table = allocate(call, size * TABLE_LENGTH);
    for (let at = 0; at < TABLE_LENGTH; at++) call.storeInteger(table + size * at, entry(at + LOWEST_CHARACTER), size);
    call.setWord(pointer, table - size * LOWEST_CHARACTER);
    return pointer;
  };
}

function difference(a: string, b: string, fold = (code: number): number => code): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const gap = fold(a.charCodeAt(at) || 0) - fold(b.charCodeAt(at) || 0);
    if (gap !== 0) return gap;
  }
  return 0;
}

/** How many characters at the start of the text are in the set, or are not. */
function span(text: string, set: string, inside: boolean): number {
  const members = new Set(set);
  let length = 0;
  while (length < text.length && members.has(text[length]) === inside) length++;
  return length;
}

/** A routine whose first argument is a string, and that gives a pointer into it or `NULL`. */
function finding(find: (text: string, call: Call) => number): Routine {
  return (call) => {
    const address = call.int();
    const index = find(call.stringAt(address), call);
    return index < 0 ? 0 : address + index;
  };
}

/** `strtol` and its like say where the number ended. */
function parsing<T>(call: Call, parse: (text: string) => [T, number]): T {
  const [address, end] = [call.int(), call.int()];
  const [value, length] = parse(call.stringAt(address));
  if (end) call.storeInteger(end, address + length);
  return value;
}

function toInteger(bits: bigint, isSigned: boolean): Routine {
  const highest = (1n << (isSigned ? bits - 1n : bits)) - 1n;
  const lowest = isSigned ? ~highest : -highest;
  return (call) => {
    const value = parsing(call, (text) => leadingInteger(text, call.int()));
    if (value >= lowest && value <= highest) return value;
    call.setWord(call.addressOf("errno"), RANGE_ERROR);
    return isSigned && value < 0n ? lowest : highest;
  };
}

export function stringRoutines(): Routines {
  const character = (call: Call): string => String.fromCharCode(call.int() & 0xff);
  const memmove: Routine = (call) => {
    const to = call.int();
    call.store(to, call.guest.read(call.int(), call.unsigned()));
    return to;
  };
  const memcmp: Routine = (call) => {
    const [a, b, count] = [call.int(), call.int(), call.unsigned()];
    return difference(charactersOf(call.guest.read(a, count)), charactersOf(call.guest.read(b, count)));
  };
  const append = (call: Call, to: number, text: string): number => {
    call.storeString(to + call.stringAt(to).length, text);
    return to;
  };
  const atoi: Routine = (call) => leadingInteger(call.string(), 10)[0];
  const toReal =
    (precision: Precision): Routine =>
    (call) =>
      call.giveReal(precision, parsing(call, leadingReal));
  const classes = Object.entries(CLASSES).map(([name, [members, bit]]): [string, Routine] => [
    name,
    (call) => (members.test(String.fromCharCode(call.int())) ? bit : 0),
  ]);
  return {
    memmove,
    memcpy: memmove,
    memcmp,
    bcmp: memcmp,
    memset(call) {
      const [to, byte] = [call.int(), call.int()];
      call.fill(to, call.unsigned(), byte);
      return to;
    },
    memchr(call) {
      const [address, byte] = [call.int(), call.int() & 0xff];
      const index = call.guest.read(address, call.unsigned()).indexOf(byte);
      return index < 0 ? 0 : address + index;
    },
    strlen: (call) => call.string().length,
    strnlen: (call) => call.stringAt(call.int(), call.unsigned()).length,
    strcpy: (call) => call.storeString(call.int(), call.string()),
    stpcpy(call) {
      const [to, text] = [call.int(), call.string()];
      return call.storeString(to, text) + text.length;
    },
    strncpy(call) {
      const [to, from, count] = [call.int(), call.int(), call.unsigned()];
      const text = call.stringAt(from, count);
      call.store(to, bytesOfCharacters(text));
      call.fill(to + text.length, count - text.length, 0);
      return to;
    },
    strcat: (call) => append(call, call.int(), call.string()),
    strncat: (call) => append(call, call.int(), call.stringAt(call.int(), call.unsigned())),
    strcmp: (call) => difference(call.string(), call.string()),
    strcasecmp: (call) => difference(call.string(), call.string(), lower),
    strncmp(call) {
      const [a, b, count] = [call.int(), call.int(), call.unsigned()];
      return difference(call.stringAt(a, count), call.stringAt(b, count));
    },
    strchr: finding((text, call) => `${text}\0`.indexOf(character(call))),
    strrchr: finding((text, call) => `${text}\0`.lastIndexOf(character(call))),
    strstr: finding((text, call) => text.indexOf(call.string())),
    strpbrk: finding((text, call) => {
      const length = span(text, call.string(), false);
      return length < text.length ? length : -1;
    }),
    strspn: (call) => span(call.string(), call.string(), true),
    strcspn: (call) => span(call.string(), call.string(), false),
    strtok(call) {
      const rest = call.addressOf("__strtok_rest");
      const address = call.int() || call.word(rest);
      const [text, separators] = [call.stringAt(address), call.string()];
      const start = span(text, separators, true);
      const end = start + span(text.slice(start), separators, false);
      if (end < text.length) call.storeString(address + end, "");
      call.setWord(rest, address + Math.min(end + 1, text.length));
      return start < end ? address + start : 0;
    },

    atoi,
    atol: atoi,
    atoll: atoi,
    atof: (call) => call.giveReal("double", leadingReal(call.string())[0]),
    strtol: toInteger(32n, true),
    strtoul: toInteger(32n, false),
    strtoll: toInteger(64n, true),
    strtoull: toInteger(64n, false),
    strtod: toReal("double"),
    strtof: toReal("single"),

    ...Object.fromEntries(classes),
    toupper: (call) => upper(call.int()),
    tolower: (call) => lower(call.int()),
    __ctype_b_loc: glibcTable(0, 2, (code) => classBits(code, 1)),
    __ctype_toupper_loc: glibcTable(1, 4, upper),
    __ctype_tolower_loc: glibcTable(2, 4, lower),
  };
}
