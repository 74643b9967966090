import { signal } from "@preact/signals";
import type { Pause } from "../../harness/debug/moves.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { type KeyPress, KeyQueue } from "../../harness/emulator/key-queue.ts";
import { type Slices, workUntil } from "../../harness/slices.ts";
import { Speaker } from "../machine/speaker.ts";

/** A multiple of the machine's own speed, or a number of single steps a second. */
export type Speed = { times: number } | { steps: number };

export interface Settings {
  speed: Speed;
  audible: boolean;
}

interface Task {
  slices: Slices<unknown>;
  /** A `search` passes through moments that are not to be shown. */
  kind: "continue" | "step" | "search";
  done(result: unknown): void;
}

/** A command gets this long at once, so that most are over before the page next draws. */
const FIRST_TURN_MS = 25;
const SLOW_SLICE_MS = 8;
/** A step may pass this much virtual time at once. Beyond it, it is a run like any other, with keys and sound. */
const HEAD_START_SECONDS = 0.25;

class PersonsKeys extends KeyQueue {
  used = false;

  override press(press: KeyPress): void {
    this.used = true;
    super.press(press);
  }
}

/** Carries out one of the debugger's moves at a time, against the real clock, with a person's keys and the sound. */
export class Runner {
  readonly activity = signal<"idle" | Task["kind"]>("idle");
  keys: PersonsKeys;
  private readonly emulator: Emulator;
  private readonly settings: () => Settings;
  private speaker = new Speaker();
  private task: Task | undefined;
  /** The cycle that the real clock allows. */
  private allowed = 0;
  /** In cycles. It shrinks while the guest gives its host a lot to do, such as printing. */
  private stride: number;
  /** Going back may have come to a moment at which keys were down that nobody is holding now. */
  private strayKeys = true;

  constructor(emulator: Emulator, settings: () => Settings) {
    this.emulator = emulator;
    this.settings = settings;
    this.stride = emulator.timeline.sliceCycles;
    this.keys = new PersonsKeys(this.emulator);
    emulator.observe({ event: (event) => this.speaker.event(event) });
  }

  forward(kind: "continue" | "step", slices: Slices<Pause>, done: (pause: Pause) => void): void {
    const { cycles, machine } = this.emulator;
    this.allowed = cycles + (kind === "step" ? HEAD_START_SECONDS * machine.description.clockHz : 0);
    this.emulator.resumeHere();
    this.start({ kind, slices, done });
  }

  search<Result>(slices: Slices<Result>, done: (result: Result) => void): void {
    this.start({ kind: "search", slices, done });
  }

  cancel(): void {
    this.task?.slices.return(undefined);
    this.task = undefined;
    this.activity.value = "idle";
  }

  /** The machine is at another moment, to which the keys and sounds under way do not belong. */
  jumped(): void {
    this.keys = new PersonsKeys(this.emulator);
    this.speaker = new Speaker();
    this.strayKeys = true;
  }

  /** Gives up what followed this moment, and lets go of the keys that were down in it. */
  branch(): void {
    const { emulator } = this;
    emulator.forgetFuture();
    if (this.strayKeys) for (const key of emulator.timeline.heldKeys()) emulator.keyUp(key);
    this.strayKeys = false;
  }

  tick(elapsedMs: number, deadline: number): void {
    const { task, emulator } = this;
    if (!task) return;
    const next = task.kind === "search" ? workUntil(task.slices, deadline) : this.pace(task, elapsedMs, deadline);
    if (!next) return;
    this.task = undefined;
    this.allowed = emulator.cycles;
    task.done(next.value);
    if (!this.task) this.activity.value = "idle";
  }

  private start(task: Task): void {
    this.task = task;
    this.tick(0, performance.now() + FIRST_TURN_MS);
    if (this.task) this.activity.value = this.task.kind;
  }

  private pace(task: Task, elapsedMs: number, deadline: number): IteratorReturnResult<unknown> | undefined {
    const { emulator } = this;
    const { speed, audible } = this.settings();
    const { clockHz, cyclesPerFrame } = emulator.machine.description;
    const times = "steps" in speed ? 1 : task.kind === "step" ? Math.max(1, speed.times) : speed.times;
    const from = emulator.cycles;
    this.allowed = Number.isFinite(times)
      ? this.allowed + (elapsedMs * clockHz * times) / 1000
      : Number.MAX_SAFE_INTEGER;
    // A picture caught in mid-frame would flicker.
    const limit = times < 0.1 ? Math.floor(this.allowed) : this.allowed - (this.allowed % cyclesPerFrame);
    let finished: IteratorReturnResult<unknown> | undefined;
    while (!finished && emulator.cycles < limit) {
      if (this.strayKeys && (this.keys.used || !emulator.timeline.hasFuture)) this.branch();
      this.keys.pump();
      const began = performance.now();
      // Keys are looked at once a frame at least.
      const next = task.slices.next(Math.min(limit, emulator.cycles + this.stride, emulator.endOf({ frames: 1 })));
      const slow = performance.now() - began > SLOW_SLICE_MS;
      this.stride = Math.ceil(Math.min(emulator.timeline.sliceCycles, this.stride * (slow ? 0.5 : 1.25)));
      if (next.done) finished = next;
      else if (emulator.status === "input" || performance.now() > deadline) break;
    }
    if (emulator.cycles < limit) this.allowed = emulator.cycles;
    const heard = audible && times === 1 && "times" in speed && elapsedMs > 0;
    this.speaker.play(from, emulator.cycles, ((emulator.cycles - from) * 1000) / clockHz, heard);
    return finished;
  }
}
