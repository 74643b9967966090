/** The memory map that Linux would give a program. */
import { LIMITS } from "../../limits.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import { type AddressRange, LAYOUTS, type MappedRange, type MemoryLayout, SPARE_TEXT_BYTES } from "../memory-map.ts";

const STACK = { start: 0x7f800000, end: 0x80000000 };
const NOWHERE = { start: 0, end: 0 };

export function widened({ start, end }: AddressRange, unit: number): AddressRange {
  return { start: Math.floor(start / unit) * unit, end: Math.ceil(end / unit) * unit };
}

/** `parts` are all the memory that the program has at its start, and `code` lies among them. */
export function processLayout(parts: readonly MappedRange[], code: AddressRange): MemoryLayout {
  const mapped = parts.map((part) => ({ ...part, ...widened(part, PAGE_BYTES) }));
  const heapBase = Math.max(...mapped.map(({ end }) => end));
  const ceiling = heapBase <= STACK.start ? STACK.start : LAYOUTS.default.devices.start;
  return {
    ...LAYOUTS.default,
    text: { start: code.start, end: code.end + SPARE_TEXT_BYTES },
    // Where two segments share a page, it may be written.
    mapped: mapped.sort((a, b) => Number(b.writable) - Number(a.writable)),
    data: { start: heapBase, end: Math.min(heapBase + LIMITS.linuxMemoryBytes, ceiling) },
    stack: STACK,
    kernelText: NOWHERE,
    kernelData: NOWHERE,
    heapBase,
    globalPointer: 0,
    stackPointer: STACK.end,
  };
}
