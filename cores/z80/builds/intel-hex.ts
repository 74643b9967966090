/** Intel HEX, which SDCC writes as `.ihx`: each line is `:`, then a count, an address, a type, data and a checksum. */
import { type Place, SourceError, startOf } from "../../asm/diagnostics.ts";
import { Image } from "../../asm/image.ts";
import type { Segment } from "../../backend.ts";

const [DATA, END, SEGMENT_BASE, SEGMENT_START, LINEAR_BASE, LINEAR_START] = [0, 1, 2, 3, 4, 5];
const RECORD = /^:(?:[\da-f]{2}){5,260}$/i;
const BEYOND_64K = "this lies beyond the Z80's 64K of addresses";

export function looksLikeIntelHex(start: string): boolean {
  return RECORD.test(start.trimStart().split(/\s/, 1)[0]);
}

export function readIntelHex(file: string, lines: readonly string[]): { segments: Segment[]; entry?: number } {
  const image = new Image();
  let entry: number | undefined;
  for (const [index, text] of lines.entries()) {
    if (text === "") continue;
    const place = { ...startOf(file), line: index + 1, text };
    if (!RECORD.test(text)) throw new SourceError(place, "this is not a line of Intel HEX");
    const bytes = Uint8Array.from(text.slice(1).match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
    const [count, high, low, type] = bytes;
    const data = bytes.subarray(4, -1);
    const address = (high << 8) | low;
    if (data.length !== count) throw new SourceError(place, `this line should have ${count} bytes of data`);
    if (bytes.reduce((sum, byte) => sum + byte, 0) % 256) throw new SourceError(place, "this line's checksum is wrong");
    const isMoved = (type === SEGMENT_BASE || type === LINEAR_BASE) && data.some((byte) => byte !== 0);
    if (isMoved || (type === DATA && address + count > 0x10000)) throw new SourceError(place, BEYOND_64K);
    if (type === DATA) image.add(address, data, "data", place);
    else if (type === SEGMENT_START || type === LINEAR_START) entry = startAddress(type, data, place);
    else if (type === END) {
      const { segments } = image.layOut(8, 0);
      if (segments.length === 0) throw new SourceError(place, "the file has no data");
      return { segments, entry };
    }
  }
  throw new SourceError({ ...startOf(file), line: lines.length }, "the file is cut short: it has no end record");
}

/** The record has two words. The first counts segments of 16 bytes, or is the high half of a linear address. */
function startAddress(type: number, data: Uint8Array, place: Place): number {
  if (data.length !== 4) throw new SourceError(place, `a start address must have 4 bytes, not ${data.length}`);
  const [first, second] = [(data[0] << 8) | data[1], (data[2] << 8) | data[3]];
  const address = first * (type === SEGMENT_START ? 16 : 0x10000) + second;
  if (address > 0xffff) throw new SourceError(place, BEYOND_64K);
  return address;
}
