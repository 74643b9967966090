/**
 * Plans a search in rounds. A round's errands depend only on the rounds before it, and their accounts are read in
 * order, so the number of threads changes nothing.
 */
import { Archive, type Queue } from "./archive.ts";
import { type Climb, Climbs } from "./climb.ts";
import { Dice, mix } from "./dice.ts";
import type { Account, Errand, News, Orders, Outcome, PlayErrand, Run } from "./errands.ts";
import { Novelty } from "./novelty.ts";
import type { Player } from "./player.ts";
import { PlayMaker } from "./plays.ts";
import type { Discovery, Quest } from "./quest.ts";
import type { Repertoire } from "./repertoire.ts";
import { CHECKING_SLOWS, SETTLING_PAUSES } from "./scout.ts";
import { SOURCES } from "./senses.ts";
import { POWER_ON, pathTo, type State } from "./state.ts";
import { Variables } from "./variables.ts";

const ERRANDS_IN_ROUND = 12;
/** Roughly what it costs to come to the start of an errand, in the units of `Player.effort`. */
const ERRAND_EFFORT = 30_000;
const LONGEST_PATH = 10_000;
const MOST_DISCOVERIES = 10;
/** Of the way to a new state, so many moves are traced to see the code that brought it about. */
const RETRACED_MOVES = SETTLING_PAUSES + 2;
const KEPT_UNTRACED = 100;
const AUDITS_IN_ROUND = 4;
const HANGS_IN_ROUND = 2;
/** Trying each move is traced if a move costs less than this, since tracing then adds little. */
const CHEAP_MOVE_EFFORT = 15_000;
/** An audit that costs no more than this need not wait. */
const FREE_AUDIT_EFFORT = 5_000_000;

/**
 * What a round is for. `keys` and `moves`: every key, or each useful one, from new states. `wander`: long plays by
 * chance. `climb`: a step of a climb. `trace`: the code on the way to new states. `audit`: the checks. `hang`: a close
 * look at programs that stand still.
 */
type Work = Queue | "wander" | "climb" | "trace" | "audit" | "hang";

/** How the effort is shared, for each kind of quest. Work that has nothing to do leaves its share to the rest. */
const SHARES: Record<"failures" | "reach" | "maximize", Record<Work, number>> = {
  failures: { keys: 8, moves: 6, wander: 25, climb: 50, trace: 8, audit: 6, hang: 10 },
  reach: { keys: 25, moves: 25, wander: 20, climb: 20, trace: 10, audit: 0, hang: 0 },
  maximize: { keys: 6, moves: 6, wander: 14, climb: 70, trace: 4, audit: 0, hang: 0 },
};

/** What has been found lately is looked into before a search ends. */
export const CLOSING_WORK: readonly Work[] = ["trace", "audit", "hang"];

interface Plan {
  errand: Errand;
  from: State;
}

export class Search {
  moves = 0;
  /** The shortest path that is known to each. */
  readonly discoveries = new Map<string, Discovery>();
  best: { value: number; state: State } | undefined;
  /** The state in which each instruction was first seen to run. */
  readonly firstRuns = new Map<number, State>();
  private readonly repertoire: Repertoire;
  private readonly shares: Record<Work, number>;
  private readonly dice: Dice;
  private readonly maker: PlayMaker;
  private readonly variables: Variables;
  private readonly novelty: Novelty;
  private readonly archive: Archive;
  private readonly climbs: Climbs;
  private readonly spent: Record<Work, number> = {
    keys: 0,
    moves: 0,
    wander: 0,
    climb: 0,
    trace: 0,
    audit: 0,
    hang: 0,
  };
  private untraced: { state: State; worth: number }[] = [];
  private readonly unaudited: State[] = [];
  private suspects: { state: State; pc: number }[] = [];
  private readonly suspected = new Set<number>();
  private readonly endlessCode = new Set<number>();
  private lowestValue = Number.POSITIVE_INFINITY;
  /** Of all plays, apart from tracing. */
  private effort = 0;
  private hasGoneOn = false;
  private round: { work: Work; plans: Plan[]; climb?: Climb } = { work: "keys", plans: [] };

  constructor({ quest, repertoire, emulator }: Player, seed: number) {
    this.repertoire = repertoire;
    this.shares = sharesFor(quest);
    this.dice = new Dice(seed);
    this.maker = new PlayMaker(repertoire, this.dice);
    this.variables = new Variables(emulator);
    this.novelty = new Novelty(this.variables);
    this.archive = new Archive(this.novelty);
    this.climbs = new Climbs(quest.maximize !== undefined, this.maker, this.dice);
  }

  get states(): number {
    return this.archive.count;
  }

  /** Every first move ends the program, so there is nothing to search. */
  get isExhausted(): boolean {
    return this.spent.wander > 0 && !this.hasGoneOn && this.suspects.length === 0;
  }

  latest(count: number): State[] {
    return this.archive.latest.slice(-count).reverse();
  }

