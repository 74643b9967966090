/**
 * Keeps the states that have come furthest. Each instruction has a ladder, whose rungs are the number of moves in which
 * a play has run it. So a rare event, such as a cleared row, is tried for again and again in one game.
 */
import type { Dice } from "./dice.ts";
import type { Picture } from "./looks.ts";
import type { State } from "./state.ts";

const KEPT_RUNGS = 5;
const MOST_NICHES = 300;

interface Niche {
  state: State;
  edges: number;
  tries: number;
}

interface Rung {
  height: number;
  /** For each number of filled cells, the state with the tidiest screen. */
  niches: Map<number, Niche>;
  tries: number;
}

export class Ladder {
  readonly number: number;
  height = Number.NEGATIVE_INFINITY;
  /** How many moves of the whole search have run its instruction. */
  runs = 0;
  /** Plays since it last got higher. */
  tries = 0;
  /** Highest first. */
  private rungs: Rung[] = [];

  constructor(number: number) {
    this.number = number;
  }

  /** Returns whether it is tidier than a state that had been kept. */
  offer(state: State, height: number, { filled, edges }: Picture): boolean {
    let rung = this.rungs.find((each) => each.height === height);
    if (!rung) {
      if (height < this.rungs[KEPT_RUNGS - 1]?.height) return false;
      if (height > this.height) [this.height, this.tries] = [height, 0];
      rung = { height, niches: new Map(), tries: 0 };
      this.rungs = [...this.rungs, rung].sort((a, b) => b.height - a.height).slice(0, KEPT_RUNGS);
    }
    const old = rung.niches.get(filled);
    if (!old ? rung.niches.size >= MOST_NICHES : edges > old.edges) return false;
    if (!old || edges < old.edges) rung.niches.set(filled, { state, edges, tries: 0 });
    // An equal that is fresh takes over from one that has led nowhere.
    else if (state.depth < old.state.depth || old.tries > 30)
      rung.niches.set(filled, { state, edges, tries: old.tries >> 1 });
    return old !== undefined && edges < old.edges;
  }

  /** The top may be a dead end, so lower rungs get more of the plays the longer it leads nowhere. */
  choose(dice: Dice): State | undefined {
    if (this.rungs.length === 0) return undefined;
    const rung = dice.pickByWeight(this.rungs, ({ tries }, rank) => 0.15 ** rank / (100 + tries));
    const niches = [...rung.niches.values()];
    // The very tidiest may be a title or a blank screen.
    const few = niches.map(({ edges }) => edges).sort((a, b) => a - b)[niches.length >> 3];
    const niche = dice.pickByWeight(
      niches,
      ({ edges, tries }) => 1 / ((10 + tries) ** 2 * (2 + Math.max(0, edges - few)) ** 2),
    );
    this.tries++;
    rung.tries++;
    niche.tries++;
    return niche.state;
  }
}

/** By the number of each instruction's ladder, the moves of one play that have run it. */
export type Tally = number[];

export class Ladders {
  /** Its rungs are the values of `--maximize`. Without that it has one rung. */
  readonly main = new Ladder(-1);
  readonly byAddress = new Map<number, Ladder>();
  private readonly byBehaviour = new Map<number, Ladder[]>();

  /** Returns the instructions that had never run before. */
  learn(behaviour: number, code: readonly number[]): number[] {
    const fresh = code.filter((address) => !this.byAddress.has(address));
    for (const address of fresh) this.byAddress.set(address, new Ladder(this.byAddress.size));
    if (!this.byBehaviour.has(behaviour))
      this.byBehaviour.set(
        behaviour,
        code.flatMap((address) => this.byAddress.get(address) ?? []),
      );
    return fresh;
  }

  tallyOf(state: State): Tally {
    const moves = new Map<number, number>();
    for (let at = state; at.parent; at = at.parent) moves.set(at.behaviour, (moves.get(at.behaviour) ?? 0) + 1);
    const tally: Tally = new Array(this.byAddress.size).fill(0);
    for (const [behaviour, count] of moves) {
      for (const ladder of this.byBehaviour.get(behaviour) ?? []) tally[ladder.number] += count;
    }
    return tally;
  }

  /** Adds a state's move to the tally of its play. `climbing` is the ladder that the play began on. */
  offer(state: State, picture: Picture, tally: Tally, climbing: Ladder | undefined): void {
    for (const ladder of this.byBehaviour.get(state.behaviour) ?? []) {
      const height = (tally[ladder.number] ?? 0) + 1;
      tally[ladder.number] = height;
      ladder.runs++;
      if (height > ladder.height) ladder.offer(state, height, picture);
    }
    if (climbing && climbing !== this.main) climbing.offer(state, tally[climbing.number], picture);
  }

  /** Ladders of rare code come first. Instructions that have run equally often are taken for one block. */
  chooseSome(dice: Dice, count: number): Ladder[] {
    const blocks = new Map<number, Ladder>();
    for (const ladder of this.byAddress.values()) {
      if (ladder.height > 0 && !blocks.has(ladder.runs)) blocks.set(ladder.runs, ladder);
    }
    const ladders = [this.main, ...blocks.values()];
    const weightOf = ({ runs, tries, height }: Ladder): number => 1 / (20 + runs + tries * (height > 1 ? 0.2 : 1));
    return Array.from({ length: count }, () =>
      dice.pickByWeight(ladders, (each) => (each === this.main ? 0 : weightOf(each))),
    );
  }
}
