import type { Range } from "../../cpu.ts";

export const PAGE_BITS = 12;
export const PAGE_BYTES = 1 << PAGE_BITS;
const PAGE_WORDS = PAGE_BYTES / 4;
/** In the default layout, no two pages of data and stack then share an entry. */
export const CACHE_ENTRIES = 2048;
export const CACHE_BYTES = CACHE_ENTRIES * 16;
const WASM_PAGE_BYTES = 1 << 16;
/** Where `bytes` starts in the memory that `Pages.share` gives. */
export const SHARED_RAM = WASM_PAGE_BYTES;
/** No address matches this once its offset in the page is masked off. */
const NO_PAGE = -1;

/** The parts of an entry in `Pages.cache`. */
export const READ = 0;
export const WRITE = 1;
export const SHIFT = 2;
const HOLE = 3;
/** Added to the address of a page that is admitted but for its hole. */
export const HOLED = PAGE_BYTES / 2;

/** An address's index in `Pages.bytes`, or -1 if it is misaligned or its page is not admitted for this use. */
export function locate(cache: Int32Array, address: number, size: number, use: typeof READ | typeof WRITE): number {
  const entry = cacheEntry(address);
  // The mask keeps the page and the bits that would misalign the address, so one comparison tests both.
  if (cache[entry | use] === (address & (-PAGE_BYTES | (size - 1)))) return (address + cache[entry | SHIFT]) | 0;
  return locateBesideHole(cache, address, size, use);
}

function locateBesideHole(cache: Int32Array, address: number, size: number, use: number): number {
  const entry = cacheEntry(address);
  if (cache[entry | use] !== ((address & (-PAGE_BYTES | (size - 1))) | HOLED)) return -1;
  const offset = address & (PAGE_BYTES - 1);
  const inHole = offset + size > (cache[entry | HOLE] & 0xffff) && offset < cache[entry | HOLE] >> 16;
  return inHole ? -1 : (address + cache[entry | SHIFT]) | 0;
}

function cacheEntry(address: number): number {
  return ((address >>> PAGE_BITS) & (CACHE_ENTRIES - 1)) << 2;
}

export interface SavedPage {
  address: number;
  words: Int32Array;
}

interface Page {
  /** In bytes, in the shared buffer. */
  offset: number;
  /** Its contents, if they have not changed since a snapshot. Snapshots share these, and nobody writes to them. */
  saved: SavedPage | undefined;
}

/** RAM at any address. Only pages that were written exist, packed in one buffer whose first page is all zeros. */
export class Pages {
  words = new Int32Array(4 * PAGE_WORDS);
  bytes = new Uint8Array(this.words.buffer);
  /**
   * What the fast loop may touch by itself. An entry holds the address of the page that may be read, that of the page
   * that may be written, and what to add to an address in it to get an index in `bytes`. Last come the two offsets,
   * of 16 bits each, between which the page is watched.
   */
  cache = new Int32Array(CACHE_ENTRIES * 4).fill(NO_PAGE);
  private readonly pages = new Map<number, Page>();
  /** Called before the views are replaced. */
  beforeMove: (() => void) | undefined;
  private shared: WebAssembly.Memory | undefined;
  /** How many of `bytes` have been given out, and the offsets of pages that were given back. Those are all zeros. */
  private used = PAGE_BYTES;
  private readonly spare: number[] = [];
  /** By `READ` and `WRITE`. */
  private watched: readonly (readonly Range[])[] = [];

  /** Moves into a memory that translated code can reach: the cache at its start, and RAM at `SHARED_RAM`. */
  share(): WebAssembly.Memory {
    if (this.shared) return this.shared;
    const { cache, words } = this;
    this.shared = new WebAssembly.Memory({ initial: Math.ceil((SHARED_RAM + words.byteLength) / WASM_PAGE_BYTES) });
    this.view(this.shared);
    this.cache.set(cache);
    this.words.set(words);
    return this.shared;
  }

  /** Sets zeros aside for good, and returns their index in `bytes`. It may replace the views. */
  reserve(count: number): number {
    const index = this.used;
    this.used += Math.ceil(count / PAGE_BYTES) * PAGE_BYTES;
    while (this.used > this.bytes.length) this.double();
    return index;
  }

  /** The fast loop is kept out of these. */
  watch(reads: readonly Range[], writes: readonly Range[]): void {
    const watched = reads.length + writes.length > 0 ? [reads, writes] : [];
    if (watched.length + this.watched.length > 0) this.admitNone();
    this.watched = watched;
  }

