import { batch, computed, signal } from "@preact/signals";
import type { Program } from "../../cores/backend.ts";
import type { GuestWarning } from "../../cores/events.ts";
import type { Breakpoint } from "../../harness/debug/breakpoints.ts";
import { Debugger } from "../../harness/debug/debugger.ts";
import type { Moves, Pause } from "../../harness/debug/moves.ts";
import { Emulator, type History } from "../../harness/emulator/emulator.ts";
import type { TimedInput } from "../../harness/emulator/inputs.ts";
import { messageOf, UsageError } from "../../harness/errors.ts";
import { type Past, replay } from "../../harness/formats/replay.ts";
import type { Job } from "../../harness/program/job.ts";
import { finishInTurns, type Slices, workUntil } from "../../harness/slices.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { type BoundControl, bindControls, pressFor } from "./controls.ts";
import type { KeyTarget } from "./keyboard.ts";
import { Pacer, type Sound } from "./pacer.ts";

/** A multiple of the machine's own speed, where infinity is flat out, or a number of single steps a second. */
export type Speed = { times: number } | { steps: number };

export type Move = (moves: Moves) => Slices<Pause>;

/** What running means: `step` again and again at a speed in steps, and `onward` at any other. */
export interface RunMoves {
  step: Move;
  onward: Move;
}

/** What a live machine needs of the page. Time comes through `tick`. */
export interface Surroundings {
  newSound(): Sound;
  /** Tells the user something in passing. */
  notify(message: string): void;
}

export interface StartSettings {
  controls?: Spec["controls"];
  history?: History;
  past?: Past;
  /** Without it the job is built on this thread. */
  build?(job: Job, signal: AbortSignal): Promise<Program>;
}

/** Something that keeps up with a live machine. */
export interface Companion {
  /** The machine is new, or has gone to a moment that it did not run to. */
  jumped?(): void;
  /** Follows a jump, and may look at the past. It leaves the machine where it is. */
  catchUp?(): Slices<void>;
  /** A new command has ended whatever was under way. */
  interrupted?(): void;
  /** Panels are about to be drawn. `still` says that the machine has come to rest. */
  shown?(still: boolean): void;
}

interface Task {
  slices: Slices<unknown>;
  /** A `search` passes through moments that are not to be shown. */
  kind: "continue" | "step" | "search";
  done(result: unknown): void;
}

const PLAIN_RUN: RunMoves = { step: (moves) => moves.stepInto(), onward: (moves) => moves.continue() };

/** For games. Time passes on a halted machine too, and its screen may still be warming up or blinking. */
export const PLAY: RunMoves = {
  ...PLAIN_RUN,
  *onward(moves) {
    for (;;) {
      const pause = yield* moves.continue();
      if (pause.reason !== "halted") return pause;
    }
  },
};

/** A command gets this long at once, so that most are over before the page next draws. */
const FIRST_TURN_MS = 25;
/** A step may pass this much virtual time at once. Beyond it, it is a run like any other, with keys and sound. */
const HEAD_START_MS = 250;
const REDRAW_MS = 100;

