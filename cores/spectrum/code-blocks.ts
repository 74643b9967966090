import type { Assembly } from "../backend.ts";
import type { CodeBlock } from "./formats/types.ts";

/** A gap shorter than this is not worth a block of its own on a tape. */
const LEAST_GAP = 256;

/** The program's one segment, in which the gaps between `org`s are zeros. Parts in banks follow one another. */
export function rawImage({ segments }: Assembly): Uint8Array {
  const image = new Uint8Array(segments.reduce((size, { data }) => size + data.length, 0));
  let at = 0;
  for (const { data } of segments) {
    image.set(data, at);
    at += data.length;
  }
  return image;
}

/** The program less its wide gaps, which would otherwise wipe the ROM or BASIC's variables. */
export function blocksOf(assembly: Assembly): CodeBlock[] {
  const { segments, sourceMap } = assembly;
  if (segments.length > 1 || segments[0]?.bank !== undefined) {
    return segments.map(({ data, ...place }) => ({ ...place, bytes: Uint8Array.from(data) }));
  }
  const bytes = rawImage(assembly);
  const base = segments[0]?.address ?? 0;
  if (sourceMap.length === 0) return bytes.length ? [{ address: base, bytes }] : [];

  const blocks: CodeBlock[] = [];
  let [start, end] = [0, 0];
  const keep = (from: number, to: number): void => {
    if (from - end >= LEAST_GAP && end > 0) {
      blocks.push({ address: base + start, bytes: bytes.subarray(start, end) });
      start = from;
    }
    end = Math.max(end, to);
  };
  // Another tool's build may have bytes that no line accounts for.
  const keepBytesUpTo = (limit: number): void => {
    for (let at = end; at < limit; at++) if (bytes[at]) keep(at, at + 1);
  };
  sourceMap.forEach(({ address, size }) => {
    const from = Math.max(address - base, 0);
    const to = Math.min(address - base + size, bytes.length);
    if (from >= to) return;
    keepBytesUpTo(from);
    keep(from, to);
  });
  keepBytesUpTo(bytes.length);
  return [...blocks, { address: base + start, bytes: bytes.subarray(start) }];
}
