/**
 * Makes up the plays of a climb's steps. A play aims with a few keys, as in turning a piece and moving it over its
 * place, and then does one thing until the pulse comes. What is worth pressing for each part is learnt on the way.
 */
import type { Dice } from "./dice.ts";
import type { Outcome, Run } from "./errands.ts";
import type { PlayMaker } from "./plays.ts";

const FINISHING_MOVES = 50;
const MOST_AIMING_KEYS = 4;
const LATE_TAPS = 0.25;
const KEPT_LENGTHS = 20;
const KEPT_AIMS = 200;
const AIMING_TIMES = [1, 1, 2, 2, 3, 3, 4, 5, 6];

/** How well something has done, from 0 to 1. What is untried has the benefit of the doubt. */
class Tally {
  private total = 1;
  private tries = 2;

  get mean(): number {
    return this.total / this.tries;
  }

  add(score: number): void {
    this.total += score;
    this.tries++;
  }
}

/** To keep on with a key, or to press it once and wait. With no key it is to do anything. */
interface Finish {
  move?: number;
  waits?: boolean;
  pulses: Tally;
  speed: Tally;
  /** How many moves it has taken lately. */
  lengths: number[];
}

export class Tactics {
  private readonly maker: PlayMaker;
  private readonly dice: Dice;
  private readonly moves: number[] = [];
  /** The keys of the latest aims, in order, and how well each did. */
  private aims: { moves: number[]; score: number }[] = [];
  private readonly finishes: Finish[] = [];
  private planned: { aim: Run[]; finish: Finish }[] = [];

  constructor(maker: PlayMaker, dice: Dice) {
    this.maker = maker;
    this.dice = dice;
    this.addFinish({});
  }

  plan(count: number): Run[][] {
    const { dice, moves, maker } = this;
    const { taps, holds, pauses } = maker.repertoire;
    for (const move of [pauses[0], ...maker.usefulTaps].filter((each) => !moves.includes(each))) {
      moves.push(move);
      this.addFinish({ move: holds[taps.indexOf(move)] ?? move });
      if (move !== pauses[0]) this.addFinish({ move, waits: true });
    }
    this.planned = Array.from({ length: count }, () => ({
      aim: this.aim(),
      finish: dice.pickByWeight(this.finishes, ({ pulses, speed }) => pulses.mean ** 6 * speed.mean ** 2),
    }));
    return this.planned.map(({ aim, finish }) => [...aim, ...this.runsOf(finish)]);
  }

  /** An aim is good if it leads where few others do, and a finish if it brings the pulse surely and soon. */
  learn(outcomes: readonly Outcome[]): void {
    for (const [index, { pulse, moves }] of outcomes.entries()) {
      const { aim, finish } = this.planned[index];
      const alike = outcomes.filter((other) => other.pulse?.hash === pulse?.hash).length;
      if (pulse) this.aims.push({ moves: aim.map(({ move }) => move), score: 1 / alike / (4 + aim.length) });
      const aiming = aim.reduce((sum, { times }) => sum + times, 0);
      if (pulse && pulse.after <= aiming) continue;
      finish.pulses.add(pulse ? 1 : 0);
      if (pulse) finish.lengths = [...finish.lengths, pulse.after - aiming].slice(-KEPT_LENGTHS);
      finish.speed.add(1 / Math.sqrt(moves.length));
    }
    this.aims = this.aims.slice(-KEPT_AIMS);
  }

  /** Mostly the keys of a good aim, each some other number of times. Now and then it gains or loses a key. */
  private aim(): Run[] {
    const { dice, aims } = this;
    const isFresh = aims.length === 0 || dice.chance(0.15);
    const moves = isFresh ? [dice.pick(this.moves)] : [...dice.pickByWeight(aims, ({ score }) => score).moves];
    if (moves.length > 1 && dice.chance(moves.length / (3 * MOST_AIMING_KEYS)))
      moves.splice(dice.below(moves.length), 1);
    if (moves.length < MOST_AIMING_KEYS && dice.chance(isFresh ? 0.8 : 0.25))
      moves.splice(dice.below(moves.length + 1), 0, dice.pick(this.moves));
    return moves.map((move) => ({ move, times: dice.pick(AIMING_TIMES) }));
  }

  /** Now and then it taps another key just before the pulse is due, as in sliding a piece under a ledge. */
  private runsOf({ move, waits, lengths }: Finish): Run[] {
    const { dice, maker } = this;
    if (move === undefined) return maker.wander();
    const first = waits ? [{ move, times: 1 }] : [];
    const rest = { move: waits ? maker.repertoire.pauses[0] : move, times: FINISHING_MOVES };
    const due = lengths.length > 0 && dice.chance(LATE_TAPS) ? dice.pick(lengths) - 1 - dice.below(2) : 0;
    if (due <= 0) return [...first, rest];
    return [...first, { ...rest, times: due }, { move: dice.pick(this.moves), times: 1 }, rest];
  }

  private addFinish(finish: Pick<Finish, "move" | "waits">): void {
    this.finishes.push({ ...finish, pulses: new Tally(), speed: new Tally(), lengths: [] });
  }
}
