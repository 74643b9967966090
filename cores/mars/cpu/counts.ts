import type { Counter } from "../../cpu.ts";
import type { Code } from "./code.ts";
import type { Pages } from "./pages.ts";

/** A count has 32 bits, so the counter is told after this many instructions at the latest. */
const MOST_INSTRUCTIONS = 2 ** 30;

/**
 * How often each instruction has run, at a cost for jumps alone. For every 2 bytes of code, a table holds how often the
 * program arrived there from elsewhere, less how often it turned off just before. The counts are the running sum of those.
 */
export class Counts {
  counter: Counter | undefined;
  /** The table's index in `Pages.words`. */
  table = 0;
  private readonly pages: Pages;
  private capacity = 0;
  /** The code that the table is about, unless it is all zeros. */
  private code: Code | undefined;
  private start = 0;
  private since = 0;

  constructor(pages: Pages) {
    this.pages = pages;
  }

  handOver(counter: Counter | undefined): void {
    this.flush();
    this.counter = counter;
  }

  /** This code is about to run, after so many instructions in all. */
  cover(code: Code, instructions: number): void {
    if (code === this.code && Math.abs(instructions - this.since) < MOST_INSTRUCTIONS) return;
    this.flush();
    const bytes = 2 * (code.size + 8);
    if (bytes > this.capacity) {
      this.capacity = 2 * bytes;
      this.table = this.pages.reserve(this.capacity) / 4;
    }
    this.code = code;
    this.start = code.start;
    this.since = instructions;
    code.beforeChange ??= () => this.flush();
  }

  arrive(offset: number): void {
    this.pages.words[this.table + (offset >> 1)]++;
  }

  turnOff(offset: number): void {
    this.pages.words[this.table + (offset >> 1)]--;
  }

  once(address: number): void {
    if (!this.code) return;
    const offset = (address - this.start) | 0;
    this.arrive(offset);
    this.turnOff(this.code.after(offset));
  }

  wrote(address: number, size: number): void {
    this.counter?.wrote?.(address >>> 0, size);
  }

  private flush(): void {
    const { code, counter, table, start } = this;
    const { words } = this.pages;
    if (!code) return;
    this.code = undefined;
    for (let offset = 0; offset < code.size; offset += code.grain) {
      const times = words[table + (offset >> 1)];
      if (times === 0) continue;
      words[table + (offset >> 1)] = 0;
      words[table + (code.after(offset) >> 1)] += times;
      counter?.ran((start + offset) >>> 0, times);
    }
  }
}
