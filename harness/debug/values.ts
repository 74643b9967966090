/** Shows a compiled program's data as C would write it. */
import type { Cpu } from "../../cores/cpu.ts";
import type { DataType, Member } from "../../cores/debug-info.ts";
import { hex, shortestSingle } from "../../cores/support/numerals.ts";
import type { SourceIndex } from "../program/source-index.ts";

export interface Value {
  name: string;
  type: string;
  /** One line, which for a large array or struct shows only the start. */
  text: string;
  /** Only if it is in memory. */
  address?: number;
  /** Of an array, a struct or a pointer. They are read when this is called. */
  children?(): Value[];
}

/** Where a value's bytes are. */
export type Storage = { address: number } | { bytes: readonly number[] };

const LISTED_ELEMENTS = 200;
const TEXT_LENGTH = 80;
const DEEPEST_TEXT = 3;
const WIDEST_NUMBER = 16;
const ESCAPES: Readonly<Record<number, string | undefined>> = { 0: "\\0", 9: "\\t", 10: "\\n", 13: "\\r", 92: "\\\\" };

interface Part {
  name: string;
  type: DataType;
  storage: Storage;
  bits?: Member["bits"];
}

export class ValueReader {
  private readonly types: readonly DataType[];
  private readonly cpu: Cpu;
  private readonly source: SourceIndex;

  constructor(types: readonly DataType[], cpu: Cpu, source: SourceIndex) {
    this.types = types;
    this.cpu = cpu;
    this.source = source;
  }

  read(part: Part): Value {
    const { name, type, storage } = part;
    return {
      name,
      type: type.name,
      text: this.text(part, 0),
      ...("address" in storage && { address: storage.address }),
      ...(this.partsOf(part, 1).length > 0 && {
        children: () => this.partsOf(part, LISTED_ELEMENTS).map((each) => this.read(each)),
      }),
    };
  }

  private partsOf(part: Part, most: number): Part[] {
    const { name, type, storage } = part;
    if (type.kind === "struct") {
      return type.members
        .slice(0, most)
        .map((member) => ({ ...member, type: this.types[member.type], storage: moved(storage, member.offset) }));
    }
    if (type.kind === "array") {
      const element = this.types[type.element];
      return Array.from({ length: Math.min(type.count, most) }, (_, index) => ({
        name: `[${index}]`,
        type: element,
        storage: moved(storage, index * element.size),
      }));
    }
    if (type.kind !== "pointer") return [];
    const target = {
      name: `*${name}`,
      type: this.types[type.target],
      storage: { address: Number(this.integer(part, false)) },
    };
    if (target.storage.address === 0 || target.type.size === 0) return [];
    return target.type.kind === "struct" ? this.partsOf(target, most) : [target];
  }

  private text(part: Part, depth: number): string {
    const { type, storage } = part;
    switch (type.kind) {
      case "integer":
        return String(this.integer(part, type.signed));
      case "boolean":
        return String(this.integer(part, false) !== 0n);
      case "character": {
        const code = Number(this.integer(part, type.signed));
        return (code >= 32 && code < 127) || ESCAPES[code] ? `${code} '${escaped(code, "'")}'` : String(code);
      }
      case "enum": {
        const number = Number(this.integer(part, type.signed));
        return type.values.find(({ value }) => value === number)?.name ?? String(number);
      }
      case "float":
        return floatText(this.bytes(storage, Math.min(type.size, WIDEST_NUMBER)));
      case "pointer":
        return this.pointerText(Number(this.integer(part, false)), this.types[type.target]);
      case "array":
        if (type.count === 0) return "{...}";
        return isPlainChar(this.types[type.element]) ? this.string(storage, type.count) : this.listText(part, depth);
      case "struct":
        return this.listText(part, depth);
      default:
        return "?";
    }
  }

  private listText(part: Part, depth: number): string {
    if (depth >= DEEPEST_TEXT) return "{...}";
    const items: string[] = [];
    for (const each of this.partsOf(part, TEXT_LENGTH)) {
      if (items.join(", ").length > TEXT_LENGTH) return `{${items.join(", ")}, ...}`;
      const label = part.type.kind === "struct" && each.name ? `${each.name} = ` : "";
      items.push(label + this.text(each, depth + 1));
    }
    return `{${items.join(", ")}}`;
  }

  private pointerText(address: number, target: DataType): string {
    if (address === 0) return "NULL";
    const number = hex(address, this.cpu.architecture.addressBits / 4);
    if (isPlainChar(target)) return `${number} ${this.string({ address }, Number.POSITIVE_INFINITY)}`;
    const named = this.source.spanAt(address) || this.source.functionAt(address);
    return named ? `${number} <${this.source.describe(address)}>` : number;
  }

  private string(storage: Storage, room: number): string {
    const bytes = this.bytes(storage, Math.min(room, TEXT_LENGTH));
    const end = bytes.indexOf(0);
    const text = new TextDecoder().decode(Uint8Array.from(end < 0 ? bytes : bytes.slice(0, end)));
    const shown = Array.from(text, (each) => (each > "\x7f" ? each : escaped(each.charCodeAt(0), '"'))).join("");
    return `"${shown}"${end < 0 && room > TEXT_LENGTH ? "..." : ""}`;
  }

  private integer({ type, storage, bits }: Part, signed: boolean): bigint {
    const width = Math.max(0, Math.min(bits?.count ?? 8 * type.size, 8 * WIDEST_NUMBER));
    const first = bits?.first ?? 0;
    const bytes = this.bytes(storage, Math.ceil((first + width) / 8));
    const value = bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n) >> BigInt(first);
    return signed ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value);
  }

  private bytes(storage: Storage, count: number): number[] {
    return Array.from({ length: count }, (_, at) =>
      "address" in storage ? this.cpu.peek((storage.address + at) >>> 0) : (storage.bytes[at] ?? 0),
    );
  }
}

function moved(storage: Storage, offset: number): Storage {
  return "address" in storage ? { address: (storage.address + offset) >>> 0 } : { bytes: storage.bytes.slice(offset) };
}

/** An array of `uint8_t` holds numbers, and one of `char` holds text. */
function isPlainChar({ kind, name }: DataType): boolean {
  return kind === "character" && /^((const|volatile) )*char$/.test(name);
}

function escaped(code: number, quote: string): string {
  const character = String.fromCharCode(code);
  if (character === quote) return `\\${quote}`;
  return ESCAPES[code] ?? (code < 32 || code === 127 ? `\\${code.toString(8).padStart(3, "0")}` : character);
}

/** The fewest digits that give the same number again. */
function floatText(bytes: readonly number[]): string {
  const view = new DataView(Uint8Array.from(bytes).buffer);
  if (bytes.length === 8) return String(view.getFloat64(0, true));
  return bytes.length === 4 ? String(shortestSingle(view.getFloat32(0, true))) : "?";
}
