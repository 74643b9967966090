/** The floppy disk of both drives: 1,440 sectors of 512 words, 18 to a track. */
import { isZip } from "../../support/zip.ts";
import { type ByteOrder, bytesOfWords, wordsOf } from "../image.ts";
import type { Computer } from "./device.ts";

export const SECTORS = 1440;
export const SECTOR_WORDS = 512;
export const SECTORS_PER_TRACK = 18;
const DISK_BYTES = 2 * SECTORS * SECTOR_WORDS;

/** What is in the drive at power-on. */
export interface Disk {
  words: Uint16Array;
  order: ByteOrder;
  locked: boolean;
}

/** The sectors that the program has written. The image under them never changes, so snapshots leave it out. */
export type WrittenSectors = Record<number, Uint16Array>;

/** An image has no header, except in Zardoz89's `.dsk`. A short one is padded with zeros. A string says what is wrong. */
export function readDiskImage(bytes: Uint8Array, order: ByteOrder): Uint16Array | string {
  if (isZip(bytes)) return "it is a zip; unpack it, and name the disk image in it";
  const [type, version, , tracks] = bytes;
  const sectorBytes = tracks * SECTORS_PER_TRACK * SECTOR_WORDS * 2;
  const hasHeader = type === 0x46 && version === 1 && (tracks === 40 || tracks === 80) && bytes.length > sectorBytes;
  if (hasHeader) return wordsOf(bytes.subarray(4, 4 + sectorBytes), "big");
  if (bytes.length > DISK_BYTES) return `it has ${bytes.length} bytes, and a disk holds ${DISK_BYTES}`;
  const even = new Uint8Array(bytes.length + (bytes.length % 2));
  even.set(bytes);
  return wordsOf(even, order);
}

/** Copies one sector to or from the memory at `address`. */
export function transfer(
  computer: Computer,
  { words }: Disk,
  written: WrittenSectors,
  { writing, sector, address }: { writing: boolean; sector: number; address: number },
): void {
  if (writing) {
    written[sector] = Uint16Array.from({ length: SECTOR_WORDS }, (_, at) => computer.cells[(address + at) & 0xffff]);
    return;
  }
  const stored = written[sector] ?? words.subarray(sector * SECTOR_WORDS, (sector + 1) * SECTOR_WORDS);
  for (let at = 0; at < SECTOR_WORDS; at++) computer.write(address + at, stored[at] ?? 0);
}

export function diskImage({ words, order }: Disk, written: WrittenSectors): Uint8Array {
  const all = new Uint16Array(SECTORS * SECTOR_WORDS);
  all.set(words);
  for (const [sector, stored] of Object.entries(written)) all.set(stored, Number(sector) * SECTOR_WORDS);
  return bytesOfWords(all, order);
}