  /** Left to itself, it chooses the work that is furthest behind its share. */
  planRound(only?: Work): Orders {
    const { variables, spent, shares } = this;
    const kinds = (only ? [only] : (Object.keys(shares) as Work[])).filter((work) => shares[work] > 0);
    variables.review();
    this.round = { work: "trace", plans: [] };
    for (const work of kinds.sort((a, b) => spent[a] / shares[a] - spent[b] / shares[b])) {
      this.round = { work, plans: [] };
      this.round.plans = this.plan(work);
      if (this.round.plans.length > 0) break;
    }
    const errands = this.round.plans.map(({ errand }) => errand);
    return { errands, watched: variables.watched.map(({ variable }) => variable) };
  }

  /** Takes an account for each errand of the last `planRound`. */
  takeIn(accounts: readonly Account[]): void {
    const { spent, variables } = this;
    const { work, plans, climb } = this.round;
    const effects = new Map<State, Map<number, number>>();
    const ends: { outcome: Outcome; state?: State }[] = [];
    for (const [index, account] of accounts.entries()) {
      const { from } = plans[index];
      spent[work] += (account.effort + account.tracingEffort + ERRAND_EFFORT) / (climb ? this.climbs.promise : 1);
      if (account.outcomes.length > 0) this.effort += account.effort;
      if (climb) climb.effort += account.effort;
      if (account.changes && work !== "keys") variables.noteChanges(account.changes);
      for (const [id, indexes] of account.changedCells) variables.all[id].noteChangedCells(indexes);
      for (const address of account.loop ?? []) this.endlessCode.add(address);
      for (const discovery of account.discoveries) this.discover(discovery);
      for (const outcome of account.outcomes) {
        ends.push({ outcome, state: this.follow(plans[index], outcome, account.values) });
        if (work === "keys")
          effects.set(from, (effects.get(from) ?? new Map()).set(outcome.moves[0], this.effectOf(outcome, account)));
      }
    }
    if (work === "hang") this.suspects = this.suspects.filter(({ pc }) => !this.endlessCode.has(pc));
    for (const each of effects.values()) this.maker.learn(each);
    const step = climb?.takeStep(ends, this.dice, this.archive.pick(this.dice, 1)[0]);
    if (step) this.untraced.push({ state: step, worth: 0.01 });
  }

  private plan(work: Work): Plan[] {
    const { archive, dice, maker } = this;
    switch (work) {
      case "keys":
        if (this.moves === 0) return this.planFans([POWER_ON], this.repertoire.taps);
        return this.repertoire.keysAreKnown ? [] : this.planFans(archive.take(work, 2), this.repertoire.taps);
      case "moves":
        return this.planFans(archive.take(work, ERRANDS_IN_ROUND), maker.usefulTaps);
      case "wander":
        return archive.pick(dice, ERRANDS_IN_ROUND).map((from) => planPlays(from, [maker.wander()]));
      case "climb":
        return this.planClimb();
      case "trace":
        return this.planTraces();
      case "audit":
        return this.planAudits();
      case "hang":
        return this.suspects.splice(-HANGS_IN_ROUND).map(({ state }) => planExamination("hang", state));
    }
  }

  /** From each state, tries each of the keys and a pause, or each piece of text if the console is waiting. */
  private planFans(states: readonly State[], keys: readonly number[]): Plan[] {
    const { texts, pauses } = this.repertoire;
    const isTraced = this.effort <= CHEAP_MOVE_EFFORT * this.moves;
    return states.flatMap((from) => {
      const moves = from.waits && texts.length > 0 ? texts : [...keys, pauses[0]];
      const plays = moves.map((move) => [{ move, times: 1 }]);
      return inParts(plays, ERRANDS_IN_ROUND).map((part) => planPlays(from, part, { isTraced }));
    });
  }

  private planClimb(): Plan[] {
    const { watched } = this.variables;
    const climb = this.climbs.choose(watched, { lowest: this.lowestValue, highest: this.best?.value ?? 0 });
    if (!climb) return [];
    this.round.climb = climb;
    const plays = climb.planStep();
    const until = climb.pulse ? watched.indexOf(climb.pulse) : "value";
    return inParts(plays, plays.length / ERRANDS_IN_ROUND).map((part) => planPlays(climb.state, part, { until }));
  }

  /** Some plays by chance are traced too, for the code that changes nothing that is watched. */
  private planTraces(): Plan[] {
    const { archive, dice, maker } = this;
    this.untraced = this.untraced.sort((a, b) => b.worth - a.worth).slice(0, KEPT_UNTRACED);
    const retraces = this.untraced.splice(0, ERRANDS_IN_ROUND - 2).map(({ state }) => {
      const runs: Run[] = [];
      let from = state;
      for (; from.parent && runs.length < RETRACED_MOVES; from = from.parent)
        runs.unshift({ move: from.move, times: 1 });
      return planPlays(from, [runs], { isTraced: true });
    });
    const wanders = archive
      .pick(dice, 2)
      .map((from) => planPlays(from, [maker.wander().slice(0, 4)], { isTraced: true }));
    return [...wanders, ...retraces];
  }

