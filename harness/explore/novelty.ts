/** Decides what is new about a state, and how much that is worth. */
import type { Judge } from "./archive.ts";
import { mix, SeenHashes } from "./dice.ts";
import { SOURCES } from "./senses.ts";
import { type Facts, MOST_VARIABLES, type Variables } from "./variables.ts";

const MOST_PAIRED = 24;
/** There are many pairs, so each is worth less than a variable. */
const PAIR_WORTH = 0.1;
/** Registers and memory with no label mostly hold copies, or belong to a ROM or to the stack. */
const UNNAMED_TRUST = 0.3;

/** A source is one of `SOURCES`, a colour, a variable's id, or a number from `MOST_VARIABLES` up for a pair of variables. */
export class Novelty implements Judge {
  private readonly variables: Variables;
  private readonly seen = new SeenHashes();
  private readonly seenPairs = new SeenHashes();

  constructor(variables: Variables) {
    this.variables = variables;
  }

  /** Takes `News.values`, and gives the sources whose value no scout has seen before. */
  newValues(values: readonly number[]): number[] {
    const sources: number[] = [];
    for (let at = 0; at < values.length; at += 2) {
      const source = values[at];
      if (!this.seen.add(values[at + 1])) continue;
      if (source >= 0) this.variables.all[source].values++;
      if (!sources.includes(source)) sources.push(source);
    }
    return sources;
  }

  /** Two variables may have a new pair of values though neither has a new one, as at a new place in a maze. */
  newPairs(before: readonly number[], after: readonly number[]): number[] {
    const { watched } = this.variables;
    const tame: number[] = [];
    for (let at = 0; at < watched.length && tame.length < MOST_PAIRED; at++) if (watched[at].isTame) tame.push(at);
    const sources: number[] = [];
    for (const first of tame) {
      for (const second of tame) {
        const [a, b] = [watched[first].variable.id, watched[second].variable.id];
        if (a >= b || (after[first] === before[first] && after[second] === before[second])) continue;
        const source = (1 + a) * MOST_VARIABLES + b;
        if (this.seenPairs.add(mix(mix(mix(0, source), after[first]), after[second]))) sources.push(source);
      }
    }
    return sources;
  }

  trustIn(source: number): number {
    if (source === SOURCES.runs || source === SOURCES.place) return UNNAMED_TRUST;
    return this.factsOf(source).reduce((trust, { isNamed }) => trust * (isNamed ? 1 : UNNAMED_TRUST), 1);
  }

  worthOf(source: number, values: number): number {
    if (source === SOURCES.code) return 1;
    const facts = this.factsOf(source);
    if (facts.length === 2)
      return facts.every(({ isTame }) => isTame) ? (PAIR_WORTH * this.trustIn(source)) / values : 0;
    return facts[0]?.isSpent ? 0 : this.trustIn(source) / values;
  }

  isSimple(source: number): boolean {
    return source < MOST_VARIABLES;
  }

  private factsOf(source: number): Facts[] {
    const { all } = this.variables;
    if (source < MOST_VARIABLES) return source < 0 ? [] : [all[source]];
    return [all[Math.floor(source / MOST_VARIABLES) - 1], all[source % MOST_VARIABLES]];
  }
}
