import type { Transaction } from "@codemirror/state";
import { batch, effect, type Signal, signal, untracked } from "@preact/signals";
import { getOrAdd } from "../../cores/support/collections.ts";
import type { Breakpoint } from "../../harness/debug/breakpoints.ts";
import { enteredProcedure } from "../../harness/debug/entered-procedure.ts";
import type { StepSize } from "../../harness/debug/moves.ts";
import { nameAfter, textIn } from "../../harness/edits/draft.ts";
import { SourceErrors, UsageError } from "../../harness/errors.ts";
import { beforeInputs } from "../../harness/formats/replay.ts";
import type { FileLine } from "../../harness/program/file-line.ts";
import { type Job, mainName } from "../../harness/program/job.ts";
import type { ScenarioResult } from "../../harness/scenario/results.ts";
import { ScenarioRunner } from "../../harness/scenario/runner.ts";
import { scenarioNamed } from "../../harness/spec/spec.ts";
import { LineFollower } from "../editor/line-follower.ts";
import { lineMapper } from "../editor/line-mapping.ts";
import { LiveChecks } from "../machine/live-checks.ts";
import { LiveMachine } from "../machine/live-machine.ts";
import { PAGE } from "../machine/page.ts";
import type { Format } from "../panels/formats.ts";
import { editsOf } from "../programs/bench.ts";
import type { Edits } from "../programs/edits.ts";
import type { Entry } from "../programs/entry.ts";
import { Instruments } from "./instruments.ts";
import { Questions } from "./questions.ts";
import { recall, remember } from "./remembered.ts";

/** Where a run opens. With neither, at power-on, or where the link that brought the entry says. */
export interface Opening {
  scenario?: string;
  cycle?: number;
}

/** What the user has set up to debug one entry. It outlives rebuilds, and visits to other views. */
export class Workspace {
  readonly entry: Signal<Entry>;
  readonly live = new LiveMachine(PAGE);
  readonly instruments = new Instruments(this.live);
  readonly checks = new LiveChecks(this.live);
  readonly questions = new Questions(this.live);
  /** It ended at `cycle`. If it failed after a procedure returned, that procedure was called at `calledAt`. */
  readonly scenario = signal<{ name: string; result?: ScenarioResult; cycle?: number; calledAt?: number } | undefined>(
    undefined,
  );
  readonly breakpoints = signal<readonly Breakpoint[]>([]);
  readonly disabled = signal<ReadonlySet<Breakpoint>>(new Set());
  /** Why a breakpoint does not fit the program as it is now. */
  readonly unusable = signal<ReadonlyMap<Breakpoint, string>>(new Map());
  readonly watches = signal<readonly string[]>([]);
  readonly stepSize = signal<StepSize>("line");
  readonly format = signal<Format>("hex");
  readonly memoryFormat = signal<Format>("hex");
  readonly disassembling = signal(false);
  readonly reveal = signal<FileLine | undefined>(undefined);
  /** Each new object makes the memory panel show that address. */
  readonly memoryAt = signal<{ address: number } | undefined>(undefined);
  cursor: FileLine | undefined;
  private readonly followers = new Map<string, LineFollower<Breakpoint & FileLine>>();

  constructor(entry: Entry) {
    this.entry = signal(entry);
    const { breakpoints, disabled, watches } = recall(entry);
    this.breakpoints.value = breakpoints;
    this.disabled.value = new Set(breakpoints.filter((_, index) => disabled.includes(index)));
    this.watches.value = watches;
    effect(() => {
      const [all, off, now] = [this.breakpoints.value, this.disabled.value, this.entry.value];
      const positions = all.flatMap((each, index) => (off.has(each) ? [index] : []));
      remember(now, { breakpoints: all, disabled: positions, watches: this.watches.value });
    });
    let typed = this.edits.typed.peek();
    effect(() => {
      const before = typed;
      typed = this.edits.typed.value;
      untracked(() => this.followRenaming(before, typed));
    });
  }

  get edits(): Edits {
    return editsOf(this.entry.value);
  }

  /** Undefined while there is no run to show. */
  get readyMachine(): LiveMachine | undefined {
    return this.live.ready ? this.live : undefined;
  }

  /** Starts a new run. False if it failed or another took its place. */
  async open(entry: Entry, { scenario, cycle }: Opening = {}): Promise<boolean> {
    const { live, instruments } = this;
    const started = await batch(() => {
      this.entry.value = entry;
      this.scenario.value = scenario === undefined ? undefined : { name: scenario };
      return this.start(entry, { scenario, cycle });
    });
    if (!started) {
      const { failure } = live;
      const first = failure instanceof SourceErrors && failure.diagnostics.find(({ severity }) => severity === "error");
      if (first) this.showLine(first);
      return false;
    }
    this.setBreakpoints(this.breakpoints.value);
    instruments.choose(instruments.chosen.value);
    const moment = cycle || this.scenario.value?.calledAt;
    if (moment !== undefined) live.travel((moves) => moves.seek(moment));
    return true;
  }

