import type { Focus } from "../../cpu.ts";
import type { Code } from "./code.ts";
import { type Core, Exit, type Flow } from "./core.ts";
import type { Counts } from "./counts.ts";
import { Op } from "./decoded.ts";
import { runFast } from "./fast-loop.ts";
import type { Pages } from "./pages.ts";
import { Runner } from "./runner.ts";
import { tuning } from "./tuning.ts";
import { type Units, unitsFor } from "./units.ts";

export const NO_FOCUS: Focus = { at: [], reads: [], writes: [] };

interface Progress {
  version: number;
  /** How long this machine has run this version of the code. */
  heat: number;
  /** With what they were found for. */
  found: { units: Units; focus: Focus; table: number | undefined; logsStores: boolean } | undefined;
}

/** Runs what the fast loop runs, with the same results, and hands the busiest code to its translation. */
export class HotCode {
  /** That of the probe. The code has been given its stops. */
  focus = NO_FOCUS;
  /** Only while there is a counter. */
  counts: Counts | undefined;
  private readonly core: Core;
  private readonly pages: Pages;
  private readonly runner: Runner;
  private readonly progress = new Map<Code, Progress>();
  /** A host may have no WebAssembly, or forbid compiling it. */
  private translating = true;
  /** What the fast loop has yet to run before translated code is looked for. */
  private stretch = tuning.stretch;
  /** What that starts from after the next instruction that translated code would not have run either. */
  private pause = tuning.stretch;

  constructor(core: Core, pages: Pages, slotOf: (name: string) => number) {
    this.core = core;
    this.pages = pages;
    this.runner = new Runner(core, pages, slotOf);
  }

  /** Like `runFast` with stops, except that it may come back early, and in a delay slot. */
  run(code: Code, budget: number, flow: Flow): number {
    const { core, pages } = this;
    const { counts } = this;
    if (budget === 1) return runFast(core, code, pages, 1, counts, true);
    let done = 0;
    for (;;) {
      if (this.stretch <= 0) done += this.runTranslated(code, budget - done, flow, 1);
      if (flow.inSlot) return done;
      let ran = runFast(core, code, pages, Math.min(this.stretch, budget - done), counts, true);
      if (core.exit === Exit.JUMPING && core.delaySlots && done + ran < budget) ran += this.passSlot(code, flow);
      done += ran;
      this.stretch -= ran;
      if (core.exit !== Exit.SPENT) {
        const hinders = core.exit === Exit.DECLINED && code.opAt((core.pc - code.start) | 0) !== Op.OWN;
        this.stretch = hinders ? this.pause : this.stretch - tuning.handedBack;
        if (hinders) this.pause = tuning.stretch;
      }
      if (core.exit !== Exit.SPENT || flow.inSlot || done === budget) return done;
    }
  }

  /** Asked before each instruction that a probe with code of its own would be told of. It mostly runs nothing. */
  runInline(code: Code, budget: number, flow: Flow): number {
    this.stretch -= tuning.probed;
    return this.stretch <= 0 ? this.runTranslated(code, budget, flow, tuning.probed) : 0;
  }

  /** Makes an ordinary jump that the fast loop has come back with, by way of its delay slot. */
  private passSlot(code: Code, flow: Flow): number {
    const { core } = this;
    const { pc, target } = core;
    const slot = (pc + 4 - code.start) | 0;
    if (target === pc || !code.reaches((target - code.start) | 0) || code.opAt(slot) >= Op.beq) return 0;
    flow.lastJump = pc;
    flow.slotTarget = target;
    core.pc = (pc + 4) | 0;
    const ran = runFast(core, code, this.pages, 1, this.counts, true);
    if (ran === 1) core.pc = target;
    flow.inSlot = ran === 0;
    core.exit = Exit.SPENT;
    this.stretch -= tuning.handedBack;
    return ran;
  }

  /** `pace` is how long an instruction takes meanwhile. */
  private runTranslated(code: Code, budget: number, flow: Flow, pace: number): number {
    const { core, runner } = this;
    const at = (core.pc - code.start) | 0;
    this.stretch = tuning.stretch;
    const units = this.translating && at < code.size ? this.unitsOf(code) : undefined;
    if (!units) return 0;
    if (units.distanceToEntry(at) === undefined) this.translating = units.sample(code, at);
    const distance = units.distanceToEntry(at);
    if (distance) this.stretch = distance * pace;
    if (distance !== 0 || !this.prepare()) return 0;

    const done = runner.run(code, units, Math.min(budget, tuning.longestCall), flow, this.counts, this.focus.inline);
    const stoppedAt = (core.pc - code.start) | 0;
    const { missed } = runner;
    if (missed && stoppedAt < code.size) this.translating = units.miss(code, stoppedAt);
    // A miss is charged a whole stretch.
    this.stretch = this.pause = done * pace >= tuning.worthwhile && !missed ? pace : tuning.stretch;
    return done;
  }

  /** Nothing until the machine has run long enough to repay the setting up. */
  private unitsOf(code: Code): Units | undefined {
    const { counts, focus } = this;
    const { reads, writes, inline } = focus;
    let progress = this.progress.get(code);
    if (progress?.version !== code.version) {
      progress = { version: code.version, heat: 0, found: undefined };
      this.progress.set(code, progress);
    }
    if (progress.heat < (inline ? tuning.hot * tuning.probed : tuning.hot)) {
      progress.heat += tuning.stretch;
      return undefined;
    }
    // A probe writes its code for the place that it has moved to.
    if (inline && !this.prepare()) return undefined;
    const { found } = progress;
    const table = counts?.table;
    const logsStores = counts?.counter?.wrote !== undefined;
    if (found?.focus === focus && found.table === table && found.logsStores === logsStores) return found.units;
    const units = unitsFor(code, { delaySlots: this.core.delaySlots, table, logsStores, reads, writes, inline });
    progress.found = { units, focus, table, logsStores };
    return units;
  }

  private prepare(): boolean {
    this.translating = this.runner.prepare(this.focus.inline);
    return this.translating;
  }
}
