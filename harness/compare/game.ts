import { keyNamed } from "../emulator/names.ts";
import { finishInTurns, type Slices } from "../slices.ts";
import type { ControlName } from "../spec/schema.ts";
import { blame, type Comparison, type Contender } from "./comparison.ts";
import { Meter } from "./meter.ts";
import { ContenderRun, checkSame } from "./run.ts";

interface Player {
  run: ContenderRun;
  meter: Meter;
  from: number;
  to: number;
}

/** Games that go in step: each gets the same key for the same move, however long its machine takes over it. */
export class LockStepGame {
  readonly players: readonly Player[];
  moves = 0;
  /** How long the first machine took from the start of the last move but one to that of the last. */
  periodMs = 0;
  private readonly comparison: Comparison;
  private lastStartMs = 0;

  /** It is left at the start of the first move. */
  static async start(comparison: Comparison, signal?: AbortSignal): Promise<LockStepGame> {
    const game = new LockStepGame(comparison, await ContenderRun.startAll(comparison, signal));
    for (const player of game.players) await finishInTurns(game.reachMove(player), { signal });
    game.lastStartMs = game.players[0].run.emulator.ms;
    return game;
  }

  private constructor(comparison: Comparison, runs: readonly ContenderRun[]) {
    this.comparison = comparison;
    this.players = runs.map((run) => {
      const { from, to } = run.contender.move as NonNullable<Contender["move"]>;
      return { run, meter: new Meter(run.emulator), from: run.addressOf(from), to: run.addressOf(to) };
    });
  }

  /** A game with a problem cannot go on. */
  get stopped(): boolean {
    return this.players.some(({ run }) => run.problems.length > 0);
  }

  /** Makes one move on every machine, with a control or key held down throughout it. */
  *move(control?: string): Slices<void> {
    for (const player of this.players) yield* this.reachMove(player);
    if (this.stopped) return;
    const now = this.players[0].run.emulator.ms;
    [this.periodMs, this.lastStartMs] = [now - this.lastStartMs, now];
    this.moves++;
    for (const { run, meter, to } of this.players) {
      const key = control === undefined ? undefined : this.keyFor(run, control);
      const started = run.emulator.instructions;
      if (key) run.emulator.keyDown(key);
      const isEnd = (address: number): boolean => address === to && run.emulator.instructions > started;
      if (!(yield* meter.lap(run.runTo(isEnd)))) run.fail(`move ${this.moves} did not end`);
      if (key) run.emulator.keyUp(key);
    }
    const runs = this.players.map(({ run }) => run);
    if (!this.stopped) checkSame(this.comparison, runs, `after move ${this.moves}, `);
  }

  private *reachMove({ run, from }: Player): Slices<void> {
    if (run.problems.length > 0 || run.emulator.cpu.pc === from) return;
    if (!(yield* run.runTo((address) => address === from, [from]))) run.fail(`move ${this.moves + 1} did not begin`);
  }

  private keyFor({ contender, emulator }: ContenderRun, control: string): string {
    const { controls } = contender.spec;
    const key = Object.hasOwn(controls, control) ? controls[control as ControlName]?.key : undefined;
    try {
      return keyNamed(emulator.machine.description, key ?? control);
    } catch (error) {
      const { file } = this.comparison;
      throw file ? blame(error, { file, path: [key ? "controls" : "moves"] }, contender.name) : error;
    }
  }
}
