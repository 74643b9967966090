import { SourceError } from "../../asm/diagnostics.ts";
import { constant } from "../../asm/expression.ts";
import type { SymbolKind } from "../../asm/symbols.ts";
import { type Cursor, type Token, textOf } from "../../asm/tokens.ts";
import type { Help } from "../../language.ts";
import { bytesOf } from "../../support/files.ts";
import { RAM_WORDS } from "../cells.ts";
import { assembleBlock } from "./blocks.ts";
import { CONDITION_HELP } from "./conditions.ts";
import { type Context, isReserved } from "./context.ts";
import { isMnemonic } from "./instruction.ts";
import { defineMacro } from "./macros.ts";
import { packed, stringBody, stringWords } from "./strings.ts";

interface Directive {
  /** The first word of each is a spelling. Any of them may start with `.`, with `#` or with neither. */
  forms: readonly string[];
  summary: string;
  run(context: Context, cursor: Cursor, name: Token): void;
}

const TABLE: readonly Directive[] = [
  {
    forms: ['DAT value, "text", ...', '.dw value, "text", ...', ".word value, ...", ".db value, ...", '.ascii "text"'],
    summary: 'Stores words: one for each value and each character, or for each two characters of p"text"',
    run: storeData,
  },
  {
    forms: ['.asciiz "text"', '.asciz "text"'],
    summary: "Stores text and a zero after it",
    run: (context, cursor, name) => context.emit([...readData(context, cursor), 0], "data", name),
  },
  {
    forms: ["ORG address", ".origin address"],
    summary: "Goes on assembling at this address",
    run: (context, cursor) => context.org(amount(context, cursor, "an address", 0, RAM_WORDS - 1)),
  },
  {
    forms: [".reserve count", ".space count", "RESW count", "RESW count, value"],
    summary: "Stores this many zeros, or copies of the value",
    run: (context, cursor, name) => fill(context, ...readCountFirst(context, cursor, false), name),
  },
  {
    forms: [".align boundary"],
    summary: "Stores zeros up to the next multiple of the boundary",
    run(context, cursor, name) {
      const boundary = amount(context, cursor, "a boundary", 1, RAM_WORDS);
      fill(context, 0, (boundary - (context.address % boundary)) % boundary, name);
    },
  },
  {
    forms: [".fill count, value", "#fill value count"],
    summary: "Stores a value this many times; the count comes first after a dot, and last after a hash",
    run(context, cursor, name) {
      const [value, count] = name.text.startsWith(".")
        ? readCountFirst(context, cursor, true)
        : readValueFirst(context, cursor);
      fill(context, value, count, name);
    },
  },
  {
    forms: [".rep count ... .end"],
    summary: "Assembles the lines between this many times",
    run: (context, cursor, name) =>
      assembleBlock(context, name, ".end", () => amount(context, cursor, "a count", 0, RAM_WORDS)),
  },
  {
    forms: [".longform", ".shortform"],
    summary: "From here on every literal takes an extra word, or only where it must",
    run(context, _, name) {
      context.longForm = keyOf(name.text) === "longform";
    },
  },
  {
    forms: ['.incbin "file"', '.incpack "file"'],
    summary: "Stores a file's bytes: one to a word, or packed two to a word with the high byte first",
    run(context, cursor, name) {
      const { path, place } = fileName(cursor);
      const bytes = bytesOf(context.pass.sources.read(path, place));
      context.emit(keyOf(name.text) === "incbin" ? bytes : packed(bytes), "data", name);
    },
  },
  {
    forms: ['#include "file"'],
    summary: "Assembles another file here",
    run(context, cursor) {
      const { path, place } = fileName(cursor);
      context.pass.lines.include(path, place);
    },
  },
  {
    forms: ["#define NAME value", ".def NAME value"],
    summary: "Names a value, a register or an operand; the name may be given another meaning further down",
    run: (context, cursor) => defineConstant(context, cursor.nextOf("name", "a name"), cursor, "variable"),
  },
  {
    forms: [".equ NAME value"],
    summary: "Names a value",
    run: (context, cursor) => defineConstant(context, cursor.nextOf("name", "a name"), cursor, "constant"),
  },
  {
    forms: ["#macro name(p, q) { ... }", ".macro name(p, q) ... .endmacro"],
    summary: "Defines a macro, called as name(x, y); its labels are private to each call",
    run: defineMacro,
  },
];

