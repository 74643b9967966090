import { signal } from "@preact/signals";
import type { Status } from "../../cores/machine.ts";
import { Emulator } from "../../harness/emulator/emulator.ts";
import { KeyQueue } from "../../harness/emulator/key-queue.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { type BoundControl, bindControls, pressFor } from "./controls.ts";
import type { KeyTarget } from "./keyboard.ts";
import { Speaker } from "./speaker.ts";

/** The deadline is looked at this many times a frame, in case the guest makes one frame very costly. */
const SLICES = 8;

/** Runs a machine against the real clock, a whole frame at a time, with a person's keys and its sound. */
export class Player {
  readonly emulator: Emulator;
  readonly keys: KeyQueue;
  readonly controls: readonly BoundControl[];
  readonly status = signal<Status>("running");
  /** Moves when the console has more to show. */
  readonly printed = signal(0);
  /** The cycles at which a frame ended and input was given, and the latest frame's end. */
  private readonly frameEnds = new Set<number>();
  private lastFrameEnd = 0;
  private readonly speaker = new Speaker();
  private owedMs = 0;

  /** Rejects with a `UsageError` if the program does not build. */
  static async start({ job, controls }: Pick<Spec, "job" | "controls">): Promise<Player> {
    return new Player(await Emulator.start(job), controls);
  }

  private constructor(emulator: Emulator, controls: Spec["controls"]) {
    this.emulator = emulator;
    this.keys = new KeyQueue(emulator);
    this.controls = bindControls(controls, emulator.machine.description);
    emulator.observe({ event: this.speaker.event });
  }

  targetFor(pcKey: string, controlsOnly = false): KeyTarget {
    return { keys: this.keys, press: pressFor(pcKey, this.controls, this.emulator.machine.description, controlsOnly) };
  }

  isFrameEnd(cycle: number): boolean {
    return cycle === this.lastFrameEnd || this.frameEnds.has(cycle);
  }

  /** `speed` is a multiple of the machine's own; infinity is flat out. What does not fit before `deadline` is given up. */
  advance(elapsedMs: number, deadline: number, speed: number, audible: boolean): void {
    const { emulator } = this;
    const { cyclesPerFrame, clockHz } = emulator.machine.description;
    const frameMs = (1000 * cyclesPerFrame) / clockHz / speed;
    const from = emulator.cycles;
    let realMs = 0;
    for (this.owedMs += elapsedMs; this.owedMs >= frameMs; this.owedMs -= frameMs) {
      if (!this.runFrame(deadline)) {
        // Tunes play on over a machine that has stopped.
        realMs += this.owedMs;
        this.owedMs = 0;
        break;
      }
      realMs += frameMs;
    }
    this.speaker.play(from, emulator.cycles, realMs, audible && Number.isFinite(speed));
    this.status.value = emulator.status;
    this.printed.value = emulator.machine.console?.written ?? 0;
  }

  /** False if the machine or the deadline stopped it short. */
  private runFrame(deadline: number): boolean {
    const { emulator } = this;
    if (emulator.status === "exited" || emulator.status === "faulted") return false;
    if (emulator.cycles === this.lastFrameEnd) {
      const given = emulator.timeline.inputs.length;
      this.keys.pump();
      if (emulator.timeline.inputs.length > given) this.frameEnds.add(emulator.cycles);
    }
    const end = emulator.endOf({ frames: 1 });
    const slice = Math.ceil(emulator.machine.description.cyclesPerFrame / SLICES);
    for (let target = 0; target < end; ) {
      if (performance.now() > deadline) return false;
      target = Math.min(end, emulator.endOf({ cycles: slice }));
      const { reason } = emulator.runTo(target);
      if (reason !== "budget" && reason !== "halted") return false;
      if (emulator.cycles < target) target = 0;
    }
    this.lastFrameEnd = emulator.cycles;
    return true;
  }
}
