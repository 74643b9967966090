import { signal } from "@preact/signals";
import { CacheWatcher } from "../../harness/analysis/cache.ts";
import { PipelineTrace } from "../../harness/analysis/pipeline-trace.ts";
import {
  type CacheSettings,
  cacheSettings,
  type PipelineSettings,
  pipelineSettings,
} from "../../harness/analysis/settings.ts";
import { addressesOf } from "../../harness/debug/breakpoints.ts";
import type { Moves, Pause } from "../../harness/debug/moves.ts";
import type { Slices } from "../../harness/slices.ts";
import type { Companion, LiveMachine, RunMoves } from "./live-machine.ts";

/** One at a time: the pipeline is shown some cycles behind the machine, so a cache beside it would be out of step. */
export type ModelKind = "pipeline" | "cache";

interface ModelSettings {
  pipeline: PipelineSettings;
  cache: CacheSettings;
}

/** A model cannot run backwards, so it is fed the past again, up to about this many instructions of it. */
const REPLAYED_INSTRUCTIONS = { pipeline: 20_000, cache: 5_000_000 };
/** The pipeline takes far longer over an instruction than the machine does. */
const SLICE_CYCLES = { pipeline: 500, cache: 20_000 };
const LATEST = Number.POSITIVE_INFINITY;

/** The pipeline or the cache of a live machine. It stays right through steps, going back and new settings. */
export class LiveModels implements Companion {
  readonly kind = signal<ModelKind | undefined>(undefined);
  /** They outlast restarts, and changes of kind. */
  settings: ModelSettings = { pipeline: pipelineSettings({}), cache: cacheSettings({}) };
  /** Where counting begins. */
  origin = { cycles: 0, instructions: 0 };
  trace: PipelineTrace | undefined;
  watcher: CacheWatcher | undefined;
  /** The pipeline's cycle that is on show. */
  cycle = 0;
  /** How many instructions the figures leave out. */
  unseen = 0;
  /** Running by clock cycles in the pipeline, and by accesses with a cache. */
  readonly runMoves: RunMoves = {
    step: (moves) => (this.watcher ? this.stepToAccess(moves) : this.step(moves)),
    onward: (moves) => this.onward(moves),
  };
  private readonly live: LiveMachine;
  private wantedCycle = LATEST;
  private detach: (() => void) | undefined;

  constructor(live: LiveMachine) {
    this.live = live;
    live.companions.push(this);
  }

  /** The program has ended, and its last instruction has left the pipeline. */
  get finished(): boolean {
    return this.live.ended && this.cycle >= (this.trace?.lastCycle ?? 0);
  }

  /** Since the origin. */
  get instructions(): number {
    return this.live.emulator.instructions - this.origin.instructions;
  }

  get canGoBack(): boolean {
    return this.trace ? this.cycle > this.trace.firstCycle : this.instructions > 0;
  }

  /** As it is in the cycle that is on show. */
  register(name: string): number {
    return this.trace ? this.trace.registerAt(name, this.cycle) : this.live.emulator.register(name);
  }

  /** Shows the run so far in a model, or in none, which costs no time. */
  show(kind: ModelKind | undefined, settings: Partial<ModelSettings> = {}): void {
    const { live } = this;
    this.settings = { ...this.settings, ...settings };
    if (live.ready) {
      live.review(() => this.changeTo(kind));
      return;
    }
    this.kind.value = kind;
    if (!live.hasRun) return;
    this.jumped();
    live.redraw();
  }

  /** `show`, as a part of other work. */
  *changeTo(kind: ModelKind | undefined): Slices<void> {
    const wantedCycle = kind === this.kind.value && !this.finished ? this.wantedCycle : LATEST;
    this.kind.value = kind;
    this.jumped();
    yield* this.catchUp();
    if (this.unseen === 0) this.wantedCycle = wantedCycle;
  }

