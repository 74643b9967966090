import type { Inline } from "../../inline.ts";
import { compile } from "../../wasm/module.ts";
import type { Code } from "./code.ts";
import { type Core, Exit, type Flow } from "./core.ts";
import type { Counts } from "./counts.ts";
import { Op } from "./decoded.ts";
import { type Pages, SHARED_RAM } from "./pages.ts";
import { REGISTER_COUNT } from "./slots.ts";
import * as field from "./translator/shared.ts";
import { type Imports, REGISTERS, STORES, STORES_ENTRY } from "./translator/shared.ts";
import { missingUnit } from "./translator/translate.ts";
import { tuning } from "./tuning.ts";
import type { Units } from "./units.ts";

type Run = (at: number, budget: number) => number;

/** The first `count` units are in the table, by chunk. */
interface Linked {
  table: WebAssembly.Table;
  count: number;
  /** What the table holds, which is slow to ask. */
  runs: Run[];
}

const NO_JUMP = -1;
/** See `missingUnit`. */
let missing: WebAssembly.Module | undefined;

/** Runs translated code on one machine: it puts the machine's state where that code finds it, and takes it back. */
export class Runner {
  /** The last run ended because the program went to an offset at which no translation can start. */
  missed = false;
  private readonly core: Core;
  private readonly pages: Pages;
  private readonly slotOf: (name: string) => number;
  private readonly linked = new WeakMap<Units, Linked>();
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
    pages.beforeMove = () => {
      this.evict();
      core.calls.moveTo();
    };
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
      this.core.calls.moveTo(this.shared.subarray(field.FRAMES / 4, STORES / 4));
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
    this.missed = false;
    const linked = this.link(code, units);
    if (!linked || (inline && !inline.begin(budget))) return 0;
    this.counts = counts;
    const from = (core.pc - code.start) | 0;
    counts?.arrive(from);
    this.sharedRegisters.set(core.registers);
    shared[field.DEPTH / 4] = core.calls.depth;
    shared[field.FORGOTTEN / 4] = core.calls.forgotten;
    shared[field.STORES_PENDING / 4] = shared[field.IN_SLOT / 4] = shared[field.MISSED / 4] = 0;
    shared[field.LAST_JUMP / 4] = NO_JUMP;
    const left = linked.runs[(from / tuning.chunkBytes) | 0](from, budget);
    const at = shared[field.STOPPED_AT / 4];
    this.missed = shared[field.MISSED / 4] === 1;

    core.calls.depth = shared[field.DEPTH / 4];
    core.calls.forgotten = shared[field.FORGOTTEN / 4];
    this.stored(shared[field.STORES_PENDING / 4]);
    counts?.turnOff(at);
    core.registers.set(this.sharedRegisters);
    core.pc = (code.start + at) | 0;
    core.exit = Exit.SPENT;
    const jump = shared[field.LAST_JUMP / 4];
    if (jump !== NO_JUMP) {
      const isIndirect = code.opAt(jump) === Op.jr || code.opAt(jump) === Op.jalr;
      flow.lastJump = (code.start + jump) | 0;
      flow.slotTarget = (code.start + (isIndirect ? shared[field.SLOT_TARGET / 4] : code.decoded[jump + 1])) | 0;
      flow.inSlot = shared[field.IN_SLOT / 4] === 1;
    }
    inline?.end(left, flow.inSlot ? (core.pc - 4) >>> 0 : undefined);
    return budget - left;
  }

  /** Gives this machine the units that it lacks. Nothing if the host will not compile. */
  private link(code: Code, units: Units): Linked | undefined {
    const linked = this.linked.get(units) ?? this.newTable(code);
    if (!linked || linked.count === units.all.length) return linked;
    const { lodger } = this;
    const imports: Imports = {
      memory: this.pages.share(),
      table: linked.table,
      stored: (pending) => this.stored(pending),
      tell: (first, second, third) => lodger?.hear(first, second, third),
    };
    for (const { module, chunks } of units.all.slice(linked.count)) {
      const { run } = new WebAssembly.Instance(module, { imports }).exports;
      for (let chunk = chunks.start; chunk < chunks.end; chunk++) {
        linked.table.set(chunk, run);
        linked.runs[chunk] = run as Run;
      }
    }
    linked.count = units.all.length;
    this.linked.set(units, linked);
    return linked;
  }

  private newTable(code: Code): Linked | undefined {
    missing ??= compile(missingUnit());
    if (!missing) return undefined;
    const { run } = new WebAssembly.Instance(missing, { imports: { memory: this.pages.share() } }).exports;
    // A program may run on past its last instruction.
    const initial = Math.floor((code.size + 4) / tuning.chunkBytes) + 1;
    return {
      table: new WebAssembly.Table({ element: "anyfunc", initial }, run),
      runs: Array(initial).fill(run),
      count: 0,
    };
  }

  private evict(): void {
    this.lodger?.moveOut();
    this.lodger = undefined;
  }

  private stored(pending: number): void {
    const { shared } = this;
    const counter = this.counts?.counter;
    if (!counter?.wrote) return;
    for (let entry = STORES / 4; entry < (STORES + pending) / 4; entry += STORES_ENTRY / 4)
      counter.wrote(shared[entry] >>> 0, shared[entry + 1]);
  }
}
