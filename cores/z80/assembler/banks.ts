// sjasmplus's `device`: which 16K page of memory stands in each of the four slots while a line is assembled.
import { type Place, SourceError } from "../../asm/diagnostics.ts";

export const SLOT_SIZE = 0x4000;
export const SLOTS = 4;

/** What happens to bytes that run past the end of a slot: an error, a warning, or they go on in the next page. */
export type Overrun = "e" | "w" | "n";

const FIRST_PAGES = { 48: [0, 1, 2, 3], 128: [7, 5, 2, 0] };
const ATTRIBUTES = { start: 0x5800, size: 0x300, blackOnWhite: 0x38 };

export class Device {
  readonly model: 48 | 128;
  readonly pageCount: number;
  /** The page in each slot. On the 128K, pages are the machine's banks. */
  readonly pages: number[];
  readonly overruns: (Overrun | undefined)[] = [];
  /** The slot that `page` changes. */
  slot = SLOTS - 1;
  /** A byte has gone somewhere else than it would on a machine that never pages. */
  usesBanks = false;
  private readonly memory: Uint8Array;

  constructor(model: 48 | 128, zeroed: boolean) {
    this.model = model;
    this.pageCount = model === 128 ? 8 : 4;
    this.pages = [...FIRST_PAGES[model]];
    this.memory = new Uint8Array(this.pageCount * SLOT_SIZE);
    const attributes = this.offsetOf(ATTRIBUTES.start);
    if (!zeroed) this.memory.fill(ATTRIBUTES.blackOnWhite, attributes, attributes + ATTRIBUTES.size);
  }

  pageAt(address: number): number {
    return this.pages[slotOf(address)];
  }

  /** None on the 48K, or where the ROM is. */
  bankAt(address: number): number | undefined {
    const isRom = address < SLOT_SIZE && !this.isMoved(0);
    return this.model === 128 && !isRom ? this.pageAt(address) : undefined;
  }

  map(slot: number, page: number, place: Place): void {
    if (page < 0 || page >= this.pageCount) {
      throw new SourceError(place, `the page must be from 0 to ${this.pageCount - 1}, not ${page}`);
    }
    this.pages[slot] = page;
  }

  read(address: number): number {
    return this.memory[this.offsetOf(address)];
  }

  /** `bytes` lie within one slot. */
  write(address: number, bytes: Uint8Array): void {
    this.usesBanks ||= this.model === 128 && this.isMoved(slotOf(address));
    this.memory.set(bytes, this.offsetOf(address));
  }

  private isMoved(slot: number): boolean {
    return this.pages[slot] !== FIRST_PAGES[this.model][slot];
  }

  private offsetOf(address: number): number {
    return this.pageAt(address) * SLOT_SIZE + (address & (SLOT_SIZE - 1));
  }
}

export function slotOf(address: number): number {
  return (address >> 14) & (SLOTS - 1);
}
