/**
 * Keeps the states that were new, by what was new about them: their source. Time is shared among the sources and not
 * among the states, so a counter, which never runs out of new values, cannot starve the others.
 */
import type { Dice } from "./dice.ts";
import { POWER_ON, type State } from "./state.ts";

const KEPT_STATES = 64;
const LATEST_STATES = 50;

interface Ticket {
  state: State;
  sources: Source[];
}

/** A queue of new states. `keys` is for trying every key from a state, and `moves` for trying the useful ones. */
export type Queue = "keys" | "moves";

class Source {
  /** What each of its turns counts for. */
  readonly turnCost: number;
  values = 0;
  /** The latest last. */
  readonly states: State[] = [];
  /** Long plays from its states, since it last had a new value. */
  tries = 0;
  /** The moves that the search had made by then. */
  lastNewAt = 0;
  readonly waiting: Record<Queue, Ticket[]> = { keys: [], moves: [] };
  readonly turns: Record<Queue, number> = { keys: 0, moves: 0 };

  constructor(turnCost: number) {
    this.turnCost = turnCost;
  }
}

/** What the archive needs to know of a source. */
export interface Judge {
  /** From 0 to 1: how likely it is to be about the game at all. */
  trustIn(source: number): number;
  /** From 0 to 1: how much a new value says, if the source has had so many. At 0 its states are dropped. */
  worthOf(source: number, values: number): number;
  /** Its states are worth trying every key from. */
  isSimple(source: number): boolean;
}

export class Archive {
  count = 0;
  /** Some of the best of the states that were kept lately, the latest last. */
  readonly latest: State[] = [POWER_ON];
  private moves = 1;
  private readonly judge: Judge;
  private readonly sources = new Map<number, Source>();
  private readonly served: Record<Queue, WeakSet<Ticket>> = { keys: new WeakSet(), moves: new WeakSet() };

  constructor(judge: Judge) {
    this.judge = judge;
  }

  /** `reasons` are the sources that have a new value in the state. Returns what the best of them is worth. */
  add(state: State, reasons: readonly number[], moves: number): number {
    const ticket: Ticket = { state, sources: [] };
    let worth = 0;
    for (const id of reasons) {
      const source = this.sources.get(id) ?? new Source(1 / this.judge.trustIn(id));
      if (source.values++ === 0) this.sources.set(id, source);
      source.tries = 0;
      source.lastNewAt = this.moves = moves;
      ticket.sources.push(source);
      keepLatest(source.states, state, KEPT_STATES);
      keepLatest(source.waiting.moves, ticket, KEPT_STATES);
      if (this.judge.isSimple(id)) keepLatest(source.waiting.keys, ticket, KEPT_STATES);
      worth = Math.max(worth, this.judge.worthOf(id, source.values));
    }
    this.count++;
    if (worth * this.count > 100 || this.count < LATEST_STATES) keepLatest(this.latest, state, LATEST_STATES);
    return worth;
  }

  /** The next state of each of the sources that have had the fewest turns. A state is taken from a queue only once. */
  take(queue: Queue, count: number): State[] {
    const served = this.served[queue];
    const sources = [...this.sources].filter(([, { waiting }]) => waiting[queue].length > 0);
    const states: State[] = [];
    for (const [id, { waiting, values }] of sources.sort((a, b) => a[1].turns[queue] - b[1].turns[queue])) {
      if (states.length === count) break;
      waiting[queue] = this.judge.worthOf(id, values) > 0 ? waiting[queue].filter((each) => !served.has(each)) : [];
      const ticket = waiting[queue].shift();
      if (!ticket) continue;
      served.add(ticket);
      for (const source of ticket.sources) source.turns[queue] += source.turnCost;
      states.push(ticket.state);
    }
    return states;
  }

  /** Mostly the latest states of sources that have few values and have just had a new one, such as a score. */
  pick(dice: Dice, count: number): State[] {
    const sources = Array.from(this.sources, ([id, source]) => ({
      source,
      // What was found late was hard to find.
      worth: this.judge.worthOf(id, source.values) * (0.01 + (source.lastNewAt / this.moves) ** 2),
    }));
    return Array.from({ length: count }, () => {
      if (sources.length === 0 || dice.chance(0.02)) return POWER_ON;
      const { source } = dice.pickByWeight(sources, (each) => each.worth / (8 + each.source.tries));
      const { states } = source;
      source.tries++;
      const state = states[states.length - 1 - Math.floor(states.length * dice.fraction() ** 4)];
      // It may be too late there to get out of danger.
      return (dice.chance(0.15) && state.parent?.parent) || state;
    });
  }
}

function keepLatest<Item>(items: Item[], item: Item, most: number): void {
  if (items.push(item) > most) items.shift();
}
