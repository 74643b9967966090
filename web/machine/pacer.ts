import type { MachineEvent } from "../../cores/events.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { type KeyPress, KeyQueue } from "../../harness/emulator/key-queue.ts";
import type { Slices } from "../../harness/slices.ts";

/** Where one machine's sound goes. */
export interface Sound {
  event(event: MachineEvent): void;
  /** Plays what was heard between two cycles over `ms` of real time, or lets it pass if not `audible`. */
  play(from: number, to: number, ms: number, audible: boolean): void;
}

interface Turn {
  elapsedMs: number;
  deadline: number;
  /** A multiple of the machine's own speed. */
  times: number;
  /** Keys do not wait for a frame to end. */
  keysAtOnce: boolean;
  audible: boolean;
}

const SLOW_SLICE_MS = 8;
/** From this speed up it runs whole frames: a picture caught in mid-frame would flicker, and recordings are tidier. */
const WHOLE_FRAMES_FROM = 0.1;

class PersonsKeys extends KeyQueue {
  used = false;

  override press(press: KeyPress): void {
    this.used = true;
    super.press(press);
  }
}

/** Lets a move forwards go as far as the real clock allows, with a person's keys and the machine's sound. */
export class Pacer {
  keys: PersonsKeys;
  private readonly emulator: Emulator;
  private readonly newSound: () => Sound;
  private sound: Sound;
  /** The cycle that the real clock allows. */
  private allowed = 0;
  /** In cycles. It shrinks while the guest gives its host a lot to do, such as printing. */
  private stride: number;
  /** Going back may have come to a moment at which keys were down that nobody is holding now. */
  private strayKeys = true;
  /** The cycles at which a frame ended and a key was given. */
  private readonly frameEnds = new Set<number>();

  constructor(emulator: Emulator, newSound: () => Sound) {
    this.emulator = emulator;
    this.newSound = newSound;
    this.sound = newSound();
    emulator.observe({ event: (event) => this.sound.event(event) });
    this.stride = emulator.timeline.sliceCycles;
    this.keys = new PersonsKeys(emulator);
  }

  /** Whether a run of whole frames stopped at this cycle. */
  isFrameEnd(cycle: number): boolean {
    return this.frameEnds.has(cycle) || (cycle === this.emulator.cycles && this.atFrameEnd);
  }

  /** A move begins, and may pass so much virtual time at once. */
  begin(headStartMs: number): void {
    this.allowed = this.emulator.endOf({ ms: headStartMs });
    this.emulator.resumeHere();
  }

  /** The machine is at another moment, to which the keys and sounds under way do not belong. */
  jumped(): void {
    this.sound = this.newSound();
    this.keys = new PersonsKeys(this.emulator);
    this.strayKeys = true;
  }

  /** Gives up what followed this moment, and lets go of the keys that were down in it. */
  branch(): void {
    const { emulator } = this;
    emulator.forgetFuture();
    if (this.strayKeys) for (const key of emulator.timeline.heldKeys()) emulator.keyUp(key);
    this.strayKeys = false;
  }

  /** What does not fit before the deadline is given up. Undefined while the move goes on. */
  advance<Result>(move: Slices<Result>, turn: Turn): IteratorReturnResult<Result> | undefined {
    const { elapsedMs, deadline, times, keysAtOnce, audible } = turn;
    const { emulator } = this;
    const { clockHz, cyclesPerFrame } = emulator.machine.description;
    this.allowed = Number.isFinite(times)
      ? this.allowed + (elapsedMs * clockHz * times) / 1000
      : Number.MAX_SAFE_INTEGER;
    const wholeFrames = times >= WHOLE_FRAMES_FROM;
    const limit = this.allowed - (this.allowed % (wholeFrames ? cyclesPerFrame : 1));
    const [from, fromMs] = [emulator.cycles, emulator.ms];
    let end: IteratorReturnResult<Result> | undefined;
    while (!end && this.reached < limit) {
      if (keysAtOnce || !wholeFrames || this.atFrameEnd) this.giveKeys();
      const began = performance.now();
      const next = move.next(Math.min(limit, emulator.cycles + this.stride, emulator.endOf({ frames: 1 })));
      const ended = performance.now();
      const growth = ended - began > SLOW_SLICE_MS ? 0.5 : 1.25;
      this.stride = Math.ceil(Math.min(emulator.timeline.sliceCycles, this.stride * growth));
      if (next.done) end = next;
      else if (emulator.status === "input" || ended > deadline) break;
    }
    const behind = this.reached < limit;
    if (behind) this.allowed = this.reached;
    const realMs = behind ? elapsedMs : (emulator.ms - fromMs) / times;
    this.sound.play(from, emulator.cycles, realMs, audible && wholeFrames && Number.isFinite(times));
    return end;
  }

  /** Tunes play on over a program that has ended. */
  playOn(elapsedMs: number, audible: boolean): void {
    this.sound.play(this.emulator.cycles, this.emulator.cycles, elapsedMs, audible);
  }

  /** Where the machine was last asked to run to. Its last instruction may have taken it a little further. */
  private get reached(): number {
    return this.emulator.endOf({ cycles: 0 });
  }

  private get atFrameEnd(): boolean {
    return this.reached % this.emulator.machine.description.cyclesPerFrame === 0;
  }

  private giveKeys(): void {
    const { timeline, cycles } = this.emulator;
    if (this.strayKeys && (this.keys.used || !timeline.hasFuture)) this.branch();
    const given = timeline.inputs.length;
    this.keys.pump();
    if (timeline.inputs.length > given && this.atFrameEnd) this.frameEnds.add(cycles);
  }
}
