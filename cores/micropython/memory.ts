const PAGE_WORDS = 512;

/** The pages that differ from the baseline, and the word at which each starts. They are never changed afterwards. */
export interface MemoryChanges {
  starts: number[];
  pages: Int32Array[];
}

/** The interpreter's linear memory. An address outside it throws a RangeError. */
export class GuestMemory {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** The part that snapshots cover. */
  private readonly words: Int32Array;
  private baseline = new Int32Array(0);
  private latest: MemoryChanges = { starts: [], pages: [] };

  constructor(buffer: ArrayBuffer, savedBytes: number) {
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
    this.words = new Int32Array(buffer, 0, savedBytes / 4);
  }

  word(address: number): number {
    return this.view.getUint32(address, true);
  }

  setWord(address: number, value: number): void {
    this.view.setUint32(address, value, true);
  }

  /** Not a copy. */
  at(address: number, length: number): Uint8Array {
    return new Uint8Array(this.bytes.buffer, address, length);
  }

  /** Not a copy. */
  stretch(address: number, end: number): { address: number; bytes: Uint8Array } {
    return { address, bytes: this.at(address, end - address) };
  }

  cString(address: number): string {
    return new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** Every machine started from one program has the same memory at this point, so snapshots can leave it out. */
  markBaseline(): void {
    this.baseline = this.words.slice();
  }

  /** A page that is as it was in the latest snapshot is shared with that one. */
  changes(): MemoryChanges {
    const { words, baseline, latest } = this;
    const changes: MemoryChanges = { starts: [], pages: [] };
    for (let start = 0; start < words.length; start += PAGE_WORDS) {
      if (this.pageEquals(start, baseline, start)) continue;
      const earlier = latest.pages[latest.starts.indexOf(start)];
      changes.starts.push(start);
      changes.pages.push(
        earlier && this.pageEquals(start, earlier, 0) ? earlier : words.slice(start, start + PAGE_WORDS),
      );
    }
    this.latest = changes;
    return changes;
  }

  restore(changes: MemoryChanges): void {
    this.words.set(this.baseline);
    for (const [index, start] of changes.starts.entries()) this.words.set(changes.pages[index], start);
    this.latest = changes;
  }

  private pageEquals(start: number, other: Int32Array, otherStart: number): boolean {
    const { words } = this;
    const end = Math.min(start + PAGE_WORDS, words.length);
    for (let at = start, there = otherStart; at < end; at += 4, there += 4) {
      const low = (words[at] ^ other[there]) | (words[at + 1] ^ other[there + 1]);
      if (low | (words[at + 2] ^ other[there + 2]) | (words[at + 3] ^ other[there + 3])) return false;
    }
    return true;
  }
}
