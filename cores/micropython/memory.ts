const PAGE_WORDS = 128;

/** The pages that differ from the baseline, and their contents one after another. */
export interface MemoryChanges {
  pages: Uint16Array;
  words: Int32Array;
}

/** The interpreter's linear memory. An address outside it throws a RangeError. */
export class GuestMemory {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** The part that snapshots cover. */
  private readonly words: Int32Array;
  private baseline = new Int32Array(0);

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

  changes(): MemoryChanges {
    const { words, baseline } = this;
    const pages: number[] = [];
    for (let start = 0; start < words.length; start += PAGE_WORDS) {
      let difference = 0;
      for (let at = start; at < start + PAGE_WORDS && difference === 0; at += 4) {
        difference = (words[at] ^ baseline[at]) | (words[at + 1] ^ baseline[at + 1]);
        difference |= (words[at + 2] ^ baseline[at + 2]) | (words[at + 3] ^ baseline[at + 3]);
      }
      if (difference !== 0) pages.push(start / PAGE_WORDS);
    }
    const changed = new Int32Array(pages.length * PAGE_WORDS);
    pages.forEach((page, index) => {
      changed.set(words.subarray(page * PAGE_WORDS, (page + 1) * PAGE_WORDS), index * PAGE_WORDS);
    });
    return { pages: Uint16Array.from(pages), words: changed };
  }

  restore({ pages, words }: MemoryChanges): void {
    this.words.set(this.baseline);
    pages.forEach((page, index) => {
      this.words.set(words.subarray(index * PAGE_WORDS, (index + 1) * PAGE_WORDS), page * PAGE_WORDS);
    });
  }
}
