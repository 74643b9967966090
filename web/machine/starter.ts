import { batch, signal } from "@preact/signals";
import { Emulator, type History } from "../../harness/emulator/emulator.ts";
import { messageOf, UsageError } from "../../harness/errors.ts";
import { type Past, replay } from "../../harness/formats/replay.ts";
import type { Job } from "../../harness/program/job.ts";
import { finishInTurns } from "../../harness/slices.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { buildInBackground } from "./builder.ts";

export interface StartSettings {
  controls?: Spec["controls"];
  history?: History;
  past?: Past;
}

/** Brings up one machine at a time, and says how that is going. A later start takes the place of an earlier one. */
export class Starter {
  /** While it is `starting` or has `failed`, the previous run stays to be looked at, but does not move. */
  readonly state = signal<"off" | "starting" | "ready" | "failed">("off");
  /** Why it has `failed`. */
  readonly error = signal<string | undefined>(undefined);
  /** From 0 to 1, while a start replays a long past. */
  readonly progress = signal<number | undefined>(undefined);
  /** What was thrown, while it has `failed`. */
  failure: unknown;
  private readonly notify: (message: string) => void;
  private starting = new AbortController();

  constructor(notify: (message: string) => void) {
    this.notify = notify;
  }

  /** `take` is given the machine, unless another start has taken over. False if it has, or if either part threw. */
  async start(make: (signal: AbortSignal) => Promise<Emulator>, take: (emulator: Emulator) => void): Promise<boolean> {
    this.cancel();
    const { signal } = this.starting;
    this.failure = undefined;
    this.state.value = "starting";
    try {
      const emulator = await make(signal);
      if (signal.aborted) return false;
      batch(() => {
        this.error.value = this.progress.value = undefined;
        this.state.value = "ready";
        take(emulator);
      });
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

  cancel(): void {
    this.starting.abort();
    this.starting = new AbortController();
    this.progress.value = undefined;
  }

  /** A job's machine, at power-on or at the `past`. */
  async make(job: Job, { history, past }: StartSettings, signal: AbortSignal): Promise<Emulator> {
    await buildInBackground(job, signal);
    const emulator = await Emulator.start(job, history);
    if (past) await this.replay(emulator, past, signal);
    return emulator;
  }

  private async replay(emulator: Emulator, past: Past, signal: AbortSignal): Promise<void> {
    const { notify } = this;
    const onTurn = (): void => {
      this.progress.value = emulator.cycles / past.position;
    };
    try {
      if (!(await finishInTurns(replay(emulator, past), { signal, onTurn })))
        notify(
          "This run has turned out differently from when it was saved, although its program and input are the same.",
        );
    } catch (error) {
      // The program is still worth having without its past.
      if (!(error instanceof UsageError)) throw error;
      notify(error.message);
    }
  }
}
