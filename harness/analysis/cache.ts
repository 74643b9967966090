import { decodeAt } from "../emulator/decode.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import { CacheLines } from "./cache-lines.ts";
import { CodeMemo } from "./code-memo.ts";
import type { CacheSettings } from "./settings.ts";

export type AccessKind = "read" | "write" | "fetch";
export type Outcome = "hit" | "cold" | "capacity" | "conflict";

export interface CacheFigures {
  accesses: number;
  hits: number;
  misses: number;
  /** From 0 to 1. */
  hitRate: number;
  cold: number;
  capacity: number;
  conflict: number;
  evictions: number;
  /** Dirty blocks that went back to memory when they were evicted. */
  writeBacks: number;
  /** Writes that went straight to memory. */
  writeThroughs: number;
}

export interface Access {
  kind: AccessKind;
  address: number;
  outcome: Outcome;
  /** The line that has the block now; -1 after a write that did not bring it in. */
  line: number;
  /** The block that left, or -1. */
  evicted: number;
  wroteBack: boolean;
}

export const KEPT_ACCESSES = 256;
const PAGE_BLOCKS = 4096;

/** A set-associative cache that keeps tags and no data. */
export class Cache {
  readonly settings: CacheSettings;
  readonly lines: CacheLines;
  readonly dirty: Uint8Array;
  /** A fully associative LRU cache of the same size. What misses there too is a capacity miss. */
  private readonly ideal: CacheLines;
  /** Marks the blocks that have ever been brought in. */
  private readonly seen = new Map<number, Uint8Array>();
  private readonly outcomes: Record<Outcome, number> = { hit: 0, cold: 0, capacity: 0, conflict: 0 };
  private readonly traffic = { evictions: 0, writeBacks: 0, writeThroughs: 0 };
  private readonly ring: Access[];
  private count = 0;
  private random: number;

  constructor(settings: CacheSettings, seed: number) {
    const blocks = settings.size / settings.block;
    this.settings = settings;
    this.lines = new CacheLines(blocks / settings.ways, settings.ways);
    this.ideal = new CacheLines(1, blocks);
    this.dirty = new Uint8Array(blocks);
    this.random = seed | 0;
    const blank: Access = { kind: "read", address: 0, outcome: "hit", line: -1, evicted: -1, wroteBack: false };
    this.ring = Array.from({ length: KEPT_ACCESSES }, () => ({ ...blank }));
  }

  get accesses(): number {
    return this.count;
  }

  get misses(): number {
    return this.count - this.outcomes.hit;
  }

  get figures(): CacheFigures {
    const { count: accesses } = this;
    const { hit: hits, ...classes } = this.outcomes;
    const hitRate = accesses > 0 ? hits / accesses : 0;
    return { accesses, hits, misses: accesses - hits, hitRate, ...classes, ...this.traffic };
  }

  /** The latest accesses, oldest first. */
  recent(): Access[] {
    const length = Math.min(this.count, KEPT_ACCESSES);
    return Array.from({ length }, (_, at) => ({ ...this.ring[(this.count - length + at) % KEPT_ACCESSES] }));
  }

  /** How many bits of an address go to each part. */
  layout(addressBits: number): { tag: number; index: number; offset: number } {
    const offset = Math.min(addressBits, Math.log2(this.settings.block));
    const index = Math.min(addressBits - offset, Math.log2(this.lines.sets));
    return { tag: addressBits - index - offset, index, offset };
  }

  split(address: number): { tag: number; index: number; offset: number } {
    const { block } = this.settings;
    const { sets } = this.lines;
    return {
      tag: Math.floor(address / block / sets),
      index: Math.floor(address / block) % sets,
      offset: address % block,
    };
  }

  /** Counts once for each block that it touches. */
  access(kind: AccessKind, address: number, size: number): void {
    const { block } = this.settings;
    for (let at = address; at < address + size; at += block - (at % block)) this.touch(kind, at);
  }

  private touch(kind: AccessKind, address: number): void {
    const { lines, ideal, settings } = this;
    const block = Math.floor(address / settings.block);
    const allocates = kind !== "write" || settings.allocate;
    const idealLine = ideal.find(block);
    if (idealLine >= 0) ideal.makeNewest(idealLine);
    else if (allocates) ideal.put(ideal.oldestIn(0), block);

    const access = this.ring[this.count++ % KEPT_ACCESSES];
    access.kind = kind;
    access.address = address;
    access.line = lines.find(block);
    access.evicted = -1;
    access.wroteBack = false;
    if (access.line >= 0) {
      access.outcome = "hit";
      if (settings.replacement === "lru") lines.makeNewest(access.line);
    } else {
      const seen = this.pageOf(block);
      access.outcome = !seen[block % PAGE_BLOCKS] ? "cold" : idealLine < 0 ? "capacity" : "conflict";
      if (allocates) {
        seen[block % PAGE_BLOCKS] = 1;
        this.bringIn(block, access);
      }
    }
    this.outcomes[access.outcome]++;
    if (kind !== "write") return;
    if (settings.write === "back" && access.line >= 0) this.dirty[access.line] = 1;
    else this.traffic.writeThroughs++;
  }

  private bringIn(block: number, access: Access): void {
    const { lines, traffic } = this;
    const set = block % lines.sets;
    let line = lines.oldestIn(set);
    if (lines.blocks[line] >= 0) {
      if (this.settings.replacement === "random") line = set * lines.ways + this.randomWay();
      access.evicted = lines.blocks[line];
      access.wroteBack = this.dirty[line] === 1;
      traffic.evictions++;
      traffic.writeBacks += this.dirty[line];
    }
    lines.put(line, block);
    this.dirty[line] = 0;
    access.line = line;
  }

  /** A linear congruential generator, whose high bits are the good ones. */
  private randomWay(): number {
    this.random = (Math.imul(this.random, 1664525) + 1013904223) | 0;
    return Math.floor(((this.random >>> 0) / 2 ** 32) * this.lines.ways);
  }

  private pageOf(block: number): Uint8Array {
    const number = Math.floor(block / PAGE_BLOCKS);
    let page = this.seen.get(number);
    if (!page) {
      page = new Uint8Array(PAGE_BLOCKS);
      this.seen.set(number, page);
    }
    return page;
  }
}

/** A cache that is fed with a machine's real accesses. */
export class CacheWatcher implements Observer {
  readonly cache: Cache;
  private readonly emulator: Emulator;
  private readonly holdsData: boolean;
  private readonly sizes: CodeMemo<number> | undefined;
  private lastCount = -1;

  constructor(emulator: Emulator, settings: CacheSettings) {
    this.emulator = emulator;
    this.cache = new Cache(settings, emulator.job.seed);
    this.holdsData = settings.holds !== "instructions";
    if (settings.holds !== "data") this.sizes = new CodeMemo((address) => decodeAt(emulator.cpu, address).size);
  }

  get figures(): CacheFigures {
    return this.cache.figures;
  }

  execute(address: number): void {
    // A syscall that had to wait for input is announced again.
    if (!this.sizes || this.emulator.instructions === this.lastCount) return;
    this.lastCount = this.emulator.instructions;
    this.cache.access("fetch", address, this.sizes.at(address));
  }

  read(address: number, size: number): void {
    if (this.holdsData) this.cache.access("read", address, size);
  }

  write(address: number, size: number): void {
    this.sizes?.written(address, size);
    if (this.holdsData) this.cache.access("write", address, size);
  }
}
