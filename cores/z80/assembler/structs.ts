// sjasmplus's `struct`: named offsets, and data laid out by them.

import { SourceError } from "../../asm/diagnostics.ts";
import { constant } from "../../asm/expression.ts";
import { splitAt, type Token } from "../../asm/tokens.ts";
import type { Help } from "../../language.ts";
import { type Context, MEMORY_SIZE, type Statement } from "./context.ts";
import { itemBytes, nameAfter, operandsOf, valueBytes } from "./directives.ts";

export const STRUCT_HELP: Help = {
  name: "struct",
  forms: ["struct name ... ends"],
  summary: "Name the offsets of fields; `name` is then the size, and lays out one as data",
};

interface Struct {
  opener: Token;
  bytes: number[];
  offsets: [name: string, offset: number][];
  /** The fields that take a value where the struct is used, in order. */
  slots: { offset: number; width: number; isText: boolean }[];
}

const WIDTHS: ReadonlyMap<string, number> = new Map(
  Object.entries({ db: 1, defb: 1, byte: 1, dw: 2, defw: 2, word: 2, d24: 3, dd: 4, defd: 4, dword: 4 }),
);

export class Structs {
  private readonly context: Context;
  private readonly byName = new Map<string, Struct>();
  private open: Struct | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  begin(statement: Statement): void {
    this.open = { opener: nameAfter(statement), bytes: [], offsets: [], slots: [] };
    const offset = operandsOf(statement, 1, 2)[1];
    if (offset) this.pad(this.open, this.context.bounded(offset, statement.word, "the offset", 0, MEMORY_SIZE), 0);
  }

  /** A line between `struct` and `ends`. */
  field(label: Token | undefined, word: string, statement: Statement | undefined): void {
    const { context } = this;
    const struct = this.open as Struct;
    const offset = struct.bytes.length;
    if (label) struct.offsets.push([label.text, offset]);
    if (!statement) return;
    if (word === "ends") {
      this.end(struct);
      return;
    }
    const place = statement.word;
    if (offset > MEMORY_SIZE) throw new SourceError(place, "this struct is bigger than memory");
    const [first, ...rest] = operandsOf(statement, 0);
    const width = WIDTHS.get(word);
    const inner = this.byName.get(place.text);
    const size = (least: number): number => context.bounded(first ?? [], place, "the size", least, MEMORY_SIZE);
    if (width) {
      struct.slots.push({ offset, width, isText: false });
      struct.bytes.push(...(first ? valueBytes(context, first, place, width) : new Array(width).fill(0)));
    } else if (["ds", "defs", "block", "#"].includes(word)) {
      this.pad(struct, size(0), rest[0] ? valueBytes(context, rest[0], place, 1)[0] : 0);
    } else if (word === "align" || word === "##") {
      const boundary = first ? size(1) : 4;
      this.pad(struct, (boundary - (offset % boundary)) % boundary, 0);
    } else if (word === "text") {
      const length = size(1);
      const text = rest.flatMap((tokens) => itemBytes(context, withoutBraces(tokens), place)).slice(0, length);
      struct.slots.push({ offset, width: length, isText: true });
      for (const byte of text) struct.bytes.push(byte);
      this.pad(struct, length - text.length, text.at(-1) ?? 0);
    } else if (inner) {
      for (const byte of this.filled(inner, statement)) struct.bytes.push(byte);
      for (const slot of inner.slots) struct.slots.push({ ...slot, offset: offset + slot.offset });
      if (label) for (const [name, at] of inner.offsets) struct.offsets.push([`${label.text}.${name}`, offset + at]);
    } else {
      throw new SourceError(
        place,
        `\`${place.text}\` cannot be a field`,
        "use `byte`, `word`, `block` or another struct",
      );
    }
  }

  /** `name` is the full name of the statement's label. */
  instantiate(statement: Statement, name: string | undefined): void {
    const { context } = this;
    const struct = this.byName.get(statement.word.text) as Struct;
    if (name) {
      for (const [field, at] of struct.offsets)
        context.pass.symbols.defineLabel(`${name}.${field}`, context.address + at, statement.word);
    }
    context.emit(this.filled(struct, statement), "data", statement.word);
  }

  finish(): void {
    if (this.open) this.context.pass.diagnostics.error(this.open.opener, "this `struct` has no `ends`");
  }

  private pad(struct: Struct, count: number, byte: number): void {
    this.context.pass.sources.charge(count, struct.opener);
    for (let at = 0; at < count; at++) struct.bytes.push(byte);
  }

  private end(struct: Struct): void {
    const { names, pass } = this.context;
    this.open = undefined;
    const name = names.define(struct.opener, "constant", constant(struct.bytes.length));
    for (const [field, at] of struct.offsets)
      pass.symbols.define(`${name}.${field}`, "constant", constant(at), struct.opener);
    this.byName.set(name, struct).set(struct.opener.text, struct);
  }

  private filled(struct: Struct, { word, args }: Statement): number[] {
    this.context.pass.sources.charge(struct.bytes.length + 8 * struct.offsets.length, word);
    const bytes = struct.bytes.slice();
    splitAt(withoutBraces(args), ",").forEach((tokens, at) => {
      const slot = struct.slots[at];
      if (tokens.length === 0) return;
      if (!slot) throw new SourceError(tokens[0], `\`${word.text}\` has only ${struct.slots.length} fields to fill`);
      const value = slot.isText
        ? itemBytes(this.context, tokens, word)
        : valueBytes(this.context, tokens, word, slot.width);
      for (const [index, byte] of value.slice(0, slot.width).entries()) bytes[slot.offset + index] = byte;
    });
    return bytes;
  }
}

function withoutBraces(tokens: readonly Token[]): Token[] {
  return tokens.filter(({ text }) => text !== "{" && text !== "}");
}