  /** Builds any edits, and starts again: the scenario if there is one, or else from power-on. */
  restart(): Promise<boolean> {
    const scenario = this.scenario.value?.name;
    // The bench and this must change together, or the view would take the edit for someone else's and start it too.
    return batch(() => {
      const entry = this.edits.unbuilt.value ? this.edits.apply() : this.entry.value;
      return this.open(entry, scenario === undefined ? { cycle: 0 } : { scenario });
    });
  }

  setBreakpoints(breakpoints: readonly Breakpoint[], disabled = this.disabled.value): void {
    const enabled = breakpoints.filter((each) => !disabled.has(each));
    const refusals = this.readyMachine?.setBreakpoints(enabled.map((each) => this.asBuilt(each))) ?? [];
    const unusable = new Map(
      refusals.flatMap((why, index) => (why === undefined ? [] : [[enabled[index], why] as const])),
    );
    batch(() => {
      this.breakpoints.value = breakpoints;
      this.disabled.value = disabled;
      this.unusable.value = unusable;
    });
  }

  /** Adds it, or removes those that are in the same place. */
  toggleBreakpoint(place: FileLine | { address: number }): void {
    const elsewhere = this.breakpoints.value.filter((each) =>
      Object.entries(place).some(([key, value]) => (each as Record<string, unknown>)[key] !== value),
    );
    this.setBreakpoints(elsewhere.length < this.breakpoints.value.length ? elsewhere : [...elsewhere, place]);
  }

  /** The machine still runs the old text, so it keeps the old lines until the next build. */
  followEdit(file: string, edit: Transaction): void {
    const follower = getOrAdd(this.followers, file, () => new LineFollower());
    const all = this.breakpoints.value;
    const inFile = all.filter((each): each is Breakpoint & FileLine => "line" in each && each.file === file);
    const places = follower.follow(inFile, edit);
    if (places.size === inFile.length && inFile.every((each) => places.get(each) === each.line)) return;
    const elsewhere = all.filter((each) => !inFile.some((one) => one === each));
    this.breakpoints.value = [...elsewhere, ...Array.from(places, ([each, line]) => this.moved(each, { line }))];
  }

  watch(expression: string): void {
    if (!this.watches.value.includes(expression)) this.watches.value = [...this.watches.value, expression];
  }

  showLine({ file, line }: FileLine): void {
    this.reveal.value = { file, line };
  }

  showMemory(address: number): void {
    if (this.instruments.chosen.value !== "memory") this.instruments.choose("memory");
    this.memoryAt.value = { address };
  }

  /** Breakpoints are on the lines as typed, which the machine may not have been given yet. */
  private asBuilt(breakpoint: Breakpoint): Breakpoint {
    const { typed: draft, built, unbuilt } = this.edits;
    if (!unbuilt.value || !("line" in breakpoint)) return breakpoint;
    const file = breakpoint.file ?? mainName(draft.value);
    const builtFile = nameAfter(draft.value, built.value, file);
    const [typed, running] = [draft.value.files.get(file), built.value.files.get(builtFile)].map(textIn);
    return { ...breakpoint, file: builtFile, line: lineMapper(typed ?? "", running ?? "")(breakpoint.line) };
  }

  private followRenaming(before: Job, after: Job): void {
    const all = this.breakpoints.value;
    const followed = all.map((each) => {
      if (!("line" in each) || each.file === undefined) return each;
      const file = nameAfter(before, after, each.file);
      return file === each.file ? each : this.moved(each, { file });
    });
    if (followed.some((each, index) => each !== all[index])) this.breakpoints.value = followed;
  }

  /** The same breakpoint in another place. If it was turned off, it stays off. */
  private moved(breakpoint: Breakpoint, place: Partial<FileLine>): Breakpoint {
    const moved = { ...breakpoint, ...place };
    if (this.disabled.value.has(breakpoint)) this.disabled.value = new Set([...this.disabled.value, moved]);
    return moved;
  }

  private start(entry: Entry, { scenario, cycle }: Opening): Promise<boolean> {
    const { spec, host } = entry;
    if (spec && scenario === undefined) {
      // A job that another view handed over keeps its inputs wherever it is opened.
      const ahead = entry.past && entry.source === "handed" ? beforeInputs(entry.past.inputs) : undefined;
      const past = ahead ?? (cycle === undefined ? entry.past : undefined);
      return this.live.start(spec.job, { controls: spec.controls, history: true, past });
    }
    return this.live.adopt(async (signal) => {
      if (!spec || scenario === undefined) throw new UsageError(entry.error);
      const runner = new ScenarioRunner(spec, { files: host, history: true, signal });
      const { result, emulator } = await runner.run(scenarioNamed(spec, scenario));
      const calledAt = result.passed ? undefined : enteredProcedure(emulator);
      if (!signal.aborted) this.scenario.value = { name: scenario, result, cycle: emulator.cycles, calledAt };
      return emulator;
    }, spec?.controls);
  }
}

const workspaces = new Map<string, Workspace>();

export function workspaceOf(entry: Entry): Workspace {
  return getOrAdd(workspaces, entry.id, () => new Workspace(entry));
}

export function hasWorkspace({ id }: Entry): boolean {
  return workspaces.has(id);
}
