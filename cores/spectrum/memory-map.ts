/** Where things are in a Spectrum's memory. */

export const RAM_START = 0x4000;
export const RAM_SIZE = 0xc000;
/** The screen is at the start of RAM: a bitmap, and then a byte of colours (an attribute) for each cell of 8 by 8 pixels. */
export const SCREEN_SIZE = 6912;
export const ATTRIBUTES_START = 0x5800;
export const BANK_SIZE = 0x4000;
export const RAM_SIZE_128K = 8 * BANK_SIZE;
/** Where a 128K pages any of its banks in. */
export const TOP_SLOT = 0xc000;
/** The bits of a 128K's port 0x7FFD. */
export const PAGING = { BANK: 0x07, SHADOW: 0x08, ROM_48K: 0x10, LOCK: 0x20 } as const;
/** The order of the banks in an image. The first three are all that a 48K has, in address order. */
export const BANK_ORDER: readonly number[] = [5, 2, 0, 1, 3, 4, 6, 7];

/** The bank at an address when a 128K starts. None where the ROM is. */
export function firstBankAt(address: number): number | undefined {
  return address < RAM_START ? undefined : BANK_ORDER[(address >> 14) - 1];
}

/** Where a bank begins in an image's `ram`. */
export function bankStart(bank: number): number {
  return BANK_ORDER.indexOf(bank) * BANK_SIZE;
}

/** A `column` is 8 pixels wide, and a `line` is 1 pixel high. The bitmap does not hold its lines in order. */
export function bitmapAddress(column: number, line: number): number {
  return RAM_START | ((line & 0xc0) << 5) | ((line & 7) << 8) | ((line & 0x38) << 2) | column;
}

export function attributeAddress(column: number, line: number): number {
  return ATTRIBUTES_START | ((line >> 3) << 5) | column;
}
