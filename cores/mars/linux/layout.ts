/** The memory map that Linux would give a program. */
import type { Range } from "../../cpu.ts";
import { LIMITS } from "../../limits.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import { LAYOUTS, type MappedRange, type MemoryLayout, NOWHERE, SPARE_TEXT_BYTES } from "../memory-map.ts";

const STACK = { start: 0x7f800000, end: 0x80000000 };

export function widened({ start, end }: Range, unit: number): Range {
  return { start: Math.floor(start / unit) * unit, end: Math.ceil(end / unit) * unit };
}

/** `parts` are all the memory that the program has at its start, and `code` lies among them. */
export function processLayout(parts: readonly MappedRange[], code: Range): MemoryLayout {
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