const spellingOf = (form: string): string => form.split(" ")[0];
const keyOf = (spelling: string): string => spelling.replace(/^[#.]/, "").toLowerCase();

const BY_KEY: ReadonlyMap<string, Directive> = new Map(
  TABLE.flatMap((directive) => directive.forms.map((form) => [keyOf(spellingOf(form)), directive] as const)),
);

export const DIRECTIVE_HELP: readonly Help[] = [
  ...TABLE.flatMap(({ forms, summary }) => forms.map((form) => ({ name: spellingOf(form), forms: [form], summary }))),
  ...CONDITION_HELP,
  { name: ".echo", forms: [".echo text", "#doc text"], summary: "A remark for other assemblers; it is skipped" },
];

/** False if `name` is not a directive. */
export function assembleDirective(context: Context, name: Token, cursor: Cursor): boolean {
  const directive = BY_KEY.get(keyOf(name.text));
  if (!directive) return false;
  cursor.accept(",");
  directive.run(context, cursor, name);
  cursor.expectEnd();
  return true;
}

/** Reads the rest of the line as the meaning of `name`. */
export function defineConstant(context: Context, name: Token, cursor: Cursor, kind: SymbolKind): void {
  if (isReserved(name.text))
    throw new SourceError(name, `\`${name.text}\` means a register or the stack, so it cannot name a value`);
  if (!cursor.accept(",")) cursor.accept("=");
  const isOperandOrText = (token: Token): boolean =>
    token.text === "[" ||
    token.text === "," ||
    isReserved(token.text) ||
    context.register(token) !== undefined ||
    (token.kind === "string" && stringWords(token).length !== 1);
  const first = cursor.peek();
  const isStatement = first && isMnemonic(first.text) && !context.pass.symbols.find(first.text, first);
  if (isStatement || cursor.tokens.slice(cursor.index).some(isOperandOrText)) {
    context.substitutions.set(name.text.toLowerCase(), cursor.rest());
    return;
  }
  const value = cursor.done && kind === "variable" ? constant(1) : context.value(cursor);
  cursor.expectEnd();
  context.substitutions.delete(name.text.toLowerCase());
  context.pass.symbols.define(name.text, kind, value, name);
}

/** The values may also begin on the next line. */
export function storeData(context: Context, cursor: Cursor, place: Token): void {
  context.inData = true;
  if (!cursor.done) context.emit(readData(context, cursor), "data", place);
}

/** Commas between the items are optional, as they were for Notch's assembler. */
function readData(context: Context, cursor: Cursor): number[] {
  const words: number[] = [];
  do {
    const token = cursor.peek();
    const next = cursor.peek(1);
    if (token?.kind === "string" && (next?.kind !== "symbol" || next.text === ",")) {
      for (const word of stringWords(cursor.next("text"))) words.push(word);
    } else if (token?.kind === "string" && next?.text === "|" && stringWords(token).length !== 1) {
      cursor.index += 2;
      const { number } = context.word(cursor);
      for (const word of stringWords(token)) words.push(word | number);
    } else words.push(context.word(cursor).number);
    cursor.accept(",");
  } while (!cursor.done && words.length <= RAM_WORDS);
  if (words.length === 1) context.clues.noteAddress(words[0], cursor.tokens[0]);
  return words;
}

function fileName(cursor: Cursor): { path: string; place: Token } {
  const place = cursor.peek();
  if (!place) throw cursor.unexpected("a file name in quotes");
  const quoted = place.kind === "string";
  const path = quoted ? stringBody(cursor.next("a file name")) : textOf(cursor.rest()).replace(/^<|>$/g, "");
  cursor.expectEnd();
  return { path, place };
}

function readValueFirst(context: Context, cursor: Cursor): [value: number, count: number] {
  const { number } = context.word(cursor);
  cursor.accept(",");
  const written = cursor.peek();
  const count = amount(context, cursor, "a count", 0, RAM_WORDS);
  if (count === 0 && written?.kind === "number") {
    context.pass.diagnostics.warn(
      written,
      "the count is 0, so this stores nothing",
      "the value comes first, and then the count",
    );
  }
  return [number, count];
}

/** The value may be left out. People also write it first, which shows where the count would be 0 or half of memory. */
function readCountFirst(context: Context, cursor: Cursor, warns: boolean): [value: number, count: number] {
  const { place } = cursor;
  const first = amount(context, cursor, "a count", 0, RAM_WORDS);
  cursor.accept(",");
  const second = cursor.done ? 0 : context.word(cursor).number;
  const swapped =
    second > 0 &&
    ((first === 0 && (!warns || /^[0x]+$/i.test(place.text))) || (first >= RAM_WORDS / 2 && second < first));
  if (!swapped) return [second, first];
  if (warns) context.pass.diagnostics.warn(place, "this is taken as the value, though `.fill` has the count first");
  return [first, second];
}

function amount(context: Context, cursor: Cursor, what: string, min: number, max: number): number {
  const { place } = cursor;
  if (cursor.done) throw cursor.unexpected(what);
  const { number, known } = context.value(cursor);
  if (!known) return min;
  if (number < min || number > max)
    throw new SourceError(place, `expected ${what} from ${min} to ${max}, not ${number}`);
  return number;
}

function fill(context: Context, word: number, count: number, name: Token): void {
  context.emit(new Uint16Array(count).fill(word), "data", name);
}
