import { batch, signal } from "@preact/signals";
import type { GuestWarning } from "../../cores/events.ts";
import type { Breakpoint } from "../../harness/debug/breakpoints.ts";
import { Debugger } from "../../harness/debug/debugger.ts";
import type { Moves, Pause } from "../../harness/debug/moves.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { attempt } from "../../harness/errors.ts";
import type { Job } from "../../harness/program/job.ts";
import type { Slices } from "../../harness/slices.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { type BoundControl, bindControls, pressFor } from "./controls.ts";
import { Driver, type Move, PLAIN_RUN, type Speed } from "./driver.ts";
import type { KeyTarget } from "./keyboard.ts";
import { Pacer, type Sound } from "./pacer.ts";
import { Starter, type StartSettings } from "./starter.ts";

export { type Move, PLAY, type RunMoves, type Speed } from "./driver.ts";

/** What a live machine needs of the page. Time comes through `tick`. */
export interface Surroundings {
  newSound(): Sound;
  /** Tells the user something in passing. */
  notify(message: string): void;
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

const REDRAW_MS = 100;

/** A machine that a person watches. It makes one of the debugger's moves at a time, against the real clock. */
export class LiveMachine {
  private readonly starter = new Starter((message) => this.surroundings.notify(message));
  readonly state = this.starter.state;
  readonly error = this.starter.error;
  readonly progress = this.starter.progress;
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
  readonly companions: Companion[] = [];
  private readonly surroundings: Surroundings;
  private readonly current = signal<{ debug: Debugger; pacer: Pacer; controls: BoundControl[] } | undefined>(undefined);
  private readonly driver = new Driver({ speed: this.speed, run: () => this.parts, rest: (pause) => this.rest(pause) });
  /** The machine stands where it began, and has not stopped for a breakpoint there yet. */
  private fresh = false;
  private warned: GuestWarning | undefined;
  private drawn = { at: 0, state: "" };

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
  }

  /** There is a run to look at. The members that speak of one must not be used before. */
  get hasRun(): boolean {
    return this.current.value !== undefined;
  }

  /** What was thrown, while it has `failed`. */
  get failure(): unknown {
    return this.starter.failure;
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
    return this.driver.goesForward.value;
  }

  /** It runs too fast for any one instruction to be worth showing. */
  get blurred(): boolean {
    return this.running && !this.driver.crawling.value && this.emulator.status !== "input";
  }

  get searching(): boolean {
    return this.driver.searching;
  }

  /** Starts a job, and stands still at power-on or at the `past`. False if that failed, or another start took over. */
  start(job: Job, settings: StartSettings = {}): Promise<boolean> {
    return this.adopt((signal) => this.starter.make(job, settings, signal), settings.controls);
  }

  /** Like `start`, with a machine that something else makes, such as a scenario. */
  adopt(make: (signal: AbortSignal) => Promise<Emulator>, controls: Spec["controls"] = {}): Promise<boolean> {
    this.stop();
    return this.starter.start(make, (emulator) => this.take(emulator, controls));
  }

  /** Ends whatever is under way, a start too. */
  close(): void {
    this.starter.cancel();
    this.stop();
  }

  /** Takes the place of all breakpoints. Returns, for each, why it does not fit this program, if it does not. */
  setBreakpoints(breakpoints: readonly Breakpoint[]): (string | undefined)[] {
    const debug = this.current.peek()?.debug;
    for (const breakpoint of debug?.breakpoints ?? []) debug?.removeBreakpoint(breakpoint);
    return breakpoints.map((breakpoint) => attempt(() => debug?.addBreakpoint(breakpoint)).error);
  }

  setSpeed(speed: Speed): void {
    const changesKind = "steps" in speed !== "steps" in this.speed.value;
    this.speed.value = speed;
    if (this.running && changesKind) this.run(this.driver.runMoves);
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
    const { emulator } = this;
    const heard = audible && !this.muted.value;
    if (!this.driver.tick(elapsedMs, deadline, heard) && this.ended) this.parts.pacer.playOn(elapsedMs, heard);
    this.searchedTo.value = this.searching ? emulator.cycles : undefined;
    const unseen = this.drawn.state !== `${emulator.cycles} ${emulator.status}`;
    if (this.running && unseen && performance.now() > this.drawn.at + REDRAW_MS) this.redraw();
  }

  /** Goes on at the chosen speed, until a breakpoint or the end. */
  run(moves = PLAIN_RUN): void {
    this.command(() => {
      const pause = this.fresh ? this.debug.sliced.breakpointHere() : undefined;
      this.fresh = false;
      if (pause) this.rest(pause);
      else this.driver.run(moves);
    });
  }

  stop(): void {
    const busy = this.running || this.searching;
    batch(() => {
      this.driver.cancel();
      for (const companion of this.companions) companion.interrupted?.();
      if (busy) this.rest();
    });
  }

  step(move: Move): void {
    this.command(() => {
      this.fresh = false;
      this.driver.step(move);
    });
  }

  /** A move that does not go by way of the present: back, or along the timeline. */
  travel(move: Move): void {
    this.search(
      (moves) => this.jump(move(moves)),
      (pause) => {
        this.fresh = this.emulator.cycles === 0 && pause.reason !== "breakpoint";
        this.rest(pause);
      },
    );
  }

  /** Work that passes through other moments, while the page goes on showing this one. */
  search<Result>(work: (moves: Moves) => Slices<Result>, done: (result: Result) => void): void {
    this.command(() => this.driver.search(work(this.debug.sliced), done));
  }

  /** Like `search`, for what panels show. A run that it interrupts goes on afterwards. */
  review(work: (moves: Moves) => Slices<void>): void {
    const running = this.driver.continuing;
    this.search(work, () => {
      this.redraw();
      if (running) this.run(this.driver.runMoves);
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
    this.emulator.input(text);
    if (!this.running && this.emulator.status === "input") this.step(PLAIN_RUN.step);
    else this.redraw();
  }

  /** Presses a button of the tape player. */
  tape(...button: Parameters<Emulator["tape"]>): void {
    if (!this.ready) return;
    if (this.searching) this.stop();
    this.parts.pacer.branch();
    this.emulator.tape(...button);
    this.redraw();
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

  private take(emulator: Emulator, named: Spec["controls"]): void {
    const controls = bindControls(named, emulator.machine.description);
    this.current.value = {
      debug: new Debugger(emulator),
      pacer: new Pacer(emulator, this.surroundings.newSound),
      controls,
    };
    this.warning.value = this.warned = undefined;
    this.fresh = true;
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
    const refusal = attempt(action).error;
    if (refusal === undefined) return;
    this.stop();
    this.surroundings.notify(`${refusal[0].toUpperCase()}${refusal.slice(1)}.`);
  }

  private rest(pause?: Pause): void {
    batch(() => {
      this.pause.value = pause;
      this.redraw(true);
    });
  }
}
