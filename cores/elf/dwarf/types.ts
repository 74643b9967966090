/** Makes the table of types from DWARF's entries. A typedef or a qualifier is its type again, under another name. */
import type { DataType, Member } from "../../debug-info.ts";
import { Attribute, type Entry, nameOf, numberOf, Tag, typeOf } from "./entries.ts";
import { memberOffset } from "./places.ts";

const Encoding = { boolean: 2, float: 4, signed: 5, signedChar: 6, unsigned: 7, unsignedChar: 8 } as const;
const QUALIFIERS: Readonly<Record<number, string | undefined>> = {
  [Tag.const]: "const",
  [Tag.volatile]: "volatile",
  [Tag.restrict]: "restrict",
  [Tag.atomic]: "_Atomic",
};
const KEYWORDS: Readonly<Record<number, string | undefined>> = {
  [Tag.struct]: "struct",
  [Tag.class]: "class",
  [Tag.union]: "union",
  [Tag.enum]: "enum",
};
const VOID: DataType = { kind: "void", name: "void", size: 0 };
const POINTER_BYTES = 4;
const DEEPEST_TYPE = 64;
const LONGEST_NAME = 200;

export class TypeTable {
  private readonly types: DataType[] = [VOID];
  private readonly indices = new Map<Entry, number>();
  /** Members are read last, so that a struct may point to itself. */
  private readonly unfinished: { entry: Entry; members: Member[] }[] = [];

  /** No entry means `void`. */
  indexOf(entry: Entry | undefined, depth = 0): number {
    if (!entry || depth > DEEPEST_TYPE) return 0;
    const index = this.indices.get(entry) ?? this.add(this.describe(entry, depth + 1));
    this.indices.set(entry, index);
    return index;
  }

  sizeOf(index: number): number {
    return this.types[index].size;
  }

  finish(): DataType[] {
    for (const { entry, members } of this.unfinished) {
      for (const child of entry.children) if (child.tag === Tag.member) members.push(this.member(child));
    }
    return this.types;
  }

  private add(type: DataType): number {
    return this.types.push({ ...type, name: type.name.slice(0, LONGEST_NAME) }) - 1;
  }

  private describe(entry: Entry, depth: number): DataType {
    const { tag, children } = entry;
    entry.unit.dwarf.file.allowance.spend(children.length + 1);
    const size = Math.max(0, numberOf(entry, Attribute.byteSize) ?? 0);
    const name = [KEYWORDS[tag], nameOf(entry) ?? "{...}"].join(" ").trim();
    if (tag === Tag.base) return baseType(name, size, numberOf(entry, Attribute.encoding));
    if (tag === Tag.struct || tag === Tag.union || tag === Tag.class) {
      const members: Member[] = [];
      this.unfinished.push({ entry, members });
      return { kind: "struct", name, size, members };
    }

    const index = this.indexOf(typeOf(entry), depth);
    const inner = this.types[index];
    const qualifier = QUALIFIERS[tag];
    if (qualifier) return { ...inner, name: qualified(inner, qualifier) };
    switch (tag) {
      case Tag.typedef:
        return { ...inner, name };
      case Tag.pointer:
      case Tag.reference:
        return { kind: "pointer", name: pointerTo(inner.name), size: POINTER_BYTES, target: index };
      case Tag.functionType:
        return { kind: "function", name: `${inner.name} ()`, size: 0 };
      case Tag.enum: {
        const values = children.map((each) => ({
          name: nameOf(each) ?? "",
          value: numberOf(each, Attribute.constant) ?? 0,
        }));
        return { kind: "enum", name, size, values, signed: values.some(({ value }) => value < 0) };
      }
      case Tag.array:
        return this.types[children.reduceRight((element, range) => this.add(this.array(element, range)), index)];
      default:
        return { ...VOID, name };
    }
  }

  /** Its count is 0 if it is only known as the program runs. */
  private array(element: number, range: Entry): DataType {
    const count = Math.max(0, numberOf(range, Attribute.count) ?? (numberOf(range, Attribute.upperBound) ?? -1) + 1);
    const { name, size } = this.types[element];
    const [before, after] = aroundDeclarator(name);
    return { kind: "array", name: `${before}[${count || ""}]${after}`, size: size * count, element, count };
  }

  private member(entry: Entry): Member {
    const type = this.indexOf(typeOf(entry));
    const location = entry.values.get(Attribute.memberLocation);
    const offset =
      location?.kind === "block"
        ? memberOffset(location.bytes.from(0))
        : (numberOf(entry, Attribute.memberLocation) ?? 0);
    const member = { name: nameOf(entry) ?? "", type, offset };
    const count = numberOf(entry, Attribute.bitSize);
    if (count === undefined) return member;
    // The older attribute counts down from the top of the unit that holds the field.
    const unitBits = 8 * (numberOf(entry, Attribute.byteSize) ?? this.sizeOf(type));
    const fromTop = numberOf(entry, Attribute.bitOffset) ?? 0;
    const bit = numberOf(entry, Attribute.dataBitOffset) ?? 8 * offset + unitBits - fromTop - count;
    return { ...member, offset: Math.floor(bit / 8), bits: { first: bit & 7, count } };
  }
}

function baseType(name: string, size: number, encoding: number | undefined): DataType {
  if (encoding === Encoding.boolean) return { kind: "boolean", name, size };
  if (encoding === Encoding.float) return { kind: "float", name, size };
  const signed = encoding === Encoding.signed || encoding === Encoding.signedChar;
  if (encoding === Encoding.signedChar || encoding === Encoding.unsignedChar)
    return { kind: "character", name, size, signed };
  return signed || encoding === Encoding.unsigned ? { kind: "integer", name, size, signed } : { ...VOID, name, size };
}

/** A type's name in two parts, cut where a variable's name would stand: "int (*" and ")[3]". */
function aroundDeclarator(name: string): [before: string, after: string] {
  const at = name.search(/\(\)|[[)]|$/);
  return [name.slice(0, at), name.slice(at)];
}

function pointerTo(name: string): string {
  const [before, after] = aroundDeclarator(name);
  const spaced = /[*( ]$/.test(before) ? before : `${before} `;
  return /^[[(]/.test(after) ? `${spaced}(*)${after}` : `${spaced}*${after}`;
}

function qualified({ name }: DataType, qualifier: string): string {
  const [before, after] = aroundDeclarator(name);
  if (before.endsWith("*")) return `${before}${qualifier}${after}`;
  // GCC qualifies both an array and its elements.
  return name.startsWith(`${qualifier} `) ? name : `${qualifier} ${name}`;
}
