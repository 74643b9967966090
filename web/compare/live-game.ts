import { signal } from "@preact/signals";
import type { Comparison } from "../../harness/compare/comparison.ts";
import { LockStepGame } from "../../harness/compare/game.ts";
import { messageOf } from "../../harness/errors.ts";
import { finishInTurns } from "../../harness/slices.ts";

/** A move lasts as long as it does on the first machine, within these bounds. */
const LEAST_MS = 40;
const MOST_MS = 500;
/** Quick presses wait for moves of their own, so that a tight turn can be made. */
const QUEUED_KEYS = 3;

/** Games in step against the real clock. They play the recording until somebody presses a key. */
export class LiveGame {
  readonly game = signal<LockStepGame | undefined>(undefined);
  readonly moves = signal(0);
  readonly paused = signal(false);
  readonly byHand = signal(false);
  readonly error = signal<string | undefined>(undefined);
  private readonly comparison: Comparison;
  private readonly wanted = new AbortController();
  private keys: string[] = [];
  private work = Promise.resolve();
  private pending = 0;
  private waitedMs = 0;

  constructor(comparison: Comparison) {
    this.comparison = comparison;
    this.restart(false);
  }

  restart(byHand: boolean): void {
    this.byHand.value = byHand;
    this.keys = [];
    this.enqueue(async () => {
      this.game.value = await LockStepGame.start(this.comparison, this.wanted.signal);
      this.moves.value = this.waitedMs = 0;
      this.error.value = undefined;
    });
  }

  press(control: string): void {
    if (!this.byHand.value) this.restart(true);
    if (this.paused.value) this.move(control);
    else if (this.keys.length < QUEUED_KEYS && this.keys.at(-1) !== control) this.keys.push(control);
  }

  tick(elapsedMs: number): void {
    const game = this.game.value;
    if (!game || game.stopped || this.paused.value || this.error.value !== undefined) return;
    const period = Math.min(MOST_MS, Math.max(LEAST_MS, game.moves < 2 ? MOST_MS : game.periodMs));
    this.waitedMs += elapsedMs;
    if (this.waitedMs < period || this.pending > 0) return;
    this.waitedMs %= period;
    this.move();
  }

  move(control = this.keys.shift()): void {
    this.enqueue(async () => {
      const game = this.game.value as LockStepGame;
      const recording = this.comparison.moves ?? [];
      if (!this.byHand.value && game.moves >= recording.length) return this.restart(false);
      const key = this.byHand.value ? control : recording[game.moves];
      await finishInTurns(game.move(key), { signal: this.wanted.signal });
      this.moves.value = game.moves;
      const problems = game.players.flatMap(({ run }) => run.problems.map((each) => `${run.contender.name}: ${each}`));
      this.error.value = problems[0];
    });
  }

  end(): void {
    this.wanted.abort();
  }

  private enqueue(action: () => Promise<void>): void {
    this.pending++;
    this.work = this.work
      .then(action)
      .catch((error) => {
        this.error.value = messageOf(error);
      })
      .finally(() => this.pending--);
  }
}
