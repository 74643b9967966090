import type { Code } from "./code.ts";
import { type Core, Exit, type Flow } from "./core.ts";
import { Op } from "./decoded.ts";
import { runFast } from "./fast-loop.ts";
import { type Pages, SHARED_RAM } from "./pages.ts";
import { REGISTER_COUNT } from "./slots.ts";
import * as field from "./translator/shared.ts";
import { type Imports, JOURNAL, JOURNAL_ENTRY, REGISTERS } from "./translator/shared.ts";
import { translate } from "./translator/translate.ts";
import { HANDED_BACK, HOT, HOT_FOR_EACH, LONGEST_CALL, REGION_BYTES, STRETCH } from "./tuning.ts";

interface Region {
  code: Code;
  version: number;
  /** Instructions that the fast loop has run here. */
  heat: number;
  run?: (at: number, budget: number) => number;
  /** By half of an instruction's offset in the region, 0 if `run` can start there, or else how many to run before asking again. */
  toEntry?: Uint16Array;
}

const NO_JUMP = -1;

/** Runs what the fast loop runs, with the same results, and translates the busiest code to WebAssembly. */
export class HotCode {
  private readonly core: Core;
  private readonly pages: Pages;
  private readonly regions = new Map<number, Region>();
  /** A host may have no WebAssembly, or forbid compiling it. */
  private translating = true;
  /** What the fast loop has yet to run before translated code is looked for. */
  private stretch = STRETCH;
  /** The words of the shared memory that come before RAM. */
  private shared = new Int32Array(0);
  private sharedRegisters = this.shared;

  constructor(core: Core, pages: Pages) {
    this.core = core;
    this.pages = pages;
  }

  /** Like `runFast`, except that it may come back early, and in a delay slot. */
  run(code: Code, budget: number, flow: Flow): number {
    const { core, pages } = this;
    if (!this.translating || budget === 1) return runFast(core, code, pages, budget);
    let done = 0;
    for (;;) {
      if (this.stretch <= 0) done += this.runTranslated(code, budget - done, flow);
      if (flow.inSlot) return done;
      const ran = runFast(core, code, pages, Math.min(this.stretch, budget - done));
      done += ran;
      this.stretch -= ran;
      if (core.exit !== Exit.SPENT) {
        const hinders = core.exit === Exit.DECLINED && code.opAt((core.pc - code.start) | 0) !== Op.OWN;
        this.stretch = hinders ? STRETCH : this.stretch - HANDED_BACK;
      }
      if (core.exit !== Exit.SPENT || done === budget) return done;
    }
  }

  private runTranslated(code: Code, budget: number, flow: Flow): number {
    const at = (this.core.pc - code.start) | 0;
    const region = this.regionAt(code, at);
    if (!region.run && this.translating) this.warm(region, at - (at % REGION_BYTES));
    const distance = distanceToEntry(region, at);
    this.stretch = distance || STRETCH;
    return distance === 0 ? this.call(code, at, Math.min(budget, LONGEST_CALL), flow) : 0;
  }

  private regionAt(code: Code, at: number): Region {
    // An instruction's index is a small integer, where its address may not be.
    const key = (code.start + at - (at % REGION_BYTES)) >> 2;
    let region = this.regions.get(key);
    if (region?.code !== code || region.version !== code.version) {
      region = { code, version: code.version, heat: 0, run: undefined, toEntry: undefined };
      this.regions.set(key, region);
    }
    return region;
  }

  private warm(region: Region, from: number): void {
    const to = Math.min(from + REGION_BYTES, region.code.size);
    region.heat += STRETCH;
    if (from < to && region.heat > HOT + (HOT_FOR_EACH * (to - from)) / 4) this.compile(region, from, to);
  }

  private compile(region: Region, from: number, to: number): void {
    const { bytes, offsets, starts, entries } = translate(region.code, from, to, this.core.delaySlots);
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
    region.toEntry = new Uint16Array(REGION_BYTES / 2).fill(1);
    const [isStart, isEntry] = [new Set(starts), new Set(entries)];
    for (let index = offsets.length - 1, distance = 0; index >= 0; index--) {
      distance = isStart.has(offsets[index]) ? 0 : distance + 1;
      region.toEntry[(offsets[index] - from) >> 1] = isEntry.has(offsets[index]) ? 0 : distance || 1;
    }
  }

  /** It goes on from region to region for as long as they are translated. */
  private call(code: Code, entry: number, budget: number, flow: Flow): number {
    const { core } = this;
    const shared = this.view();
    this.sharedRegisters.set(core.registers);
    shared[field.JOURNAL_PENDING / 4] = shared[field.JOURNAL_DEEPEST / 4] = shared[field.IN_SLOT / 4] = 0;
    shared[field.LAST_JUMP / 4] = NO_JUMP;
    let at = entry;
    let left = budget;
    do {
      const region = this.regionAt(code, at);
      if (!region.run || distanceToEntry(region, at) !== 0) break;
      shared[field.WENT_OUT / 4] = 0;
      left = region.run(at, left);
      at = shared[field.STOPPED_AT / 4];
    } while (shared[field.WENT_OUT / 4]);

    this.flush(shared[field.JOURNAL_PENDING / 4], shared[field.JOURNAL_DEEPEST / 4]);
    core.registers.set(this.sharedRegisters);
    core.pc = (code.start + at) | 0;
    core.exit = Exit.SPENT;
    if (shared[field.LAST_JUMP / 4] !== NO_JUMP) {
      flow.lastJump = (code.start + shared[field.LAST_JUMP / 4]) | 0;
      flow.slotTarget = (code.start + shared[field.SLOT_TARGET / 4]) | 0;
      flow.inSlot = shared[field.IN_SLOT / 4] === 1;
    }
    return budget - left;
  }

  /** A view is empty once the memory has grown. */
  private view(): Int32Array {
    if (this.shared.length === 0) {
      this.shared = new Int32Array(this.pages.share().buffer, 0, SHARED_RAM / 4);
      this.sharedRegisters = this.shared.subarray(REGISTERS / 4, REGISTERS / 4 + REGISTER_COUNT);
    }
    return this.shared;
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

function distanceToEntry({ toEntry }: Region, at: number): number | undefined {
  return toEntry?.[(at % REGION_BYTES) >> 1];
}
