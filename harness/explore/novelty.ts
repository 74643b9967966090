/** Decides which states are new, and in which order they get their turn. */
import { mix, SeenHashes } from "./dice.ts";
import { PSEUDO, type Sighting } from "./scout.ts";
import type { Variable } from "./senses.ts";
import type { State } from "./state.ts";

/** A variable with more values than this is a counter or a clock, or near enough. It is paired with no other. */
const TAME_VALUES = 48;
/** Beyond this many values, one more is not news. */
const MOST_VALUES = 2000;
const MOST_WATCHED = 32;
const MOST_VARIABLES = 100_000;
const PAGE_UNITS = 64;
/** A page with more variables than this is a board or a screen, and counts as one source of news. */
const CROWDED = 16;
const WAITING_STATES = 64;

interface Facts {
  values: number;
  pauses: number;
  changesInPauses: number;
  /** Its value after each move, until it is seen to depend on more than the last move. */
  echo: Map<number, number> | undefined;
}

interface Context {
  /** The watched variables before the move. */
  before: readonly number[];
  isPause: boolean;
  /** A play can go on from the state. */
  goesOn: boolean;
  /** Look for new pairs of values too, which is slower. */
  inPairs: boolean;
}

interface Ticket {
  state: State;
  sources: Source[];
  served: boolean;
}

interface Source {
  tickets: Ticket[];
  turns: number;
  isStale(): boolean;
}

/** Gives each source of new states its turn, so a counter, which never runs out of them, cannot starve the others. */
export class Turns {
  private readonly sources = new Map<number, Source>();

  add(state: State, reasons: ReadonlyMap<number, () => boolean>): void {
    const ticket: Ticket = { state, sources: [], served: false };
    for (const [id, isStale] of reasons) {
      const source = this.sources.get(id) ?? { tickets: [], turns: 0, isStale };
      this.sources.set(id, source);
      ticket.sources.push(source);
      if (source.tickets.push(ticket) > WAITING_STATES) source.tickets.shift();
    }
  }

  /** The next state of each of the sources that have had the fewest turns. */
  take(count: number): State[] {
    const waiting = [...this.sources.values()].filter(({ tickets }) => tickets.length > 0);
    const states: State[] = [];
    for (const source of waiting.sort((a, b) => a.turns - b.turns)) {
      if (states.length === count) break;
      source.tickets = source.isStale() ? [] : source.tickets.filter(({ served }) => !served);
      const ticket = source.tickets.shift();
      if (!ticket) continue;
      ticket.served = true;
      for (const each of ticket.sources) each.turns++;
      states.push(ticket.state);
    }
    return states;
  }
}

export class Novelty {
  /** States in which one thing has a new value. */
  readonly singles = new Turns();
  /** Those, and states in which two variables have a new pair of values, as a new place in a maze does. */
  readonly all = new Turns();
  count = 0;
  watched: Variable[] = [];
  readonly ignored: Variable[] = [];
  private readonly seen = new SeenHashes();
  private readonly seenPairs = new SeenHashes();
  private readonly facts = new Map<Variable, Facts>();
  private readonly crowds = new Map<number, number>();
  private watchedFacts: Facts[] = [];
  private readonly candidates = new Set<Variable>();

  /** Chooses the variables to watch. Call it only between rounds, since sightings list their values in this order. */
  review(): void {
    for (const variable of this.candidates) {
      const facts = this.factsOf(variable);
      const isSpent = facts.values > TAME_VALUES && (isClock(facts) || facts.pauses > 50);
      if (isSpent && isClock(facts)) this.ignored.push(variable);
      if (isSpent || this.isCrowded(variable)) this.candidates.delete(variable);
    }
    // Memory comes first, as registers mostly hold copies of it.
    const ranked = [...this.candidates].sort((a, b) => Number(a < 0) - Number(b < 0));
    this.watched = ranked.slice(0, MOST_WATCHED);
    this.watchedFacts = this.watched.map((variable) => this.factsOf(variable));
  }

  consider(state: State, sighting: Sighting, { before, isPause, goesOn, inPairs }: Context): void {
    const reasons = this.newValues(sighting.news);
    if (!goesOn) return;
    if (reasons.size > 0) this.singles.add(state, reasons);
    if (inPairs) this.addNewPairs(reasons, sighting, before, isPause);
    if (reasons.size === 0) return;
    this.all.add(state, reasons);
    this.count++;
  }

  private newValues(news: readonly number[]): Map<number, () => boolean> {
    const reasons = new Map<number, () => boolean>();
    for (let at = 0; at < news.length; at += 2) {
      const variable = news[at];
      if (!this.seen.add(news[at + 1])) continue;
      if (variable <= PSEUDO.code) reasons.set(variable, () => false);
      else if (this.facts.has(variable) || this.facts.size < MOST_VARIABLES) {
        const facts = this.factsOf(variable);
        if (++facts.values === 2) this.addCandidate(variable);
        if (facts.values === MOST_VALUES) this.ignored.push(variable);
        if (this.isCrowded(variable)) reasons.set(pageOf(variable) + 0.5, () => false);
        else reasons.set(variable, () => facts.values > TAME_VALUES && isClock(facts));
      }
    }
    return reasons;
  }

  private addNewPairs(
    reasons: Map<number, () => boolean>,
    { move, values }: Sighting,
    before: readonly number[],
    isPause: boolean,
  ): void {
    const { watched, watchedFacts } = this;
    const tame: number[] = [];
    for (let at = 0; at < watched.length; at++) {
      const facts = watchedFacts[at];
      if (isPause) facts.pauses++;
      if (isPause && values[at] !== before[at]) facts.changesInPauses++;
      if (!isPause && facts.echo?.has(move) && facts.echo.get(move) !== values[at]) facts.echo = undefined;
      facts.echo?.set(move, values[at]);
      if (isTame(facts)) tame.push(at);
    }
    for (const first of tame) {
      if (values[first] === before[first]) continue;
      for (const second of tame) {
        if (first === second) continue;
        const a = watched[first] < watched[second] ? first : second;
        const b = first + second - a;
        const pair = mix(mix(0, watched[a]), watched[b]);
        if (!this.seenPairs.add(mix(mix(pair, values[a]), values[b]))) continue;
        const both = [watchedFacts[a], watchedFacts[b]];
        reasons.set(pair + 0.25, () => !both.every(isTame));
      }
    }
  }

  private addCandidate(variable: Variable): void {
    if (variable >= 0) this.crowds.set(pageOf(variable), (this.crowds.get(pageOf(variable)) ?? 0) + 1);
    if (!this.isCrowded(variable)) this.candidates.add(variable);
  }

  private isCrowded(variable: Variable): boolean {
    return variable >= 0 && (this.crowds.get(pageOf(variable)) ?? 0) > CROWDED;
  }

  private factsOf(variable: Variable): Facts {
    let facts = this.facts.get(variable);
    if (!facts) {
      facts = { values: 0, pauses: 0, changesInPauses: 0, echo: new Map() };
      this.facts.set(variable, facts);
    }
    return facts;
  }
}

function pageOf(address: number): number {
  return Math.floor(address / PAGE_UNITS);
}

/** It changes though no key is pressed. */
function isClock({ pauses, changesInPauses }: Facts): boolean {
  return pauses >= 8 && changesInPauses > 0.4 * pauses;
}

function isTame(facts: Facts): boolean {
  return facts.values <= TAME_VALUES && !facts.echo && !isClock(facts);
}
