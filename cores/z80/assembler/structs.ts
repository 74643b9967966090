// sjasmplus's `struct`: named offsets, and data laid out by them.

import { SourceError } from "../../asm/diagnostics.ts";
import { constant } from "../../asm/expression.ts";
import { Cursor, depthChange, type Line, splitAt, type Token } from "../../asm/tokens.ts";
import type { Help } from "../../language.ts";
import { LIMITS } from "../../limits.ts";
import { type Context, MEMORY_SIZE, nameAfter, operandsOf, type Statement } from "./context.ts";
import { itemBytes, valueBytes } from "./directives.ts";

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
  slots: (Slot | { offset: number; inner: Struct })[];
  /** How many structs lie one inside another in it. */
  depth: number;
}

interface Slot {
  offset: number;
  width: number;
  isText: boolean;
}

const WIDTHS: ReadonlyMap<string, number> = new Map(
  Object.entries({ db: 1, defb: 1, byte: 1, dw: 2, defw: 2, word: 2, d24: 3, dd: 4, defd: 4, dword: 4 }),
);

export class Structs {
  private readonly context: Context;
  private readonly byName = new Map<string, Struct>();
  private readonly unclosed: Token[] = [];
  private openBraces = 0;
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
    this.open = { opener: nameAfter(statement), bytes: [], offsets: [], slots: [], depth: 0 };
    const offset = operandsOf(statement, 1, 2)[1];
    if (offset) this.pad(this.open, this.context.bounded(offset, statement.word, "the offset", 0, MEMORY_SIZE), 0);
  }

  /** Values in braces may go on over several lines. Undefined until they are complete, and then the whole of them. */
  gather(line: Line): Line | undefined {
    if (this.unclosed.length === 0 && (this.byName.size === 0 || !line.some(({ text }) => this.has(text)))) return line;
    const last = this.unclosed.at(-1);
    if (last && !"{,".includes(last.text) && !"},".includes(line[0].text)) {
      this.unclosed.push({ ...last, kind: "symbol", text: "," });
    }
    for (const token of line) {
      this.unclosed.push(token);
      this.openBraces += depthChange(token, "{}");
    }
    if (this.openBraces > 0) return undefined;
    this.openBraces = 0;
    return this.unclosed.splice(0);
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
      struct.slots.push({ offset, inner });
      struct.depth = Math.max(struct.depth, inner.depth + 1);
      if (struct.depth > LIMITS.nesting) throw new SourceError(place, `structs nest more than ${LIMITS.nesting} deep`);
      if (label) for (const [name, at] of inner.offsets) struct.offsets.push([`${label.text}.${name}`, offset + at]);
    } else {
      const hint = "use `byte`, `word`, `block` or another struct";
      throw new SourceError(place, `\`${place.text}\` cannot be a field`, hint);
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
    if (this.openBraces > 0) this.context.pass.diagnostics.error(this.unclosed[0], "a `{` on this line has no `}`");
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
    const cursor = new Cursor(args, word);
    // In `Q {7},9` the braces are the first field's, and not the whole struct's.
    this.fill(struct, bytes, 0, cursor, args[0]?.text === "{" && valueLength(args, 1, "}") === args.length - 2);
    while (cursor.accept(","));
    if (!cursor.done) throw new SourceError(cursor.place, `\`${word.text}\` has no field left for this value`);
    return bytes;
  }

  /** Without braces of its own, an inner struct takes as many values as it has fields. */
  private fill(struct: Struct, bytes: number[], base: number, cursor: Cursor, braced: boolean): void {
    if (braced) cursor.expect("{");
    for (const slot of struct.slots) {
      const next = cursor.peek();
      if (!next || next.text === "}") break;
      this.context.pass.sources.charge(1, next);
      if ("inner" in slot) this.fill(slot.inner, bytes, base + slot.offset, cursor, next.text === "{");
      else for (const [at, byte] of this.valueFor(slot, cursor).entries()) bytes[base + slot.offset + at] = byte;
    }
    if (!braced) return;
    cursor.expect("}");
    cursor.accept(",");
  }

  /** No bytes where the value is left out. */
  private valueFor({ width, isText }: Slot, cursor: Cursor): number[] {
    const { context } = this;
    const { place, index } = cursor;
    cursor.index += valueLength(cursor.tokens, index, ",");
    const tokens = cursor.tokens.slice(index, cursor.index);
    cursor.accept(",");
    if (tokens.length === 0) return [];
    if (!isText) return valueBytes(context, context.device ? tokens : withoutBraces(tokens), place, width);
    return splitAt(withoutBraces(tokens), ",")
      .flatMap((item) => itemBytes(context, item, place))
      .slice(0, width);
  }
}

/** How many tokens come before `end`, or before a brace that closes an earlier one. */
function valueLength(tokens: Line, from: number, end: string): number {
  let depth = 0;
  for (let at = from; at < tokens.length; at++) {
    const { text } = tokens[at];
    if (depth === 0 && (text === end || text === "}")) return at - from;
    depth += depthChange(tokens[at], "{}");
  }
  return tokens.length - from;
}

function withoutBraces(tokens: readonly Token[]): Token[] {
  return tokens.filter(({ text }) => text !== "{" && text !== "}");
}
