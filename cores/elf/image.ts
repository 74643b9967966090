/** Where an ELF program's parts go, and the memory map that Linux would give it. */

import type { Segment } from "../backend.ts";
import type { Range } from "../cpu.ts";
import { LIMITS } from "../limits.ts";
import { processLayout, widened } from "../mars/linux/layout.ts";
import type { LoadedProgram } from "../mars/linux/process.ts";
import { contains, LAYOUTS, type MappedRange } from "../mars/memory-map.ts";
import { Unreadable } from "./cursor.ts";
import { type ElfFile, type ElfSegment, SectionFlag, SegmentFlag, SegmentType } from "./file.ts";

const MOST_SEGMENTS = 64;

export interface Image extends Pick<LoadedProgram, "layout" | "entry" | "headers"> {
  segments: Segment[];
}

export function loadImage(file: ElfFile): Image {
  const loaded = file.segments.filter(({ type, size }) => type === SegmentType.load && size > 0);
  if (loaded.length > MOST_SEGMENTS) throw new Unreadable(`has more than ${MOST_SEGMENTS} segments`);
  const parts = loaded.flatMap((segment) => [segment, ...copyInRom(segment)]);
  const total = (size: (part: ElfSegment) => number): number => parts.reduce((sum, part) => sum + size(part), 0);
  if (total(({ size }) => size) > LIMITS.linuxMemoryBytes || total(({ fileSize }) => fileSize) > LIMITS.fileBytes) {
    throw new Unreadable(`needs more than ${LIMITS.linuxMemoryBytes >> 20} MB for its code and global variables`);
  }
  const { devices } = LAYOUTS.default;
  if (parts.some(({ address, size, fileSize }) => fileSize > size || address + size > devices.start)) {
    throw new Unreadable("has a segment that does not fit in memory");
  }

  const code = codeOf(file, loaded);
  if (!contains(code, file.entry)) throw new Unreadable("starts at an address that holds no code");
  const segments = parts.flatMap(({ address, offset, fileSize }) =>
    cutAt([code.start, code.end], { address, data: new Uint8Array(file.bytesAt(offset, fileSize).bytes) }),
  );
  const holder = loaded.find(({ offset, fileSize }) =>
    contains({ start: offset, end: offset + fileSize }, file.segmentsOffset),
  );
  const headersAt = holder ? holder.address + file.segmentsOffset - holder.offset : 0;
  return {
    segments: segments.sort((a, b) => a.address - b.address),
    layout: processLayout(parts.map(rangeOf), code),
    entry: file.entry,
    headers: { address: headersAt, count: file.segments.length },
  };
}

function rangeOf({ address, size, flags }: ElfSegment): MappedRange {
  return { start: address, end: address + size, writable: (flags & SegmentFlag.writable) !== 0 };
}

/** Start-up code for a board without an operating system copies its variables' first values from there. */
function copyInRom(segment: ElfSegment): ElfSegment[] {
  const { address, loadAddress, fileSize } = segment;
  if (loadAddress === address || loadAddress === 0 || fileSize === 0) return [];
  return [{ ...segment, address: loadAddress, size: fileSize, flags: 0 }];
}

/** From the first instruction to the last. A segment of code often holds constants too, so sections are asked first. */
function codeOf(file: ElfFile, loaded: readonly ElfSegment[]): Range {
  const wanted = SectionFlag.loaded | SectionFlag.code;
  const sections = file.sections.filter(({ flags, size }) => (flags & wanted) === wanted && size > 0);
  const parts = sections.length > 0 ? sections : loaded.filter(({ flags }) => flags & SegmentFlag.code);
  if (parts.length === 0) throw new Unreadable("has no code");
  const start = parts.reduce((least, { address }) => Math.min(least, address), 2 ** 32);
  const end = parts.reduce((most, { address, size }) => Math.max(most, address + size), 0);
  if (end - start > LIMITS.elfCodeBytes || end > LAYOUTS.default.devices.start) {
    throw new Unreadable(`has code that spreads over more than ${LIMITS.elfCodeBytes >> 20} MB`);
  }
  return widened({ start, end }, 4);
}

function cutAt(borders: readonly number[], { address, data }: Segment): Segment[] {
  const inside = borders.map((border) => border - address).filter((at) => at > 0 && at < data.length);
  const cuts = data.length > 0 ? [0, ...inside] : [];
  return cuts.map((at, index) => ({ address: address + at, data: data.slice(at, cuts[index + 1]) }));
}
