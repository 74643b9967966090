/** The tables of a 32-bit little-endian ELF file, as the System V ABI lays them out. */
import { LIMITS } from "../limits.ts";
import { Allowance, Cursor } from "./cursor.ts";

export const FileType = { object: 1, program: 2, shared: 3 } as const;
export const SegmentType = { load: 1, interpreter: 3 } as const;
export const SegmentFlag = { code: 1, writable: 2 } as const;
export const SectionFlag = { loaded: 2, code: 4, compressed: 0x800 } as const;

const MAGIC = [0x7f, 0x45, 0x4c, 0x46];
const SYMBOL_TABLE = 2;
const NO_BYTES = 8;
const ABSOLUTE = 0xfff1;
/** By their codes. The later ones name sections, files and thread-local data, which have no address of their own. */
const SYMBOL_KINDS = ["label", "data", "function"] as const;

/** The words in a row of each table. A segment's `loadAddress` is where a ROM keeps it, for start-up code to copy. */
const SEGMENT_ROW = ["type", "offset", "address", "loadAddress", "fileSize", "size", "flags", "alignment"] as const;
// biome-ignore format: a plain list
const SECTION_ROW = [
  "nameAt", "type", "flags", "address", "offset", "size", "link", "info", "alignment", "rowSize",
] as const;
const SYMBOL_ROW = ["nameAt", "value", "size", "packed"] as const;

type Row<Words extends readonly string[]> = Record<Words[number], number>;
export type ElfSegment = Row<typeof SEGMENT_ROW>;
export type Section = Row<typeof SECTION_ROW> & { name: string };

/** What every ELF file says in the same place, whatever its word size and byte order. */
export interface Identity {
  machine: number;
  is64Bit: boolean;
  bigEndian: boolean;
}

export interface ElfSymbol {
  name: string;
  value: number;
  size: number;
  kind: (typeof SYMBOL_KINDS)[number] | "constant";
  local: boolean;
}

export function identify(bytes: Uint8Array): Identity | undefined {
  if (bytes.length < 20 || MAGIC.some((byte, at) => bytes[at] !== byte)) return undefined;
  const bigEndian = bytes[5] === 2;
  const [low, high] = bigEndian ? [bytes[19], bytes[18]] : [bytes[18], bytes[19]];
  return { machine: low | (high << 8), is64Bit: bytes[4] === 2, bigEndian };
}

/** Its methods, like its constructor, may throw `Unreadable`. */
export class ElfFile {
  readonly type: number;
  readonly entry: number;
  readonly flags: number;
  readonly segmentsOffset: number;
  readonly segments: ElfSegment[];
  readonly sections: Section[];
  private readonly whole: Cursor;

  constructor(bytes: Uint8Array) {
    this.whole = new Cursor(bytes, new Allowance(LIMITS.elfReads));
    const field = (at: number, size: number): number => this.whole.from(at).unsigned(size);
    this.type = field(16, 2);
    this.entry = field(24, 4);
    this.segmentsOffset = field(28, 4);
    this.flags = field(36, 4);
    this.segments = this.rows(this.segmentsOffset, field(44, 2), SEGMENT_ROW);
    const rows = this.rows(field(32, 4), field(48, 2), SECTION_ROW);
    const { offset = 0, size = 0 } = rows[field(50, 2)] ?? {};
    const names = this.bytesAt(offset, size);
    this.sections = rows.map((row) => ({ ...row, name: names.done ? "" : names.from(row.nameAt).string() }));
  }

  get allowance(): Allowance {
    return this.whole.allowance;
  }

  bytesAt(offset: number, size: number): Cursor {
    return this.whole.from(size > 0 ? offset : 0).part(size);
  }

  section(name: string): Section | undefined {
    return this.sections.find((each) => each.name === name);
  }

  /** Empty if there is no such section. */
  contents(name: string): Cursor {
    return this.contentsOf(this.section(name));
  }

  /** The names that the program defines, without the assembler's own marks. */
  symbols(): ElfSymbol[] {
    const table = this.sections.find(({ type }) => type === SYMBOL_TABLE);
    if (!table) return [];
    const names = this.contentsOf(this.sections[table.link]);
    const rows = this.rows(table.offset, Math.floor(table.size / (4 * SYMBOL_ROW.length)), SYMBOL_ROW);
    return rows.flatMap(({ nameAt, value, size, packed }) => {
      const [kind, section] = [SYMBOL_KINDS[packed & 15], packed >>> 16];
      const name = kind && section !== 0 ? names.from(nameAt).string() : "";
      if (/^(\$|\.L|$)/.test(name)) return [];
      return { name, value, size, kind: section === ABSOLUTE ? "constant" : kind, local: (packed & 0xf0) === 0 };
    });
  }

  private contentsOf(section: Section | undefined): Cursor {
    return section && section.type !== NO_BYTES ? this.bytesAt(section.offset, section.size) : this.bytesAt(0, 0);
  }

  private rows<Words extends readonly string[]>(offset: number, count: number, words: Words): Row<Words>[] {
    const table = this.bytesAt(offset, count * 4 * words.length);
    this.allowance.spend(table.bytes.length);
    return Array.from({ length: count }, () => {
      const row: Record<string, number> = {};
      for (const word of words) row[word] = table.word();
      return row as Row<Words>;
    });
  }
}
