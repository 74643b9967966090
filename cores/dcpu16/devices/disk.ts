/** What the two floppy drives have in common. A disk has 1,440 sectors of 512 words, 18 to a track. */
import { isZip } from "../../support/zip.ts";
import { wordsAt } from "../cells.ts";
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

/** Of `count` sectors, to or from the memory at `address`. */
export interface Transfer {
  writing: boolean;
  sector: number;
  count: number;
  address: number;
  /** The cycle at which it ends. */
  dueAt: number;
}

export interface DriveState {
  inserted: boolean;
  pending?: Transfer;
  /** The sectors that the program has written. The image under them never changes, so snapshots leave it out. */
  written: Record<number, Uint16Array>;
}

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

export abstract class Drive {
  abstract state: DriveState;
  protected readonly computer: Computer;
  protected readonly disk: Disk;

  constructor(computer: Computer, disk: Disk) {
    this.computer = computer;
    this.disk = disk;
  }

  /** The cycle at which the transfer that is under way ends. Infinity if there is none. */
  get dueAt(): number {
    return this.state.pending?.dueAt ?? Number.POSITIVE_INFINITY;
  }

  /** Ends the transfer that is under way, if its time is up. */
  catchUp(): void {
    const { pending } = this.state;
    if (!pending || pending.dueAt > this.computer.cycles) return;
    this.copy(pending);
    this.state.pending = undefined;
    this.transferred(pending);
  }

  setInserted(inserted: boolean): void {
    const { pending } = this.state;
    if (inserted === this.state.inserted) return;
    Object.assign(this.state, { inserted, pending: undefined });
    this.diskChanged(pending);
  }

  /** The disk as it is now. */
  image(): Uint8Array {
    const all = new Uint16Array(SECTORS * SECTOR_WORDS);
    all.set(this.disk.words);
    for (const [sector, stored] of Object.entries(this.state.written)) all.set(stored, Number(sector) * SECTOR_WORDS);
    return bytesOfWords(all, this.disk.order);
  }

  protected abstract transferred(transfer: Transfer): void;
  protected abstract diskChanged(abandoned: Transfer | undefined): void;

  /** Writing to a locked disk leaves it as it is. */
  protected copy({ writing, sector: first, count, address }: Transfer): void {
    const { computer, disk, state } = this;
    for (let sector = first; sector < first + count; sector++) {
      const start = address + (sector - first) * SECTOR_WORDS;
      if (!writing) {
        const stored = state.written[sector] ?? disk.words.subarray(sector * SECTOR_WORDS);
        for (let at = 0; at < SECTOR_WORDS; at++) computer.write(start + at, stored[at] ?? 0);
      } else if (!disk.locked) state.written[sector] = wordsAt(computer.cells, start, SECTOR_WORDS);
    }
  }
}
