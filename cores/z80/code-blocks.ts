import type { Assembly } from "../backend.ts";
import type { CodeBlock } from "../spectrum/formats/types.ts";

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

  const written = new Uint8Array(0x10000);
  for (const { address, size } of sourceMap) written.fill(1, address, address + size);
  const blocks: CodeBlock[] = [];
  let start = 0;
  let end = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (!bytes[at] && !written[base + at]) continue;
    if (at - end >= LEAST_GAP && end > 0) {
      blocks.push({ address: base + start, bytes: bytes.subarray(start, end) });
      start = at;
    }
    end = at + 1;
  }
  return [...blocks, { address: base + start, bytes: bytes.subarray(start) }];
}
