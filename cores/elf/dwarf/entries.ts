/** The tree of entries in `.debug_info`, for DWARF 2 to 5 with 32-bit offsets. */
import { type Cursor, Unreadable } from "../cursor.ts";
import type { ElfFile } from "../file.ts";

// biome-ignore format: a plain list
export const Tag = {
  array: 0x01, class: 0x02, enum: 0x04, parameter: 0x05, block: 0x0b, member: 0x0d, pointer: 0x0f, reference: 0x10,
  struct: 0x13, functionType: 0x15, typedef: 0x16, union: 0x17, inlined: 0x1d, subrange: 0x21, base: 0x24, const: 0x26,
  function: 0x2e, variable: 0x34, volatile: 0x35, restrict: 0x37, namespace: 0x39, atomic: 0x47,
} as const;

// biome-ignore format: a plain list
export const Attribute = {
  location: 0x02, name: 0x03, byteSize: 0x0b, bitOffset: 0x0c, bitSize: 0x0d, lines: 0x10, lowPc: 0x11, highPc: 0x12,
  folder: 0x1b, constant: 0x1c, upperBound: 0x2f, origin: 0x31, count: 0x37, memberLocation: 0x38, file: 0x3a, line: 0x3b,
  declaration: 0x3c, encoding: 0x3e, frameBase: 0x40, specification: 0x47, type: 0x49, ranges: 0x55, dataBitOffset: 0x6b,
  stringsBase: 0x72, addressesBase: 0x73, rangesBase: 0x74, locationsBase: 0x8c,
} as const;

// biome-ignore format: a plain list
const Form = {
  addr: 0x01, block2: 0x03, block4: 0x04, data2: 0x05, data4: 0x06, data8: 0x07, string: 0x08, block: 0x09, block1: 0x0a,
  data1: 0x0b, flag: 0x0c, sdata: 0x0d, strp: 0x0e, udata: 0x0f, refAddr: 0x10, ref1: 0x11, ref2: 0x12, ref4: 0x13,
  ref8: 0x14, refUdata: 0x15, secOffset: 0x17, exprloc: 0x18, flagPresent: 0x19, strx: 0x1a, addrx: 0x1b, data16: 0x1e,
  lineStrp: 0x1f, refSig8: 0x20, implicitConst: 0x21, loclistx: 0x22, rnglistx: 0x23, strx1: 0x25, strx2: 0x26,
  strx3: 0x27, strx4: 0x28, addrx1: 0x29, addrx2: 0x2a, addrx3: 0x2b, addrx4: 0x2c,
} as const;

/** An index is into one of the unit's tables, and a reference is an offset in `.debug_info`. */
export type Value =
  | { kind: "number" | "address" | "reference" | "stringIndex" | "addressIndex" | "listIndex"; number: number }
  | { kind: "text" | "block"; bytes: Cursor };

export interface Entry {
  unit: Unit;
  tag: number;
  values: Map<number, Value>;
  children: Entry[];
}

interface Abbreviation {
  tag: number;
  hasChildren: boolean;
  fields: { attribute: number; form: number; implicit: number }[];
}

const COMPILE_UNIT = 1;
const DEEPEST_ENTRY = 200;
const LONGEST_CHAIN = 8;
/** What an entry and each of its values count for in the allowance, as they are kept in memory. */
const KEPT_COST = 8;

/** One source file's entries. Only the first is read until `load` is called. */
export class Unit {
  readonly dwarf: Dwarf;
  readonly version: number;
  readonly root: Entry;
  private readonly start: number;
  private readonly end: number;
  private readonly cursor: Cursor;
  private readonly abbreviations: Map<number, Abbreviation>;
  private open: Entry[] = [];

