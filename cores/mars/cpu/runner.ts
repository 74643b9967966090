import type { Inline } from "../../inline.ts";
import type { Code } from "./code.ts";
import { type Core, Exit, type Flow } from "./core.ts";
import type { Counts } from "./counts.ts";
import { type Pages, SHARED_RAM } from "./pages.ts";
import { REGISTER_COUNT } from "./slots.ts";
import * as field from "./translator/shared.ts";
import { type Imports, JOURNAL, JOURNAL_ENTRY, REGISTERS, STORES, STORES_ENTRY } from "./translator/shared.ts";
import { distanceToEntry, type Units } from "./units.ts";

type Run = (at: number, budget: number) => number;

const NO_JUMP = -1;

/** Runs translated code on one machine: it puts the machine's state where that code finds it, and takes it back. */
export class Runner {
  /** The last run ended because the program went to an offset at which no translation can start. */
  wentOut = false;
  private readonly core: Core;
  private readonly pages: Pages;
  private readonly slotOf: (name: string) => number;
  private readonly instances = new WeakMap<WebAssembly.Module, Run>();
  /** The words of the shared memory that come before RAM. */
  private shared = new Int32Array(0);
  private sharedRegisters = this.shared;
  private counts: Counts | undefined;
  /** The probe that has its state in the shared memory. */
  private lodger: Inline | undefined;
  /** By the size of a room, its index in `Pages.bytes`. Probes take turns in it. */
  private readonly rooms = new Map<number, number>();

  constructor(core: Core, pages: Pages, slotOf: (name: string) => number) {
    this.core = core;
    this.pages = pages;
    this.slotOf = slotOf;
    pages.beforeMove = () => this.evict();
  }

  /** It must come before a run, and before a probe writes its code. False on a host that has no memory to share. */
  prepare(inline: Inline | undefined): boolean {
    const { pages, rooms } = this;
    try {
      pages.share();
    } catch {
      return false;
    }
    if (inline && !rooms.has(inline.bytes)) rooms.set(inline.bytes, pages.reserve(inline.bytes));
    // A view is empty once the memory has grown.
    if (this.shared.length === 0) {
      this.shared = new Int32Array(pages.share().buffer, 0, SHARED_RAM / 4);
      this.sharedRegisters = this.shared.subarray(REGISTERS / 4, REGISTERS / 4 + REGISTER_COUNT);
    }
    if (!inline || inline === this.lodger) return true;
    this.evict();
    this.lodger = inline;
    inline.moveIn({
      room: pages.bytes.subarray(rooms.get(inline.bytes)).subarray(0, inline.bytes),
      register: (name) => this.sharedRegisters.subarray(this.slotOf(name), this.slotOf(name) + 1),
    });
    return true;
  }

  /** From `pc`, it goes on from unit to unit for as long as it can. Returns how many instructions that was. */
  run(
    code: Code,
    units: Units,
    budget: number,
    flow: Flow,
    counts: Counts | undefined,
    inline: Inline | undefined,
  ): number {
    const { core, shared } = this;
    this.wentOut = false;
    if (inline && !inline.begin(budget)) return 0;
    let at = (core.pc - code.start) | 0;
    let left = budget;
    this.counts = counts;
    counts?.arrive(at);
    this.sharedRegisters.set(core.registers);
    shared[field.JOURNAL_PENDING / 4] = shared[field.JOURNAL_DEEPEST / 4] = shared[field.STORES_PENDING / 4] = 0;
    shared[field.IN_SLOT / 4] = 0;
    shared[field.LAST_JUMP / 4] = NO_JUMP;
    for (let chunk = units.at(at); chunk && distanceToEntry(chunk, at) === 0; chunk = units.at(at)) {
      shared[field.WENT_OUT / 4] = 0;
      left = this.instanceOf(chunk.module)(at, left);
      at = shared[field.STOPPED_AT / 4];
      this.wentOut = shared[field.WENT_OUT / 4] === 1;
      if (!this.wentOut) break;
    }

    this.flush(shared[field.JOURNAL_PENDING / 4], shared[field.JOURNAL_DEEPEST / 4]);
    this.stored(shared[field.STORES_PENDING / 4]);
    counts?.turnOff(at);
    core.registers.set(this.sharedRegisters);
    core.pc = (code.start + at) | 0;
    core.exit = Exit.SPENT;
    if (shared[field.LAST_JUMP / 4] !== NO_JUMP) {
      flow.lastJump = (code.start + shared[field.LAST_JUMP / 4]) | 0;
      flow.slotTarget = (code.start + shared[field.SLOT_TARGET / 4]) | 0;
      flow.inSlot = shared[field.IN_SLOT / 4] === 1;
    }
    inline?.end(left, flow.inSlot ? (core.pc - 4) >>> 0 : undefined);
    return budget - left;
  }

  private instanceOf(module: WebAssembly.Module): Run {
    return this.instances.get(module) ?? this.instantiate(module);
  }

  private instantiate(module: WebAssembly.Module): Run {
    const { lodger } = this;
    const imports: Imports = {
      memory: this.pages.share(),
      flush: (pending, deepest) => this.flush(pending, deepest),
      leave: (address) => this.core.calls.leave(address),
      stored: (pending) => this.stored(pending),
      tell: (first, second, third) => lodger?.hear(first, second, third),
    };
    const run = new WebAssembly.Instance(module, { imports }).exports.run as Run;
    this.instances.set(module, run);
    return run;
  }

  private evict(): void {
    this.lodger?.moveOut();
    this.lodger = undefined;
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

  private stored(pending: number): void {
    const { shared, counts } = this;
    for (let entry = STORES / 4; entry < (STORES + pending) / 4; entry += STORES_ENTRY / 4)
      counts?.wrote(shared[entry], shared[entry + 1]);
  }
}
