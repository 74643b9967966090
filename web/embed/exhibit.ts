import { signal } from "@preact/signals";
import { messageOf, UsageError } from "../../harness/errors.ts";
import { unpackRun } from "../../harness/formats/link.ts";
import { type Past, POWER_ON } from "../../harness/formats/replay.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import type { KeyTarget } from "../machine/keyboard.ts";
import { Player } from "../machine/player.ts";
import { entryOfRun, openShipped } from "../programs/entry.ts";
import { replayArrival } from "../share/arrival.ts";
import { linkTo } from "../shell/route.ts";

/** The machine of an embed: a link's run, or a shipped game by its name. */
export class Exhibit {
  readonly player = signal<Player | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  /** Of the replay, while it lasts. */
  readonly progress = signal<number | undefined>(undefined);
  readonly paused = signal(false);
  readonly muted = signal(false);
  readonly title: string = "Retrobench";
  readonly viewerLink: string;
  private readonly spec: Spec | undefined;
  private past: Past = POWER_ON;
  private replaying = new AbortController();

  constructor(params: URLSearchParams) {
    const [packed, name] = [params.get("run"), params.get("entry") ?? ""];
    this.viewerLink = packed === null ? linkTo("debug", { entry: name }) : linkTo("open", { run: packed });
    try {
      const run = packed === null ? undefined : unpackRun(packed);
      const entry = run ? entryOfRun(run) : openShipped(name);
      if (!entry?.spec) throw new UsageError(entry?.error ?? `There is no game "${name}".`);
      this.spec = entry.spec;
      this.title = entry.title;
      this.past = run?.past ?? POWER_ON;
      this.start(this.past.position > 0);
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }

  /** Goes to where the link starts. Where the program had already ended there, starting again is from power-on. */
  async start(paused = false): Promise<void> {
    if (!this.spec) return;
    this.replaying.abort();
    this.replaying = new AbortController();
    const cancelled = this.replaying.signal;
    try {
      const player = await Player.start(this.spec);
      if (cancelled.aborted) return;
      this.progress.value = 0;
      this.player.value = player;
      await replayArrival(player.emulator, this.past, cancelled, (done) => (this.progress.value = done));
      if (cancelled.aborted) return;
      if (!["running", "input"].includes(player.emulator.status)) this.past = POWER_ON;
      // No time passes: this only brings its signals up to date.
      player.advance(0, 0, 1, false);
      this.progress.value = undefined;
      this.paused.value = paused;
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }

  resume(): void {
    this.paused.value = false;
  }

  close(): void {
    this.replaying.abort();
  }

  advance(elapsedMs: number, deadline: number): void {
    if (this.paused.value || this.progress.value !== undefined) return;
    this.player.value?.advance(elapsedMs, deadline, 1, !this.muted.value && document.hasFocus());
  }

  /** A key that the machine has sets it going. */
  targetsFor(pcKey: string): KeyTarget[] {
    const target = this.progress.value === undefined ? this.player.value?.targetFor(pcKey) : undefined;
    if (target?.press) this.resume();
    return target ? [target] : [];
  }

  input(text: string): void {
    if (this.progress.value !== undefined) return;
    this.player.value?.emulator.input(text);
    this.resume();
  }
}
