import type { Inline } from "../../inline.ts";
import type { Code } from "./code.ts";
import { type Core, Exit, type Flow } from "./core.ts";
import type { Counts } from "./counts.ts";
import { Op } from "./decoded.ts";
import { runFast } from "./fast-loop.ts";
import type { Pages } from "./pages.ts";
import { Runner } from "./runner.ts";
import { HANDED_BACK, HOT, LONGEST_CALL, PROBED, STRETCH, WORTHWHILE } from "./tuning.ts";
import { type Units, unitsFor } from "./units.ts";

/** What translated code does for those who watch it. */
interface Duties {
  counts: Counts | undefined;
  /** Some pages have holes. */
  watches: boolean;
  inline: Inline | undefined;
}

interface Progress {
  version: number;
  /** How long this machine has run this version of the code. */
  heat: number;
  units: Units | undefined;
  /** What `units` were made for. */
  stops: string;
  table: number | undefined;
  logsStores: boolean;
  watches: boolean;
  inline: Inline | undefined;
}

/** Runs what the fast loop runs, with the same results, and hands the busiest code to its translation. */
export class HotCode {
  private readonly core: Core;
  private readonly pages: Pages;
  private readonly runner: Runner;
  private readonly progress = new Map<Code, Progress>();
  private duties: Duties = { counts: undefined, watches: false, inline: undefined };
  /** A host may have no WebAssembly, or forbid compiling it. */
  private translating = true;
  /** What the fast loop has yet to run before translated code is looked for. */
  private stretch = STRETCH;
  /** What that starts from after the next instruction that translated code would not have run either. */
  private pause = STRETCH;

  constructor(core: Core, pages: Pages, slotOf: (name: string) => number) {
    this.core = core;
    this.pages = pages;
    this.runner = new Runner(core, pages, slotOf);
  }

  carry(duties: Partial<Duties>): void {
    this.duties = { ...this.duties, ...duties };
  }

  /** Like `runFast` with stops, except that it may come back early, and in a delay slot. */
  run(code: Code, budget: number, flow: Flow): number {
    const { core, pages } = this;
    const { counts } = this.duties;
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
        this.stretch = hinders ? this.pause : this.stretch - HANDED_BACK;
        if (hinders) this.pause = STRETCH;
      }
      if (core.exit !== Exit.SPENT || flow.inSlot || done === budget) return done;
    }
  }

  /** Asked before each instruction that a probe with code of its own would be told of. It mostly runs nothing. */
  runInline(code: Code, budget: number, flow: Flow): number {
    this.stretch -= PROBED;
    return this.stretch <= 0 ? this.runTranslated(code, budget, flow, PROBED) : 0;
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
    const ran = runFast(core, code, this.pages, 1, this.duties.counts, true);
    if (ran === 1) core.pc = target;
    flow.inSlot = ran === 0;
    core.exit = Exit.SPENT;
    this.stretch -= HANDED_BACK;
    return ran;
  }

  /** `pace` is how long an instruction takes meanwhile. */
  private runTranslated(code: Code, budget: number, flow: Flow, pace: number): number {
    const { core, runner } = this;
    const at = (core.pc - code.start) | 0;
    this.stretch = STRETCH;
    const units = this.translating && at < code.size ? this.unitsOf(code) : undefined;
    if (!units) return 0;
    if (units.distanceToEntry(at) === undefined) this.translating = units.sample(code, at);
    const distance = units.distanceToEntry(at);
    if (distance) this.stretch = distance * pace;
    if (distance !== 0 || !this.prepare()) return 0;

    const { counts, inline } = this.duties;
    const done = runner.run(code, units, Math.min(budget, LONGEST_CALL), flow, counts, inline);
    const stoppedAt = (core.pc - code.start) | 0;
    if (runner.wentOut && stoppedAt < code.size) this.translating = units.miss(code, stoppedAt);
    // A miss is charged a whole stretch.
    this.stretch = this.pause = done * pace >= WORTHWHILE && !runner.wentOut ? pace : STRETCH;
    return done;
  }

  /** Nothing until the machine has run long enough to repay the setting up. */
  private unitsOf(code: Code): Units | undefined {
    let progress = this.progress.get(code);
    if (progress?.version !== code.version) {
      const variant = { stops: "", table: undefined, logsStores: false, watches: false, inline: undefined };
      progress = { version: code.version, heat: 0, units: undefined, ...variant };
      this.progress.set(code, progress);
    }
    if (progress.heat < HOT) {
      progress.heat += STRETCH;
      return undefined;
    }
    const { counts, watches, inline } = this.duties;
    // A probe writes its code for the place that it has moved to.
    if (inline && !this.prepare()) return undefined;
    const [table, logsStores, stops] = [counts?.table, counts?.counter?.wrote !== undefined, code.stops.join()];
    const fits =
      progress.stops === stops &&
      progress.table === table &&
      progress.logsStores === logsStores &&
      progress.watches === watches &&
      progress.inline === inline;
    if (progress.units && fits) return progress.units;
    const variant = { table, logsStores, watches, inline };
    Object.assign(progress, variant, {
      stops,
      units: unitsFor(code, { ...variant, delaySlots: this.core.delaySlots }),
    });
    return progress.units;
  }

  private prepare(): boolean {
    this.translating = this.runner.prepare(this.duties.inline);
    return this.translating;
  }
}
