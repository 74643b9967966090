import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Debugger } from "../../harness/debug/debugger.ts";
import type { Moves, Pause } from "../../harness/debug/moves.ts";
import { type Slices, workUntil } from "../../harness/slices.ts";
import type { Pacer } from "./pacer.ts";

/** A multiple of the machine's own speed, where infinity is flat out, or a number of single steps a second. */
export type Speed = { times: number } | { steps: number };

export type Move = (moves: Moves) => Slices<Pause>;

/** What running means: `step` again and again at a speed in steps, and `onward` at any other. */
export interface RunMoves {
  step: Move;
  onward: Move;
}

/** What a driver needs of its live machine. */
interface Driven {
  readonly speed: ReadonlySignal<Speed>;
  run(): { debug: Debugger; pacer: Pacer };
  /** A move forwards has ended. */
  rest(pause: Pause): void;
}

interface Task {
  slices: Slices<unknown>;
  /** A `search` passes through moments that are not to be shown. */
  kind: "continue" | "step" | "search";
  done(result: unknown): void;
}

export const PLAIN_RUN: RunMoves = { step: (moves) => moves.stepInto(), onward: (moves) => moves.continue() };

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

/** Makes one move at a time, a little in each tick, at the chosen speed. */
export class Driver {
  /** Of the latest run. */
  runMoves = PLAIN_RUN;
  /** It is being run a step at a time. */
  readonly crawling = signal(false);
  // Computed, so that a panel is not drawn again as a search begins, when the machine is at some other moment.
  readonly goesForward = computed(() => this.crawling.value || ["continue", "step"].includes(this.activity.value));
  private readonly activity = signal<"idle" | Task["kind"]>("idle");
  private readonly driven: Driven;
  private task: Task | undefined;
  private crawlOwedMs = 0;

  constructor(driven: Driven) {
    this.driven = driven;
  }

  get searching(): boolean {
    return this.activity.value === "search";
  }

  /** It is in a run, and not in a single step or a search. */
  get continuing(): boolean {
    return this.crawling.value || this.task?.kind === "continue";
  }

  run(moves: RunMoves): void {
    this.runMoves = moves;
    this.crawling.value = "steps" in this.driven.speed.value;
    if (this.crawling.value) this.crawl();
    else this.forward("continue", moves.onward, (pause) => this.driven.rest(pause));
  }

  step(move: Move): void {
    this.forward("step", move, (pause) => this.driven.rest(pause));
  }

  search<Result>(slices: Slices<Result>, done: (result: Result) => void): void {
    this.begin({ kind: "search", slices, done });
  }

  cancel(): void {
    this.task?.slices.return(undefined);
    this.task = undefined;
    this.activity.value = "idle";
    this.crawling.value = false;
  }

  /** False if there was nothing to do. */
  tick(elapsedMs: number, deadline: number, audible: boolean): boolean {
    const speed = this.driven.speed.value;
    if (this.task) this.work(this.task, elapsedMs, deadline, audible);
    else if (this.crawling.value && "steps" in speed) {
      this.crawlOwedMs += elapsedMs;
      if (this.crawlOwedMs >= 1000 / speed.steps) this.crawl();
    } else return false;
    return true;
  }

  private crawl(): void {
    this.crawlOwedMs = 0;
    this.forward("step", this.runMoves.step, (pause) => {
      if (pause.reason !== "done") this.crawling.value = false;
      this.driven.rest(pause);
    });
  }

  private forward(kind: "continue" | "step", move: Move, done: (pause: Pause) => void): void {
    const { debug, pacer } = this.driven.run();
    pacer.begin(kind === "step" ? HEAD_START_MS : 0);
    this.begin({ kind, slices: move(debug.sliced), done });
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
    const speed = this.driven.speed.value;
    const { debug, pacer } = this.driven.run();
    return pacer.advance(task.slices, {
      elapsedMs,
      deadline,
      times: "steps" in speed ? 1 : task.kind === "step" ? Math.max(1, speed.times) : speed.times,
      // With steps or breakpoints, a frame may not end for a long time.
      keysAtOnce: task.kind === "step" || debug.breakpoints.length > 0,
      audible: audible && "times" in speed,
    });
  }
}