/** A machine that a person watches. It makes one of the debugger's moves at a time, against the real clock. */
export class LiveMachine {
  /** While it is `starting` or has `failed`, the previous run stays to be looked at, but does not move. */
  readonly state = signal<"off" | "starting" | "ready" | "failed">("off");
  /** Why it has `failed`. */
  readonly error = signal<string | undefined>(undefined);
  /** From 0 to 1, while a start replays a long past. */
  readonly progress = signal<number | undefined>(undefined);
  readonly speed = signal<Speed>({ times: 1 });
  readonly muted = signal(false);
  /** Moves when the machine has something new to show. */
  readonly version = signal(0);
  /** Why it last stopped. */
  readonly pause = signal<Pause | undefined>(undefined);
  /** The latest that the machine has given. */
  readonly warning = signal<GuestWarning | undefined>(undefined);
  /** The cycle that a long search has got to. */
  readonly searchedTo = signal<number | undefined>(undefined);
  /** How much had been printed when each line was typed, so that a console can show the two together. */
  readonly typedAt = new WeakMap<TimedInput, number>();
  /** What was thrown, while it has `failed`. */
  failure: unknown;
  readonly companions: Companion[] = [];
  private readonly surroundings: Surroundings;
  private readonly current = signal<{ debug: Debugger; pacer: Pacer; controls: BoundControl[] } | undefined>(undefined);
  private readonly activity = signal<"idle" | Task["kind"]>("idle");
  /** It is being run a step at a time. */
  private readonly crawling = signal(false);
  // Computed, so that a panel is not drawn again as a search begins, when the machine is at some other moment.
  private readonly goesForward = computed(
    () => this.crawling.value || ["continue", "step"].includes(this.activity.value),
  );
  private starting = new AbortController();
  private task: Task | undefined;
  private runMoves = PLAIN_RUN;
  private crawlOwedMs = 0;
  private warned: GuestWarning | undefined;
  private drawn = { at: 0, state: "" };

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
  }

  /** There is a run to look at. The members that speak of one must not be used before. */
  get hasRun(): boolean {
    return this.current.value !== undefined;
  }

  get ready(): boolean {
    return this.state.value === "ready";
  }

  get debug(): Debugger {
    return this.parts.debug;
  }

  get emulator(): Emulator {
    return this.debug.emulator;
  }

  get controls(): readonly BoundControl[] {
    return this.parts.controls;
  }

  /** The program will run no more instructions. */
  get ended(): boolean {
    return this.emulator.status !== "running" && this.emulator.status !== "input";
  }

  get running(): boolean {
    return this.goesForward.value;
  }

  /** It runs too fast for any one instruction to be worth showing. */
  get blurred(): boolean {
    return this.running && !this.crawling.value && this.emulator.status !== "input";
  }

  get searching(): boolean {
    return this.activity.value === "search";
  }

  /** Starts a job, and stands still at power-on or at the `past`. False if that failed, or another start took over. */
  start(job: Job, { controls, history, past, build }: StartSettings = {}): Promise<boolean> {
    return this.adopt(async (signal) => {
      await build?.(job, signal);
      const emulator = await Emulator.start(job, history);
      if (past) await this.replay(emulator, past, signal);
      return emulator;
    }, controls);
  }

  /** Like `start`, with a machine that something else makes, such as a scenario. */
  async adopt(make: (signal: AbortSignal) => Promise<Emulator>, controls: Spec["controls"] = {}): Promise<boolean> {
    this.close();
    const { signal } = this.starting;
    this.failure = undefined;
    this.state.value = "starting";
    try {
      const emulator = await make(signal);
      if (!signal.aborted) batch(() => this.take(emulator, bindControls(controls, emulator.machine.description)));
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      this.failure = error;
      batch(() => {
        this.error.value = messageOf(error);
        this.state.value = "failed";
      });
      return false;
    }
  }

  /** Ends whatever is under way, a start too. */
  close(): void {
    this.starting.abort();
    this.starting = new AbortController();
    this.progress.value = undefined;
    this.stop();
  }

  /** Takes the place of all breakpoints. Returns, for each, why it does not fit this program, if it does not. */
  setBreakpoints(breakpoints: readonly Breakpoint[]): (string | undefined)[] {
    const debug = this.current.peek()?.debug;
    for (const breakpoint of debug?.breakpoints ?? []) debug?.removeBreakpoint(breakpoint);
    return breakpoints.map((breakpoint) => refusalOf(() => debug?.addBreakpoint(breakpoint)));
  }

  setSpeed(speed: Speed): void {
    const changesKind = "steps" in speed !== "steps" in this.speed.value;
    this.speed.value = speed;
    if (this.running && changesKind) this.run(this.runMoves);
  }

  /** What a PC key does here. */
  targetsFor(pcKey: string, controlsOnly = false): KeyTarget[] {
    if (!this.ready) return [];
    const press = pressFor(pcKey, this.controls, this.emulator.machine.description, controlsOnly);
    return [{ keys: this.parts.pacer.keys, press }];
  }

  /** Whether a run of whole frames stopped at this cycle. */
  isFrameEnd(cycle: number): boolean {
    return this.parts.pacer.isFrameEnd(cycle);
  }

  /** Lets real time pass. It should be done by `deadline`, a time by `performance.now()`. */
  tick(elapsedMs: number, deadline: number, audible = true): void {
    if (!this.ready) return;
    const { emulator, task } = this;
    const speed = this.speed.value;
    if (this.crawling.value && "steps" in speed && !task) {
      this.crawlOwedMs += elapsedMs;
      if (this.crawlOwedMs >= 1000 / speed.steps) this.crawl();
    } else if (task) this.work(task, elapsedMs, deadline, audible);
    else if (this.ended) this.parts.pacer.playOn(elapsedMs, audible && !this.muted.value);
    this.searchedTo.value = this.searching ? emulator.cycles : undefined;
    const unseen = this.drawn.state !== `${emulator.cycles} ${emulator.status}`;
    if (this.running && unseen && performance.now() > this.drawn.at + REDRAW_MS) this.redraw();
  }

  /** Goes on at the chosen speed, until a breakpoint or the end. */
  run(moves = PLAIN_RUN): void {
    this.command(() => {
      this.runMoves = moves;
      this.crawling.value = "steps" in this.speed.value;
      if (this.crawling.value) this.crawl();
      else this.forward("continue", moves.onward, (pause) => this.rest(pause));
    });
  }

  stop(): void {
    const busy = this.running || this.searching;
    batch(() => {
      this.task?.slices.return(undefined);
      this.task = undefined;
      this.activity.value = "idle";
      this.crawling.value = false;
      for (const companion of this.companions) companion.interrupted?.();
      if (busy) this.rest();
    });
  }

  step(move: Move): void {
    this.command(() => this.forward("step", move, (pause) => this.rest(pause)));
  }

  /** A move that does not go by way of the present: back, or along the timeline. */
  travel(move: Move): void {
    this.search(
      (moves) => this.jump(move(moves)),
      (pause) => this.rest(pause),
    );
  }

  /** Work that passes through other moments, while the page goes on showing this one. */
  search<Result>(work: (moves: Moves) => Slices<Result>, done: (result: Result) => void): void {
    this.command(() => this.begin({ kind: "search", slices: work(this.debug.sliced), done }));
  }

  /** Like `search`, for what panels show. A run that it interrupts goes on afterwards. */
  review(work: (moves: Moves) => Slices<void>): void {
    const running = this.crawling.value || this.task?.kind === "continue";
    this.search(work, () => {
      this.redraw();
      if (running) this.run(this.runMoves);
    });
  }

  /** Changes a register or memory. */
  edit(change: (emulator: Emulator) => void): void {
    this.command(() => {
      change(this.emulator);
      this.rest();
    });
  }

  forgetFuture(): void {
    this.edit(() => this.parts.pacer.branch());
  }

  /** Gives text to the console. A program that stands waiting for it takes it at once. */
  type(text: string): void {
    if (!this.ready) return;
    if (this.searching) this.stop();
    this.parts.pacer.branch();
    const { timeline, machine } = this.emulator;
    this.emulator.input(text);
    this.typedAt.set(timeline.inputs[timeline.inputs.length - 1], machine.console?.written ?? 0);
    if (!this.running && this.emulator.status === "input") this.step(PLAIN_RUN.step);
    else this.redraw();
  }

  /** Makes the panels draw again. */
  redraw(still = false): void {
    const { cycles, status } = this.emulator;
    this.drawn = { at: performance.now(), state: `${cycles} ${status}` };
    batch(() => {
      for (const companion of this.companions) companion.shown?.(still);
      if (this.warned) this.warning.value = this.warned;
      this.warned = undefined;
      this.version.value++;
    });
  }

  private get parts(): NonNullable<LiveMachine["current"]["value"]> {
    if (!this.current.value) throw new Error("the machine has not been started");
    return this.current.value;
  }

  private async replay(emulator: Emulator, past: Past, signal: AbortSignal): Promise<void> {
    const { notify } = this.surroundings;
    const onTurn = (): void => {
      this.progress.value = emulator.cycles / past.position;
    };
    try {
      if (!(await finishInTurns(replay(emulator, past), { signal, onTurn })))
        notify("This run has turned out differently from when it was saved. Its program and input are whole.");
    } catch (error) {
      // The program is still worth having without its past.
      if (!(error instanceof UsageError)) throw error;
      notify(error.message);
    }
  }

  private take(emulator: Emulator, controls: BoundControl[]): void {
    this.current.value = {
      debug: new Debugger(emulator),
      pacer: new Pacer(emulator, this.surroundings.newSound),
      controls,
    };
    this.error.value = this.progress.value = this.warning.value = this.warned = undefined;
    this.state.value = "ready";
    emulator.observe({
      event: (event) => {
        if (event.kind === "warning") this.warned = event;
      },
    });
    this.jumped();
    this.rest();
  }

  private *jump(move: Slices<Pause>): Slices<Pause> {
    let pause: Pause;
    try {
      pause = yield* move;
    } finally {
      // A move that is cancelled may have gone part of the way.
      this.jumped();
    }
    for (const companion of this.companions) if (companion.catchUp) yield* companion.catchUp();
    return pause;
  }

  private jumped(): void {
    this.parts.pacer.jumped();
    for (const companion of this.companions) companion.jumped?.();
  }

  private command(action: () => void): void {
    if (!this.ready) return;
    this.stop();
    const refusal = refusalOf(action);
    if (refusal === undefined) return;
    this.stop();
    this.surroundings.notify(`${refusal[0].toUpperCase()}${refusal.slice(1)}.`);
  }

  private crawl(): void {
    this.crawlOwedMs = 0;
    this.forward("step", this.runMoves.step, (pause) => {
      if (pause.reason !== "done") this.crawling.value = false;
      this.rest(pause);
    });
  }

  private forward(kind: "continue" | "step", move: Move, done: (pause: Pause) => void): void {
    this.parts.pacer.begin(kind === "step" ? HEAD_START_MS : 0);
    this.begin({ kind, slices: move(this.debug.sliced), done });
  }

  private begin(task: Task): void {
    this.task = task;
    this.work(task, 0, performance.now() + FIRST_TURN_MS, false);
    if (this.task) this.activity.value = this.task.kind;
  }

  private work(task: Task, elapsedMs: number, deadline: number, audible: boolean): void {
    const end =
      task.kind === "search" ? workUntil(task.slices, deadline) : this.pace(task, elapsedMs, deadline, audible);
    if (!end) return;
    this.task = undefined;
    task.done(end.value);
    if (!this.task) this.activity.value = "idle";
  }

  private pace(task: Task, elapsedMs: number, deadline: number, audible: boolean): ReturnType<Pacer["advance"]> {
    const speed = this.speed.value;
    return this.parts.pacer.advance(task.slices, {
      elapsedMs,
      deadline,
      times: "steps" in speed ? 1 : task.kind === "step" ? Math.max(1, speed.times) : speed.times,
      // With steps or breakpoints, a frame may not end for a long time.
      keysAtOnce: task.kind === "step" || this.debug.breakpoints.length > 0,
      audible: audible && !this.muted.value && "times" in speed,
    });
  }

  private rest(pause?: Pause): void {
    batch(() => {
      this.pause.value = pause;
      this.redraw(true);
    });
  }
}

/** The message of the `UsageError` that an action throws, if it throws one. */
function refusalOf(action: () => unknown): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return error.message;
  }
}