  constructor(dwarf: Dwarf, start: number, end: number) {
    const cursor = dwarf.section("info", start + 4);
    [this.dwarf, this.start, this.end, this.cursor] = [dwarf, start, end, cursor];
    this.version = cursor.unsigned(2);
    if (this.version < 2 || this.version > 5) throw new Unreadable(`is in DWARF version ${this.version}`);
    if (this.version === 5) cursor.skip(2);
    this.abbreviations = readAbbreviations(dwarf.section("abbrev", cursor.word()));
    if (this.version < 5) cursor.skip(1);
    this.root = this.next() ?? { unit: this, tag: 0, values: new Map(), children: [] };
  }

  load(): void {
    while (this.open.length > 0 && this.cursor.at < this.end) this.next();
  }

  /** Loads the unit if an entry at this offset would be one of its own. */
  loadFor(offset: number): void {
    if (offset >= this.start && offset < this.end) this.load();
  }

  /** An item of one of the tables that DWARF 5 gives each unit. `base` is the attribute that says where it starts. */
  item(section: string, base: number, index: number): number {
    const offset = (numberOf(this.root, base) ?? 0) + 4 * index;
    return this.dwarf.section(section, offset).word();
  }

  address(index: number): number {
    return this.item("addr", Attribute.addressesBase, index);
  }

  text(value: Value | undefined): string | undefined {
    if (value?.kind === "text") return value.bytes.from(value.bytes.at).string();
    if (value?.kind !== "stringIndex") return undefined;
    return this.dwarf.section("str", this.item("str_offsets", Attribute.stringsBase, value.number)).string();
  }

  readValue(cursor: Cursor, form: number, implicit = 0): Value {
    const number = (value: number): Value => ({ kind: "number", number: value });
    const block = (size: number): Value => ({ kind: "block", bytes: cursor.part(size) });
    const near = (offset: number): Value => ({ kind: "reference", number: this.start + offset });
    // biome-ignore format: one family to a line
    switch (form) {
      case Form.addr: return { kind: "address", number: cursor.word() };
      case Form.data1: case Form.flag: return number(cursor.byte());
      case Form.data2: return number(cursor.unsigned(2));
      case Form.data4: case Form.secOffset: return number(cursor.word());
      case Form.data8: case Form.refSig8: return number(cursor.word() + 2 ** 32 * cursor.signed(4));
      case Form.sdata: case Form.udata: return number(cursor.varying(form === Form.sdata));
      case Form.flagPresent: return number(1);
      case Form.implicitConst: return number(implicit);
      case Form.block1: return block(cursor.byte());
      case Form.block2: return block(cursor.unsigned(2));
      case Form.block4: return block(cursor.word());
      case Form.block: case Form.exprloc: return block(cursor.varying());
      case Form.data16: return block(16);
      case Form.ref1: case Form.ref2: case Form.ref4: case Form.ref8: return near(cursor.unsigned(1 << (form - Form.ref1)));
      case Form.refUdata: return near(cursor.varying());
      case Form.refAddr: return { kind: "reference", number: cursor.word() };
      case Form.strp: return { kind: "text", bytes: this.dwarf.section("str", cursor.word()) };
      case Form.lineStrp: return { kind: "text", bytes: this.dwarf.section("line_str", cursor.word()) };
      case Form.strx: return { kind: "stringIndex", number: cursor.varying() };
      case Form.strx1: case Form.strx2: case Form.strx3: case Form.strx4:
        return { kind: "stringIndex", number: cursor.unsigned(form - Form.strx1 + 1) };
      case Form.addrx: return { kind: "addressIndex", number: cursor.varying() };
      case Form.addrx1: case Form.addrx2: case Form.addrx3: case Form.addrx4:
        return { kind: "addressIndex", number: cursor.unsigned(form - Form.addrx1 + 1) };
      case Form.loclistx: case Form.rnglistx: return { kind: "listIndex", number: cursor.varying() };
      case Form.string: {
        const bytes = cursor.from(cursor.at);
        cursor.string();
        return { kind: "text", bytes };
      }
      default: throw new Unreadable(`has a value of the unknown form ${form}`);
    }
  }

