/** The simulators that RISC-V coursework is written for, and where each one puts text, data, the stack and devices. */
import { LAYOUTS, type LayoutName, type MemoryLayout, NOWHERE } from "../mars/memory-map.ts";

export const DIALECTS = ["rars", "venus", "ripes", "gnu"] as const;
export type Dialect = (typeof DIALECTS)[number];

export function allowsCompressed(dialect: Dialect): boolean {
  return dialect === "gnu" || dialect === "ripes";
}

/** RISC-V has no kernel segments. */
const USER_ONLY = { kernelText: NOWHERE, kernelData: NOWHERE, exceptionHandler: 0 };
/** 64 MB, where the original has no limit. */
const LARGE_DATA = { start: 0x10000000, end: 0x14000000 };
const ALIGNED_STACK = 0x7ffffff0;

const RARS: MemoryLayout = { ...LAYOUTS.default, ...USER_ONLY };

const VENUS: MemoryLayout = {
  ...RARS,
  text: { start: 0, end: 0x00400000 },
  data: LARGE_DATA,
  dataBase: 0x10000000,
  heapBase: 0x10008000,
  globalPointer: 0x10000000,
  stackPointer: ALIGNED_STACK,
};

export const RIPES_BSS = 0x11000000;
const RIPES: MemoryLayout = { ...VENUS, heapBase: 0x12000000, devices: { start: 0xf0000000, end: 0xf0100000 } };

/** Outside RARS, the heap starts after the program's data if that reaches past `heapBase`. */
const DIALECT_LAYOUTS: Readonly<Record<Dialect, MemoryLayout>> = {
  rars: RARS,
  venus: VENUS,
  ripes: RIPES,
  gnu: { ...RARS, data: LARGE_DATA, stackPointer: ALIGNED_STACK },
};

/** The University of Brasília's RARS. Its games keep many pictures in `.data`. */
const BRASILIA = { data: LARGE_DATA, devices: { start: 0xff000000, end: 0xff400000 } };

/** All that decides a memory map. */
export interface Platform {
  dialect: Dialect;
  /** With the University of Brasília's frames and keyboards. */
  brasilia?: boolean;
  /** Only RARS has a choice. */
  layout?: LayoutName;
}

export function layoutOf({ dialect, brasilia, layout = "default" }: Platform): MemoryLayout {
  if (brasilia) return { ...DIALECT_LAYOUTS[dialect], ...BRASILIA };
  return dialect === "rars" ? { ...LAYOUTS[layout], ...USER_ONLY } : DIALECT_LAYOUTS[dialect];
}

/** In LEDs. */
export interface LedMatrixSize {
  width: number;
  height: number;
}

export const DEFAULT_LED_MATRIX: LedMatrixSize = { width: 35, height: 25 };
/** In the order of their words. */
export const D_PAD_BUTTONS = ["up", "down", "left", "right"] as const;
export const SWITCH_COUNT = 8;

/** Ripes packs its devices in the order in which they were made. We make the matrix, the D-pad and then the switches. */
export function ripesAddresses({ width, height }: LedMatrixSize): { leds: number; dPad: number; switches: number } {
  const leds = RIPES.devices.start;
  const dPad = leds + 4 * width * height;
  return { leds, dPad, switches: dPad + 4 * D_PAD_BUTTONS.length };
}

/** The constants that Ripes defines for a program. Addresses are unsigned. */
export function ripesSymbols(matrix: LedMatrixSize = DEFAULT_LED_MATRIX): Record<string, number> {
  const { leds, dPad, switches } = ripesAddresses(matrix);
  const symbols: Record<string, number> = {
    LED_MATRIX_0_BASE: leds,
    LED_MATRIX_0_SIZE: dPad - leds,
    LED_MATRIX_0_WIDTH: matrix.width,
    LED_MATRIX_0_HEIGHT: matrix.height,
    D_PAD_0_BASE: dPad,
    D_PAD_0_SIZE: switches - dPad,
    SWITCHES_0_BASE: switches,
    SWITCHES_0_SIZE: 4,
    SWITCHES_0_N: SWITCH_COUNT,
  };
  for (const [index, button] of D_PAD_BUTTONS.entries()) {
    symbols[`D_PAD_0_${button.toUpperCase()}`] = dPad + 4 * index;
    symbols[`D_PAD_0_${button.toUpperCase()}_OFFSET`] = 4 * index;
  }
  return symbols;
}
