import { CacheWatcher } from "../analysis/cache.ts";
import { PipelineTrace } from "../analysis/pipeline-trace.ts";
import type { CacheSettings, PipelineSettings } from "../analysis/settings.ts";
import { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { KeyQueue } from "../emulator/key-queue.ts";
import type { Observer } from "../emulator/observers.ts";
import { UsageError } from "../errors.ts";
import type { Job } from "../program/job.ts";

/** At most one: the pipeline is shown some cycles behind the machine, so a cache beside it would be out of step. */
export type StudyModel = { pipeline: PipelineSettings; cache?: never } | { cache?: CacheSettings; pipeline?: never };

/** A model cannot run backwards, so it is fed again from the start, as long as that is this near. */
const REPLAYED_INSTRUCTIONS = { pipeline: 20_000, cache: 500_000 };
const HISTORY = { megabytes: 32 };
/** How long it waits for the starting label, or for the next access to a cache. */
const SEARCH = { ms: 1000 };
const SLICE_CYCLES = 2000;

/** A machine that a student steps through: by instructions, or by clock cycles where it has a pipeline. */
export class Study {
  readonly emulator: Emulator;
  /** Where the stack pointer began. */
  readonly stackBase: number;
  keys: KeyQueue;
  trace: PipelineTrace | undefined;
  watcher: CacheWatcher | undefined;
  /** The pipeline's cycle that is on show. */
  cycle = 0;
  /** How many instructions ran before the model began to watch. */
  unseen = 0;
  private model: StudyModel = {};
  private readonly origin: { cycles: number; instructions: number };
  private detach: (() => void) | undefined;
  private breakpoints: ReadonlySet<number> = new Set();

  /** `from` is the label to run to first. Throws a `UsageError` if the program does not build or get there. */
  static async start(job: Job, model: StudyModel = {}, from?: string): Promise<Study> {
    const emulator = await Emulator.start(job, HISTORY);
    const { cpu } = emulator;
    if (from !== undefined) {
      const address = numberOf(from, emulator);
      const remove = emulator.observe({ stopsAt: (next) => next === address });
      emulator.run(SEARCH);
      remove();
      if (cpu.pc !== address) throw new UsageError(`the program does not reach \`${from}\` in its first second`);
    }
    return new Study(emulator, model);
  }

  private constructor(emulator: Emulator, model: StudyModel) {
    this.emulator = emulator;
    this.keys = new KeyQueue(emulator);
    this.stackBase = emulator.register(emulator.cpu.architecture.convention.stackPointer);
    this.origin = { cycles: emulator.cycles, instructions: emulator.instructions };
    this.use(model);
  }

  /** The machine will run no more instructions, though some may still be in the pipeline. */
  get ended(): boolean {
    return this.emulator.status !== "running" && this.emulator.status !== "input";
  }

  get finished(): boolean {
    return this.ended && this.cycle >= (this.trace?.lastCycle ?? 0);
  }

  get canGoBack(): boolean {
    if (this.trace) return this.cycle > this.trace.firstCycle;
    return this.instructions > 0 && (!this.watcher || this.instructions <= REPLAYED_INSTRUCTIONS.cache);
  }

  get instructions(): number {
    return this.emulator.instructions - this.origin.instructions;
  }

  register(name: string): number {
    return this.trace ? this.trace.registerAt(name, this.cycle) : this.emulator.register(name);
  }

  /** Shows the run so far under other settings. After a long run, the model starts empty from here instead. */
  use(model: StudyModel): void {
    const { emulator, finished } = this;
    this.detach?.();
    this.model = model;
    this.trace = model.pipeline && new PipelineTrace(emulator, model.pipeline);
    this.watcher = model.cache && new CacheWatcher(emulator, model.cache);
    const observer: Observer | undefined = this.trace ?? this.watcher;
    const tooLong = this.instructions > REPLAYED_INSTRUCTIONS[this.trace ? "pipeline" : "cache"];
    this.unseen = observer && tooLong ? this.instructions : 0;
    if (observer && this.instructions > 0 && !tooLong) {
      emulator.replay(this.origin.cycles, emulator.cycles, observer);
      // Dropping off the end of a program takes no cycle, so a replay stops just short of it.
      if (finished && !this.ended) emulator.step();
    }
    this.detach = observer && emulator.observe(observer);
    this.showCycle(finished ? Number.POSITIVE_INFINITY : this.cycle);
  }

  /** A run stops before the first instruction of each of these lines of the main file. */
  breakAt(file: string, lines: readonly number[]): void {
    const spans = this.emulator.program.sourceMap.filter((span) => span.file === file && lines.includes(span.line));
    this.breakpoints = new Set(spans.map(({ address }) => address));
  }

  /** False where it has come to a breakpoint or can go no further. */
  step(): boolean {
    const { emulator, trace } = this;
    this.keys.pump();
    if (!trace) emulator.step();
    else {
      while (trace.knownUntil <= this.cycle && !this.ended) if (emulator.step().reason === "input") break;
      this.showCycle(this.cycle + 1);
    }
    return !this.finished && !this.breakpoints.has(this.register("pc"));
  }

  /** Runs until the cache has been used once more. */
  stepToAccess(): boolean {
    const cache = this.watcher?.cache;
    const before = cache?.accesses;
    this.keys.pump();
    const remove = this.emulator.observe({ stopsAt: () => cache?.accesses !== before });
    this.emulator.run(SEARCH);
    remove();
    return !this.finished;
  }

  back(): void {
    if (!this.canGoBack) return;
    if (this.trace) this.cycle--;
    else {
      this.emulator.stepBack();
      this.keys = new KeyQueue(this.emulator);
      this.use(this.model);
    }
  }

  /** Passes virtual time, for as long as `hasTime` says. False where it has come to a breakpoint or the end. */
  run(ms: number, hasTime: () => boolean): boolean {
    const { emulator, breakpoints } = this;
    const end = emulator.endOf({ ms });
    const remove = breakpoints.size > 0 ? emulator.observe({ stopsAt: (next) => breakpoints.has(next) }) : undefined;
    let reason = "budget";
    for (let target = 0; reason === "budget" && target < end && hasTime(); ) {
      this.keys.pump();
      target = Math.min(end, emulator.endOf({ cycles: SLICE_CYCLES }));
      reason = emulator.runTo(target).reason;
    }
    remove?.();
    // The pipeline stops with the marked instruction in IF.
    if (reason === "breakpoint" && this.trace) emulator.step();
    this.showCycle(Number.POSITIVE_INFINITY);
    return reason !== "breakpoint" && !this.finished;
  }

  /** Or the nearest that is known. */
  showCycle(cycle: number): void {
    const { trace } = this;
    trace?.settle();
    this.cycle = trace
      ? Math.max(trace.firstCycle, Math.min(cycle, this.ended ? trace.lastCycle : trace.knownUntil))
      : 0;
  }
}