  /** One clock cycle of the pipeline, or else one instruction. */
  *step(moves: Moves): Slices<Pause> {
    const { trace, live } = this;
    if (!trace) return yield* moves.stepInto();
    const fetched = (): unknown => trace.slots.findLast(({ fetch }) => fetch <= this.cycle);
    const before = fetched();
    this.wantedCycle = this.cycle + 1;
    while (trace.knownUntil < this.wantedCycle && !live.ended) yield* moves.stepInto();
    this.shown();
    if (this.finished) return { reason: live.emulator.status === "halted" ? "halted" : "exited" };
    // The machine runs ahead of the pipeline, which comes to a breakpoint when that instruction enters IF.
    if (fetched() === before) return { reason: "done" };
    const fetching = this.register(live.emulator.cpu.architecture.programCounter);
    const breakpoint = live.debug.breakpoints.find(
      (each) => ("line" in each || "address" in each) && addressesOf(each, live.emulator).includes(fetching),
    );
    return breakpoint ? { reason: "breakpoint", breakpoint } : { reason: "done" };
  }

  /** Until the cache has been used once more, or a breakpoint comes first. */
  *stepToAccess(moves: Moves): Slices<Pause> {
    const before = this.watcher?.cache.accesses;
    for (;;) {
      const pause = yield* moves.stepInto();
      if (pause.reason !== "done" || this.watcher?.cache.accesses !== before) return pause;
    }
  }

  /** Undoes a `step`. */
  back(): void {
    const { live } = this;
    live.stop();
    if (!this.canGoBack) return;
    if (this.trace) {
      this.wantedCycle = this.cycle - 1;
      live.redraw();
    } else live.travel((moves) => moves.stepBack());
  }

  jumped(): void {
    this.wantedCycle = LATEST;
    this.watch(this.newModel(), this.instructions);
  }

  /** Cancelled, it leaves a model that counts from here. */
  *catchUp(): Slices<void> {
    const { emulator } = this.live;
    const [model, kind] = [this.newModel(), this.kind.value];
    if (!model || !kind) return;
    const { cycles, status } = emulator;
    const leftOut = Math.max(0, 1 - REPLAYED_INSTRUCTIONS[kind] / this.instructions);
    const comeBack = emulator.mark();
    let unseen: number;
    try {
      yield* emulator.seeking(this.origin.cycles + Math.floor(leftOut * (cycles - this.origin.cycles)), true);
      unseen = this.instructions;
      // A fault, an exit or a wait may take no cycle, and a replay to this one would stop just short of it.
      const stopped = status !== "running" && status !== "halted";
      yield* emulator.replaying(stopped ? cycles + 1 : cycles, model, SLICE_CYCLES[kind]);
    } finally {
      comeBack();
    }
    this.watch(model, unseen);
  }

  shown(): void {
    const { trace } = this;
    trace?.settle();
    const last = this.live.ended ? trace?.lastCycle : trace?.knownUntil;
    this.cycle = Math.max(trace?.firstCycle ?? 0, Math.min(this.wantedCycle, last ?? 0));
  }

  private *onward(moves: Moves): Slices<Pause> {
    this.wantedCycle = LATEST;
    // Time would pass for ever on a halted machine, where only the pipeline is left to drain.
    const pause = yield* this.live.ended ? moves.stepInto() : moves.continue();
    // The pipeline stops with the marked instruction in IF.
    if (pause.reason === "breakpoint" && this.trace) yield* moves.stepInto();
    return pause;
  }

  private newModel(): PipelineTrace | CacheWatcher | undefined {
    const { emulator } = this.live;
    const { cpu } = emulator.machine;
    const kind = this.kind.value;
    if (kind === "pipeline" && cpu?.architecture.dataflow) return new PipelineTrace(emulator, this.settings.pipeline);
    return kind === "cache" && cpu ? new CacheWatcher(emulator, this.settings.cache) : undefined;
  }

  private watch(model: PipelineTrace | CacheWatcher | undefined, unseen: number): void {
    this.detach?.();
    this.detach = model && this.live.emulator.observe(model);
    this.trace = model instanceof PipelineTrace ? model : undefined;
    this.watcher = model instanceof CacheWatcher ? model : undefined;
    this.unseen = model ? unseen : 0;
  }
}
