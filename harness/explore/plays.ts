/** Makes up plays, and learns which of a machine's keys the program cares about. */
import type { Dice } from "./dice.ts";
import type { Run } from "./errands.ts";
import type { Repertoire } from "./repertoire.ts";

export class PlayMaker {
  readonly repertoire: Repertoire;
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

  /** Given a hash of every key's effect on one state. Most keys do nothing, so one that does something else is useful. */
  learn(effects: ReadonlyMap<number, number>): void {
    const counts = new Map<number, number>();
    for (const effect of effects.values()) counts.set(effect, 1 + (counts.get(effect) ?? 0));
    const most = Math.max(...counts.values());
    for (const [move, effect] of effects) {
      if ((counts.get(effect) ?? 0) <= most / 4 && this.repertoire.taps.includes(move)) this.useful.add(move);
    }
  }

  /** Taps, holds and pauses, each some number of times. */
  wander(): Run[] {
    const { dice } = this;
    return Array.from({ length: dice.pick([4, 6, 8, 12, 16]) }, () => {
      const move = this.anyMove();
      if (dice.chance(0.001)) return { move, times: 300 };
      return { move, times: dice.chance(0.12) ? 8 + dice.below(24) : dice.pick([1, 1, 1, 1, 2, 2, 3, 4, 5]) };
    });
  }

  private anyMove(): number {
    const { dice, useful } = this;
    const { pauses, taps, holds } = this.repertoire;
    if (taps.length === 0 || dice.chance(0.12)) return dice.pick(pauses);
    const tap = dice.pick(useful.size > 0 && dice.chance(0.95) ? this.usefulTaps : taps);
    return dice.chance(0.25) ? holds[taps.indexOf(tap)] : tap;
  }
}
