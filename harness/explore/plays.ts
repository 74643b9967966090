/** Makes up plays, and learns which of a machine's keys the program cares about. */
import { type Dice, mix } from "./dice.ts";
import type { Repertoire } from "./repertoire.ts";
import type { Run, Sighting } from "./scout.ts";

export const LONG_RUN = 8;
const KEPT_RUNS = 40;

export class PlayMaker {
  /** The latest runs that led to a better state. */
  private goodRuns: Run[] = [];
  private readonly repertoire: Repertoire;
  private readonly dice: Dice;
  private readonly useful: Set<number>;

  constructor(repertoire: Repertoire, dice: Dice) {
    this.repertoire = repertoire;
    this.dice = dice;
    this.useful = new Set(repertoire.keysAreKnown ? repertoire.taps : []);
  }

  get usefulTaps(): number[] {
    return [...this.useful];
  }

  /** Given every key's outcome from one state. Most keys do nothing, so one that does something else is useful. */
  learn(outcomes: readonly Sighting[]): void {
    const groups = new Map<number, Sighting[]>();
    for (const outcome of outcomes) {
      const kind = mix(outcome.behaviour, outcome.hash);
      groups.set(kind, [...(groups.get(kind) ?? []), outcome]);
    }
    const most = Math.max(...Array.from(groups.values(), ({ length }) => length));
    for (const group of groups.values()) {
      if (group.length > most / 4) continue;
      for (const { move } of group) if (this.repertoire.taps.includes(move)) this.useful.add(move);
    }
  }

  praise(run: Run): void {
    this.goodRuns = [...this.goodRuns, run].slice(-KEPT_RUNS);
  }

  /** Taps, holds and pauses, each some number of times. `last` is the move that led to where the play starts. */
  invent(last: number): Run[] {
    const { dice, goodRuns } = this;
    if (goodRuns.length > 0 && dice.chance(0.7)) {
      // Finish what was being done, aim a little, and do something that has worked before.
      const aim = Array.from({ length: dice.below(5) }, () => ({
        move: this.anyMove(),
        times: dice.pick([1, 1, 2, 3, 5]),
      }));
      const good = dice.pick(goodRuns);
      return [
        { move: last, times: dice.pick([0, 1, 1, 1, 2]) },
        ...aim,
        { ...good, times: good.times + dice.below(8) },
      ];
    }
    const length = dice.pick([2, 4, 6, 8, 12]);
    return Array.from({ length }, () => {
      const move = this.anyMove();
      if (dice.chance(0.002)) return { move, times: 300 };
      if (dice.chance(0.3)) return { move, times: LONG_RUN + dice.below(24), whileMoving: dice.chance(0.9) };
      return { move, times: dice.pick([1, 1, 1, 2, 2, 3, 4]) };
    });
  }

  anyMove(): number {
    const { dice, useful } = this;
    const { pauses, taps, holds } = this.repertoire;
    if (taps.length === 0 || dice.chance(0.12)) return dice.pick(pauses);
    const tap = dice.pick(useful.size > 0 && dice.chance(0.9) ? this.usefulTaps : taps);
    return dice.chance(0.25) ? holds[taps.indexOf(tap)] : tap;
  }
}
