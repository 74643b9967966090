import type { Segment, SourceSpan } from "../backend.ts";
import type { Place } from "./diagnostics.ts";

interface Chunk {
  address: number;
  bank: number | undefined;
  kind: SourceSpan["kind"];
  place: Place;
  units: ArrayLike<number>;
  /** The index of the segment that it lands in. */
  segment: number;
}

export interface Overlap {
  place: Place;
  address: number;
  earlier: Place;
}

export interface Layout {
  segments: Segment[];
  sourceMap: SourceSpan[];
  /** Statements that land on an earlier one's memory. */
  overlaps: Overlap[];
}

/** Below this many units, a loop copies sooner than a call to `set` does. */
const SHORT_CHUNK = 32;

/** The memory that one pass produces, and the line that produced each part. */
export class Image {
  private readonly chunks: Chunk[] = [];
  private ascending = true;
  private lastAddress = 0;
  /** Whether what was added with a bank stays apart from other banks. If not, there is one flat memory. */
  keepsBanks = false;

  add(address: number, units: ArrayLike<number>, kind: SourceSpan["kind"], place: Place, bank?: number): void {
    if (units.length === 0) return;
    this.ascending &&= address >= this.lastAddress;
    this.lastAddress = address;
    this.chunks.push({ address, bank, kind, place, units, segment: 0 });
  }

  /** Gaps of up to `fillGaps` units are filled with zeros. Where statements overlap, the later one wins. */
  layOut(unitBits: 8 | 16, fillGaps: number): Layout {
    if (this.keepsBanks) return this.layOutBanks(unitBits);
    const sorted = this.ascending ? this.chunks : this.chunks.toSorted((a, b) => a.address - b.address);
    const ranges: { start: number; end: number }[] = [];
    const sourceMap: SourceSpan[] = [];
    const overlaps: Overlap[] = [];
    let furthest = sorted[0];
    // One loop does all three jobs: on a long source, each further loop would start cold.
    sorted.forEach((chunk, index) => {
      const { address } = chunk;
      const end = address + chunk.units.length;
      if (index === 0 || address > ranges[ranges.length - 1].end + fillGaps)
        ranges.push({ start: address, end: address });
      const range = ranges[ranges.length - 1];
      if (address < range.end) overlaps.push(overlapOf(chunk, furthest));
      if (end > range.end) {
        range.end = end;
        furthest = chunk;
      }
      chunk.segment = ranges.length - 1;
      extend(sourceMap, chunk);
    });
    const Units = unitBits === 8 ? Uint8Array : Uint16Array;
    const segments = ranges.map(({ start, end }) => ({ address: start, data: new Units(end - start) }));
    for (const chunk of this.chunks) copy(chunk, segments[chunk.segment]);
    return { segments, sourceMap, overlaps };
  }

  /** No gaps are filled, since a bank may be seen at several addresses. */
  private layOutBanks(unitBits: 8 | 16): Layout {
    const images = new Map<number | undefined, Image>();
    for (const { address, bank, units, kind, place } of this.chunks) {
      const image = images.get(bank) ?? new Image();
      images.set(bank, image);
      image.add(address, units, kind, place);
    }
    const layouts = [...images].map(([bank, image]): Layout => {
      const layout = image.layOut(unitBits, 0);
      if (bank !== undefined) for (const part of [...layout.segments, ...layout.sourceMap]) part.bank = bank;
      return layout;
    });
    const inOrder = (a: Segment | SourceSpan, b: Segment | SourceSpan): number =>
      a.address - b.address || (a.bank ?? 0) - (b.bank ?? 0);
    return {
      segments: layouts.flatMap(({ segments }) => segments).sort(inOrder),
      sourceMap: layouts.flatMap(({ sourceMap }) => sourceMap).sort(inOrder),
      overlaps: layouts.flatMap(({ overlaps }) => overlaps),
    };
  }
}

function overlapOf({ place, address }: Chunk, { place: other }: Chunk): Overlap {
  return place.line < other.line ? { place: other, address, earlier: place } : { place, address, earlier: other };
}

/** Neighbouring pieces of one line are joined. */
function extend(spans: SourceSpan[], { address, units, kind, place: { file, line } }: Chunk): void {
  const last = spans.at(-1);
  const sameLine = last?.line === line && last.file === file && last.kind === kind;
  if (sameLine && last.address + last.size === address) last.size += units.length;
  else spans.push({ address, size: units.length, file, line, kind });
}

function copy({ address, units }: Chunk, { address: start, data }: Segment): void {
  if (units.length >= SHORT_CHUNK) data.set(units, address - start);
  else for (let at = 0; at < units.length; at++) data[address - start + at] = units[at];
}