  /** The index in `bytes` at which to read an address. */
  forReading(address: number): number {
    return (this.pages.get(address >>> PAGE_BITS)?.offset ?? 0) + (address & (PAGE_BYTES - 1));
  }

  /** The index at which to write. It may replace `bytes` and `words`, so read those afterwards. */
  forWriting(address: number): number {
    const page = this.pages.get(address >>> PAGE_BITS) ?? this.add(address);
    page.saved = undefined;
    return page.offset + (address & (PAGE_BYTES - 1));
  }

  /** Whether any word is not 0, in so many bytes from an aligned address. */
  holdsAnything(address: number, size: number): boolean {
    for (let at = address >>> 0, end = at + size; at < end; ) {
      const length = Math.min(end - at, PAGE_BYTES - (at % PAGE_BYTES));
      const index = this.forReading(at);
      if (index >= PAGE_BYTES && this.words.subarray(index >> 2, (index + length) >> 2).some(Boolean)) return true;
      at += length;
    }
    return false;
  }

  /** Whether writing there would keep the number of pages within a limit. */
  hasRoom(address: number, mostPages: number): boolean {
    return this.pages.size < mostPages || this.pages.has(address >>> PAGE_BITS);
  }

  /** Opens an address's page to the fast loop: for writing only if a write would have nothing to record. */
  admit(address: number, readOnly: boolean): void {
    const start = address & -PAGE_BYTES;
    const page = this.pages.get(address >>> PAGE_BITS);
    const entry = cacheEntry(address);
    this.cache[entry + READ] = start;
    this.cache[entry + WRITE] = !readOnly && page && !page.saved ? start : NO_PAGE;
    this.cache[entry + SHIFT] = (page?.offset ?? 0) - start;
    if (this.watched.length > 0) this.makeHole(entry, start >>> 0);
  }

  admitNone(): void {
    this.cache.fill(NO_PAGE);
  }

  /** In address order. */
  snapshot(): SavedPage[] {
    const saved: SavedPage[] = [];
    for (const [number, page] of this.pages) {
      const address = number * PAGE_BYTES;
      page.saved ??= { address, words: this.words.slice(page.offset / 4, page.offset / 4 + PAGE_WORDS) };
      this.cache[cacheEntry(address) + WRITE] = NO_PAGE;
      saved.push(page.saved);
    }
    return saved.sort((a, b) => a.address - b.address);
  }

  /** It copies only the pages that differ. */
  restore(pages: readonly SavedPage[]): void {
    this.admitNone();
    for (const saved of pages) {
      const page = this.pages.get(saved.address >>> PAGE_BITS) ?? this.add(saved.address);
      if (page.saved !== saved) this.words.set(saved.words, page.offset / 4);
      page.saved = saved;
    }
    if (this.pages.size === pages.length) return;
    const kept = new Set(pages);
    for (const [number, { offset, saved }] of this.pages) {
      if (saved && kept.has(saved)) continue;
      this.bytes.fill(0, offset, offset + PAGE_BYTES);
      this.spare.push(offset);
      this.pages.delete(number);
    }
  }

  /** One hole covers all that is watched in the page. */
  private makeHole(entry: number, page: number): void {
    let [from, to] = [PAGE_BYTES, 0];
    for (const use of [READ, WRITE]) {
      for (const { start, end } of this.watched[use]) {
        if (start >= page + PAGE_BYTES || end <= page) continue;
        from = Math.min(from, Math.max(0, start - page));
        to = Math.max(to, Math.min(PAGE_BYTES, end - page));
        this.cache[entry + use] |= HOLED;
      }
    }
    this.cache[entry + HOLE] = from | (to << 16);
  }

  private add(address: number): Page {
    const page: Page = { offset: this.spare.pop() ?? this.reserve(PAGE_BYTES), saved: undefined };
    this.pages.set(address >>> PAGE_BITS, page);
    // The entry may still lead to the page of zeros.
    this.cache.fill(NO_PAGE, cacheEntry(address), cacheEntry(address) + SHIFT);
    return page;
  }

  private double(): void {
    this.beforeMove?.();
    if (this.shared) {
      this.shared.grow(this.bytes.length / WASM_PAGE_BYTES);
      this.view(this.shared);
    } else {
      const larger = new Int32Array(this.words.length * 2);
      larger.set(this.words);
      this.words = larger;
      this.bytes = new Uint8Array(larger.buffer);
    }
  }

  private view({ buffer }: WebAssembly.Memory): void {
    this.cache = new Int32Array(buffer, 0, CACHE_BYTES / 4);
    this.words = new Int32Array(buffer, SHARED_RAM);
    this.bytes = new Uint8Array(buffer, SHARED_RAM);
  }
}
