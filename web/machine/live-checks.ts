import { signal } from "@preact/signals";
import type { Finding } from "../../harness/checks/findings.ts";
import { Follower } from "../../harness/checks/follower.ts";
import { Cancelled, finishInTurns } from "../../harness/slices.ts";
import type { Companion, LiveMachine } from "./live-machine.ts";

/**
 * The findings of a live machine's run. They are brought up to date whenever it comes to rest. Those of the future stay
 * when it goes back, until a key or an edit discards that future.
 */
export class LiveChecks implements Companion {
  readonly findings = signal<readonly Finding[]>([]);
  /** The run is too long to be checked to its end. */
  readonly partial = signal(false);
  /** Resolves when the latest look at the run is over. */
  done: Promise<void> = Promise.resolve();
  private readonly live: LiveMachine;
  private follower: Follower | undefined;
  private work = new AbortController();

  constructor(live: LiveMachine) {
    this.live = live;
    live.companions.push(this);
  }

  shown(still: boolean): void {
    const { emulator } = this.live;
    // A machine that is running needs the time for itself.
    this.work.abort();
    if (this.follower && !this.follower.follows(emulator)) this.publish(undefined);
    if ((this.live.blurred && !still) || !emulator.machine.cpu || emulator.cycles === 0) return;
    this.work = new AbortController();
    const { signal } = this.work;
    this.done = this.update(signal).catch((error) => {
      if (!(error instanceof Cancelled)) throw error;
    });
  }

  private async update(signal: AbortSignal): Promise<void> {
    const follower = await (this.follower ?? Follower.of(this.live.emulator));
    if (signal.aborted) return;
    this.follower = follower;
    await finishInTurns(follower.catchUp(), { signal, onTurn: () => signal.aborted || this.publish(follower) });
    if (!signal.aborted) this.publish(follower);
  }

  private publish(follower: Follower | undefined): void {
    this.follower = follower;
    this.findings.value = [...(follower?.findings ?? [])];
    this.partial.value = follower?.gaveUp ?? false;
  }
}