  /** The checks must follow a play from power-on, so a long one waits until the search has earned the time for it. */
  private planAudits(): Plan[] {
    const { spent, shares, unaudited } = this;
    const earned = (spent.wander / shares.wander) * shares.audit - spent.audit;
    const moveEffort = (CHECKING_SLOWS * this.effort) / this.moves;
    const states =
      unaudited.length > 0 ? unaudited.slice(-AUDITS_IN_ROUND) : this.archive.pick(this.dice, AUDITS_IN_ROUND);
    if (states.every(({ depth }) => depth === 0 || depth * moveEffort > earned + FREE_AUDIT_EFFORT)) return [];
    const affordable = states.filter(({ depth }) => depth * moveEffort <= earned + FREE_AUDIT_EFFORT);
    for (const state of affordable) if (unaudited.includes(state)) unaudited.splice(unaudited.indexOf(state), 1);
    return affordable.map((from) => planExamination("audit", from));
  }

  /** A hash of what a key has changed. Its own code in some variable, or a clock, would make every key look useful. */
  private effectOf({ effect, values }: Outcome, account: Account): number {
    let hash = effect;
    for (const [index, { isTame }] of this.variables.watched.entries())
      if (isTame && values[index] !== account.values[index]) hash = mix(hash, index);
    return hash;
  }

  /** Returns the state that the play ended in, if it can go on from there. */
  private follow({ from, errand }: Plan, outcome: Outcome, startValues: readonly number[]): State | undefined {
    const { moves, waits, news, ending, best, values, stillAt } = outcome;
    const states = [from];
    for (const [index, move] of moves.entries())
      states.push({ parent: states[index], move, depth: from.depth + index + 1, waits: waits[index] });
    const last = states[moves.length];
    const goesOn = (state: State): boolean => state.depth < LONGEST_PATH && !(ending && state === last);
    this.moves += moves.length;
    this.hasGoneOn ||= goesOn(states[1]);

    if (moves.length === 1 && !this.repertoire.pauses.includes(moves[0]))
      for (const [index, facts] of this.variables.watched.entries()) facts.noteValueAfter(moves[0], values[index]);
    const reasons = new Map(news.map((each) => [states[each.after], this.readNews(each, states[each.after])]));
    if (goesOn(last) && !this.round.climb)
      reasons.set(last, [...(reasons.get(last) ?? []), ...this.novelty.newPairs(startValues, values)]);
    for (const [state, sources] of reasons) {
      if (sources.length === 0) continue;
      const worth = goesOn(state) ? this.archive.add(state, sources, this.moves) : 0.1;
      if (worth > 0.005 && !(errand as PlayErrand).isTraced) this.untraced.push({ state, worth });
    }

    if (ending && ending.kind !== "over") this.discover({ ending, path: pathTo(last) });
    if (best.after > 0) this.noteValue(states[best.after], best.value);
    if (stillAt !== undefined && !last.waits && this.shares.hang > 0 && !this.suspected.has(stillAt.place)) {
      this.suspected.add(stillAt.place);
      if (!this.endlessCode.has(stillAt.pc)) this.suspects.push({ state: last, pc: stillAt.pc });
    }
    return goesOn(last) ? last : undefined;
  }

  /** Returns the sources that are new to the whole search. */
  private readNews({ values, code, writes }: News, state: State): number[] {
    const fresh = code.filter((address) => !this.firstRuns.has(address));
    for (const address of fresh) this.firstRuns.set(address, state);
    if (fresh.length > 0) this.unaudited.push(state);
    for (let at = 0; at < writes.length; at += 2) this.variables.noteWrite(writes[at], writes[at + 1]);
    return [...this.novelty.newValues(values), ...(fresh.length > 0 ? [SOURCES.code] : [])];
  }

  private noteValue(state: State, value: number): void {
    const { best } = this;
    this.lowestValue = Math.min(this.lowestValue, value);
    if (!best || value > best.value || (value === best.value && state.depth < best.state.depth))
      this.best = { value, state };
  }

  private discover(discovery: Discovery): void {
    const { discoveries } = this;
    const { id, kind } = discovery.ending;
    const known = discoveries.get(id);
    const hasRoom = discoveries.size < MOST_DISCOVERIES || kind === "goal";
    if (known ? discovery.path.length < known.path.length : hasRoom) discoveries.set(id, discovery);
  }
}

function sharesFor({ reach, maximize, checks }: Quest): Record<Work, number> {
  if (maximize !== undefined) return SHARES.maximize;
  if (reach !== undefined) return SHARES.reach;
  return checks?.length === 0 ? { ...SHARES.failures, audit: 0 } : SHARES.failures;
}

function planPlays(from: State, plays: Run[][], how: Pick<PlayErrand, "isTraced" | "until"> = {}): Plan {
  return { from, errand: { kind: "play", path: pathTo(from), plays, ...how } };
}

function planExamination(kind: "audit" | "hang", from: State): Plan {
  return { from, errand: { kind, path: pathTo(from) } };
}

function inParts<Item>(items: readonly Item[], most: number): Item[][] {
  const size = Math.ceil(most);
  return Array.from({ length: Math.ceil(items.length / size) }, (_, part) =>
    items.slice(part * size, (part + 1) * size),
  );
}
