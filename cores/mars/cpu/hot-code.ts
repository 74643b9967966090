import type { Code } from "./code.ts";
import { type Core, Exit } from "./core.ts";
import { runFast } from "./fast-loop.ts";
import { type Pages, SHARED_RAM } from "./pages.ts";
import { REGISTER_COUNT } from "./slots.ts";
import { type Imports, JOURNAL, JOURNAL_ENTRY, REGISTERS, STOPPED_AT, translate } from "./translate.ts";
import { HOT, HOT_FOR_EACH, LONGEST_CALL, REGION_BYTES, STRETCH } from "./tuning.ts";

interface Region {
  code: Code;
  version: number;
  /** Instructions that the fast loop has run here. */
  heat: number;
  run?: (at: number, budget: number) => number;
  /** By instruction, how many more come before one at which `run` can start. */
  toEntry?: Uint16Array;
}

/** Runs what the fast loop runs, with the same results, and translates the busiest code to WebAssembly. */
export class HotCode {
  private readonly core: Core;
  private readonly pages: Pages;
  private readonly regions = new Map<number, Region>();
  /** With delay slots the fast loop makes no jumps. And a host may have no WebAssembly, or forbid compiling it. */
  private translating: boolean;
  /** The words of the shared memory that come before RAM. */
  private shared = new Int32Array(0);
  private sharedRegisters = this.shared;

  constructor(core: Core, pages: Pages) {
    this.core = core;
    this.pages = pages;
    this.translating = !core.delaySlots;
  }

  /** Like `runFast`. */
  run(code: Code, budget: number): number {
    const { core, pages } = this;
    let done = 0;
    for (let stretch = STRETCH; ; ) {
      done += runFast(core, code, pages, this.translating ? Math.min(stretch, budget - done) : budget - done);
      if (core.exit !== Exit.SPENT || done === budget) return done;

      const at = (core.pc - code.start) | 0;
      const { run, toEntry } = this.warm(code, at);
      stretch = toEntry?.[(at % REGION_BYTES) >> 2] || STRETCH;
      if (run && toEntry?.[(at % REGION_BYTES) >> 2] === 0) done += this.call(run, code, at, budget - done);
    }
  }

  private warm(code: Code, at: number): Region {
    const from = at - (at % REGION_BYTES);
    // An instruction's index is a small integer, where its address may not be.
    const key = (code.start + from) >> 2;
    let region = this.regions.get(key);
    if (region?.code !== code || region.version !== code.version) {
      region = { code, version: code.version, heat: 0, run: undefined, toEntry: undefined };
      this.regions.set(key, region);
    }
    if (region.run) return region;
    const to = Math.min(from + REGION_BYTES, code.size);
    region.heat += STRETCH;
    if (region.heat > HOT + (HOT_FOR_EACH * (to - from)) / 4) this.compile(region, from, to);
    return region;
  }

  private compile(region: Region, from: number, to: number): void {
    const { bytes, entries } = translate(region.code, from, to);
    try {
      const module = new WebAssembly.Module(bytes);
      const imports: Imports = {
        memory: this.pages.share(),
        flush: (pending, deepest) => this.flush(pending, deepest),
        leave: (address) => this.core.calls.leave(address),
      };
      region.run = new WebAssembly.Instance(module, { imports }).exports.run as Region["run"];
    } catch {
      this.translating = false;
      return;
    }
    region.toEntry = new Uint16Array(REGION_BYTES / 4);
    for (const [block, start] of entries.entries()) {
      const end = entries[block + 1] ?? to;
      for (let at = start + 4; at < end; at += 4) region.toEntry[(at - from) >> 2] = (end - at) >> 2;
    }
  }

  private call(run: Required<Region>["run"], code: Code, at: number, budget: number): number {
    const { core } = this;
    // A view is empty once the memory has grown.
    if (this.shared.length === 0) {
      this.shared = new Int32Array(this.pages.share().buffer, 0, SHARED_RAM / 4);
      this.sharedRegisters = this.shared.subarray(REGISTERS / 4, REGISTERS / 4 + REGISTER_COUNT);
    }
    const allowed = Math.min(budget, LONGEST_CALL);
    this.sharedRegisters.set(core.registers);
    const left = run(at, allowed);
    core.registers.set(this.sharedRegisters);
    core.pc = (code.start + this.shared[STOPPED_AT / 4]) | 0;
    return allowed - left;
  }

  /** Calls that have returned are entered and left too, since they may push the outermost ones out of the stack. */
  private flush(pending: number, deepest: number): void {
    const { shared, core } = this;
    const entryAt = (offset: number): number => (JOURNAL + offset) >> 2;
    for (let offset = 0; offset < deepest; offset += JOURNAL_ENTRY) {
      const entry = entryAt(offset);
      core.calls.enter(shared[entry], shared[entry + 1], shared[entry + 2]);
    }
    for (let offset = deepest; offset > pending; offset -= JOURNAL_ENTRY) core.calls.leave(shared[entryAt(offset) - 1]);
  }
}
