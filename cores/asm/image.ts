import type { Segment, SourceSpan } from "../backend.ts";
import type { Place } from "./diagnostics.ts";

interface Chunk {
  span: SourceSpan;
  place: Place;
  units: ArrayLike<number>;
}

/** The memory that one pass produces, and the line that produced each part. */
export class Image {
  private readonly chunks: Chunk[] = [];

  add(address: number, units: ArrayLike<number>, kind: SourceSpan["kind"], place: Place): void {
    if (units.length === 0) return;
    this.chunks.push({ span: { address, size: units.length, file: place.file, line: place.line, kind }, place, units });
  }

  /** Statements that land on an earlier one's memory. */
  overlaps(): { place: Place; address: number; earlier: Place }[] {
    const found = [];
    let furthest: Chunk | undefined;
    for (const chunk of this.inAddressOrder()) {
      if (furthest && chunk.span.address < endOf(furthest)) {
        const [earlier, later] = chunk.span.line < furthest.span.line ? [chunk, furthest] : [furthest, chunk];
        found.push({ place: later.place, address: chunk.span.address, earlier: earlier.place });
      }
      if (!furthest || endOf(chunk) > endOf(furthest)) furthest = chunk;
    }
    return found;
  }

  /** Gaps of up to `fillGaps` units are filled with zeros. Where statements overlap, the later one wins. */
  segments(unitBits: 8 | 16, fillGaps: number): Segment[] {
    const ranges: { start: number; end: number }[] = [];
    const rangeOf = new Map<Chunk, number>();
    for (const chunk of this.inAddressOrder()) {
      const last = ranges.at(-1);
      if (last && chunk.span.address <= last.end + fillGaps) last.end = Math.max(last.end, endOf(chunk));
      else ranges.push({ start: chunk.span.address, end: endOf(chunk) });
      rangeOf.set(chunk, ranges.length - 1);
    }
    const Units = unitBits === 8 ? Uint8Array : Uint16Array;
    const segments = ranges.map(({ start, end }) => ({ address: start, data: new Units(end - start) }));
    for (const chunk of this.chunks) {
      const { address, data } = segments[rangeOf.get(chunk) as number];
      data.set(chunk.units, chunk.span.address - address);
    }
    return segments;
  }

  /** Neighbouring pieces of one line are joined. */
  sourceMap(): SourceSpan[] {
    const spans: SourceSpan[] = [];
    for (const { span } of this.inAddressOrder()) {
      const last = spans.at(-1);
      const sameLine = last?.line === span.line && last.file === span.file && last.kind === span.kind;
      if (sameLine && last.address + last.size === span.address) last.size += span.size;
      else spans.push({ ...span });
    }
    return spans;
  }

  private inAddressOrder(): Chunk[] {
    return this.chunks.toSorted((a, b) => a.span.address - b.span.address);
  }
}

function endOf({ span }: Chunk): number {
  return span.address + span.size;
}