  /** Nothing for the mark that ends a list of children. */
  private next(): Entry | undefined {
    const { cursor, open } = this;
    const offset = cursor.at;
    const code = cursor.varying();
    if (code === 0) {
      open.pop();
      return undefined;
    }
    const abbreviation = this.abbreviations.get(code);
    if (!abbreviation || open.length > DEEPEST_ENTRY) throw new Unreadable("has a damaged entry");
    const { tag, fields, hasChildren } = abbreviation;
    cursor.allowance.spend(KEPT_COST * (fields.length + 2));
    const entry: Entry = { unit: this, tag, values: new Map(), children: [] };
    for (const { attribute, form, implicit } of fields)
      entry.values.set(attribute, this.readValue(cursor, form, implicit));
    this.dwarf.entries.set(offset, entry);
    open.at(-1)?.children.push(entry);
    if (hasChildren) open.push(entry);
    return entry;
  }
}

export class Dwarf {
  readonly file: ElfFile;
  readonly units: Unit[] = [];
  /** Those that have been read, by offset. */
  readonly entries = new Map<number, Entry>();
  private readonly sections = new Map<string, Cursor>();

  constructor(file: ElfFile) {
    this.file = file;
    for (const info = this.section("info", 0); !info.done; ) {
      const start = info.at;
      const body = info.part(info.word());
      if (body.unsigned(2) < 5 || body.byte() === COMPILE_UNIT) this.units.push(new Unit(this, start, info.at));
    }
  }

  /** `name` is without ".debug_". */
  section(name: string, at: number): Cursor {
    const section = this.sections.get(name) ?? this.file.contents(`.debug_${name}`);
    this.sections.set(name, section);
    return section.from(at);
  }

  entryAt(offset: number): Entry | undefined {
    if (this.entries.has(offset)) return this.entries.get(offset);
    this.file.allowance.spend(this.units.length);
    for (const unit of this.units) unit.loadFor(offset);
    return this.entries.get(offset);
  }
}

function readAbbreviations(cursor: Cursor): Map<number, Abbreviation> {
  const table = new Map<number, Abbreviation>();
  for (let code = cursor.varying(); code !== 0; code = cursor.varying()) {
    const abbreviation: Abbreviation = { tag: cursor.varying(), hasChildren: cursor.byte() !== 0, fields: [] };
    for (;;) {
      const [attribute, form] = [cursor.varying(), cursor.varying()];
      if (attribute === 0) break;
      abbreviation.fields.push({ attribute, form, implicit: form === Form.implicitConst ? cursor.varying(true) : 0 });
    }
    cursor.allowance.spend(abbreviation.fields.length * 2 + KEPT_COST);
    table.set(code, abbreviation);
  }
  return table;
}

export function numberOf({ values, unit }: Entry, attribute: number): number | undefined {
  const value = values.get(attribute);
  if (value?.kind === "addressIndex") return unit.address(value.number);
  return value?.kind === "number" || value?.kind === "address" ? value.number : undefined;
}

export function textOf(entry: Entry, attribute: number): string | undefined {
  return entry.unit.text(entry.values.get(attribute));
}

export function entryOf({ values, unit }: Entry, attribute: number): Entry | undefined {
  const value = values.get(attribute);
  return value?.kind === "reference" ? unit.dwarf.entryAt(value.number) : undefined;
}

/** The entry that has an attribute: a definition may leave it to its declaration, and a copy to its original. */
export function holderOf(entry: Entry, attribute: number): Entry {
  let holder = entry;
  for (let step = 0; step < LONGEST_CHAIN && !holder.values.has(attribute); step++) {
    holder = entryOf(holder, Attribute.origin) ?? entryOf(holder, Attribute.specification) ?? holder;
  }
  return holder;
}

export function nameOf(entry: Entry): string | undefined {
  return textOf(holderOf(entry, Attribute.name), Attribute.name);
}

export function typeOf(entry: Entry): Entry | undefined {
  return entryOf(holderOf(entry, Attribute.type), Attribute.type);
}
