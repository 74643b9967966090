/** The memory maps of MARS 4.5: where text, data, the stack and the devices lie. Addresses are unsigned. */
import type { Range } from "../cpu.ts";

export interface MappedRange extends Range {
  writable: boolean;
}

/** A compiled program's `text` ends with two addresses that hold no instruction, for `main` and a spec's call to return to. */
export const SPARE_TEXT_BYTES = 8;

/** One of MARS's memory configurations. Addresses outside the six ranges do not exist. */
export interface MemoryLayout {
  text: Range;
  /** Holds `.extern`, `.data` and the heap. */
  data: Range;
  /** In the compact layouts it is the part of `data` that it shares with the heap. */
  stack: Range;
  kernelText: Range;
  kernelData: Range;
  devices: Range;
  /** Only for a compiled program: the pages of its code, constants and variables. Its `data` is only the heap. */
  mapped?: readonly MappedRange[];
  externBase: number;
  /** Where `.data` starts. */
  dataBase: number;
  heapBase: number;
  globalPointer: number;
  stackPointer: number;
  exceptionHandler: number;
}

export const LAYOUT_NAMES = ["default", "compactData", "compactText"] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];

/** For a segment that a layout does not have. */
export const NOWHERE: Range = { start: 0, end: 0 };

const COMPACT = {
  kernelText: { start: 0x4000, end: 0x5000 },
  kernelData: { start: 0x5000, end: 0x7f00 },
  devices: { start: 0x7f00, end: 0x8000 },
  externBase: 0x1000,
  globalPointer: 0x1800,
  exceptionHandler: 0x4180,
};

/** The compact layouts, with data or text at address 0, keep every address within a 16-bit offset. */
export const LAYOUTS: Readonly<Record<LayoutName, MemoryLayout>> = {
  default: {
    text: { start: 0x00400000, end: 0x00800000 },
    data: { start: 0x10000000, end: 0x10400000 },
    stack: { start: 0x7fc00000, end: 0x80000000 },
    kernelText: { start: 0x80000000, end: 0x80400000 },
    kernelData: { start: 0x90000000, end: 0x90400000 },
    devices: { start: 0xffff0000, end: 2 ** 32 },
    externBase: 0x10000000,
    dataBase: 0x10010000,
    heapBase: 0x10040000,
    globalPointer: 0x10008000,
    stackPointer: 0x7fffeffc,
    exceptionHandler: 0x80000180,
  },
  compactData: {
    ...COMPACT,
    text: { start: 0x3000, end: 0x4000 },
    data: { start: 0, end: 0x3000 },
    stack: { start: 0x2000, end: 0x3000 },
    dataBase: 0,
    heapBase: 0x2000,
    stackPointer: 0x2ffc,
  },
  compactText: {
    ...COMPACT,
    text: { start: 0, end: 0x1000 },
    data: { start: 0x1000, end: 0x4000 },
    stack: { start: 0x3000, end: 0x4000 },
    dataBase: 0x2000,
    heapBase: 0x3000,
    stackPointer: 0x3ffc,
  },
};

export function contains(range: Range, address: number): boolean {
  return address >= range.start && address < range.end;
}
