/**
 * Plans a search in rounds. A round's errands depend only on the rounds before it, and their accounts are read in
 * order, so the number of threads changes nothing.
 */
import { Dice } from "./dice.ts";
import { type Ladder, Ladders, type Tally } from "./ladders.ts";
import { Novelty } from "./novelty.ts";
import { HALTED } from "./player.ts";
import { LONG_RUN, PlayMaker } from "./plays.ts";
import type { Discovery, Quest } from "./quest.ts";
import type { Repertoire } from "./repertoire.ts";
import type { Account, Errand, Orders, Run, Sighting } from "./scout.ts";
import { POWER_ON, pathTo, type State } from "./state.ts";

const PLAYS_IN_ROUND = 24;
const STATES_IN_ROUND = 12;
/** Trying every key from a state is shared out in errands of this many moves. */
const MOVES_IN_ERRAND = 12;
/** Of each play. */
const PAIRED_MOVES = 4;
const EARLY_MOVES = 15_000;
const LONGEST_PATH = 5000;
const KEPT_STATES = 2000;
const MOST_DISCOVERIES = 10;
/** The checks get one move for every so many of the search's. */
const MOVES_FOR_AUDIT_MOVE = 10;

/** `invented`: long plays by chance. `useful` and `every`: each useful move, or each move at all, from a new state. */
type RoundKind = "invented" | "useful" | "every";

interface Plan {
  errand: Errand;
  from: State;
  ladder?: Ladder;
}

export class Search {
  moves = 0;
  /** The shortest path that is known to each. */
  readonly discoveries = new Map<string, Discovery>();
  best: { value: number; state: State } | undefined;
  /** The state in which each instruction first ran. */
  readonly firstRuns = new Map<number, State>();
  private readonly quest: Quest;
  private readonly repertoire: Repertoire;
  private readonly dice: Dice;
  private readonly maker: PlayMaker;
  private readonly novelty = new Novelty();
  private readonly ladders = new Ladders();
  /** New states that have had their turn, oldest first. */
  private readonly archive: State[] = [POWER_ON];
  /** Moves, by what they were for. An invented one counts for less where such plays have a larger share. */
  private readonly spent = { invented: 0, useful: 0, every: 0, audit: 0 };
  private readonly unaudited: State[] = [];
  private readonly suspects: State[] = [];
  private readonly suspected = new Set<number>();
  private kind: RoundKind = "every";
  private plans: Plan[] = [];

  constructor(quest: Quest, repertoire: Repertoire, seed: number) {
    this.quest = quest;
    this.repertoire = repertoire;
    this.dice = new Dice(seed);
    this.maker = new PlayMaker(repertoire, this.dice);
  }

  get states(): number {
    return this.novelty.count;
  }

  /** Every first move ends the program, so there is nothing to search. */
  get isExhausted(): boolean {
    return this.spent.invented > 0 && this.states === 0;
  }

  /** A number for each instruction that the play has run up to this state. */
  codeBefore(state: State): number[] {
    return this.ladders.tallyOf(state).flatMap((moves, number) => (moves > 0 ? [number] : []));
  }

  latest(count: number): State[] {
    return this.archive.slice(-count).reverse();
  }

  planRound(): Orders {
    const { novelty, spent } = this;
    const kinds = (["every", "useful", "invented"] as const).toSorted((a, b) => spent[a] - spent[b]);
    novelty.review();
    for (this.kind of kinds) {
      this.plans = this.kind === "invented" ? this.planInvented() : this.planFans();
      if (this.plans.length > 0) break;
    }
    if (!this.quest.reach && this.quest.maximize === undefined) this.planExaminations();
    return { errands: this.plans.map(({ errand }) => errand), watched: novelty.watched, ignored: novelty.ignored };
  }

  /** Takes an account for each errand of the last `planRound`. */
  takeIn(accounts: readonly Account[]): void {
    const outcomes = new Map<State, Sighting[]>();
    for (const [index, { plays, values, discoveries }] of accounts.entries()) {
      const plan = this.plans[index];
      for (const discovery of discoveries) this.discover(discovery);
      // Most plays for `--maximize` are judged by that alone, which is much quicker.
      const isByValue = this.quest.maximize !== undefined && plan.ladder === this.ladders.main;
      const tally = isByValue ? undefined : this.ladders.tallyOf(plan.from);
      for (const play of plays) this.follow(plan, play, values, tally && [...tally]);
      if (this.kind === "every" && plays.length > 0)
        outcomes.set(plan.from, [...(outcomes.get(plan.from) ?? []), ...plays.flat()]);
    }
    for (const each of outcomes.values()) this.maker.learn(each);
  }

  /** Where trying each move from each new state is enough, as in a maze, it is far quicker than chance. So it goes first. */
  private get inventedShare(): number {
    const { reach, maximize } = this.quest;
    if (maximize !== undefined) return 8;
    const mayBePuzzle = reach !== undefined || !this.repertoire.keysAreKnown;
    if (this.moves >= EARLY_MOVES) return 3;
    return mayBePuzzle ? 0.3 : 1.5;
  }

  private planFans(): Plan[] {
    const { novelty, repertoire, archive } = this;
    const { taps, texts, pauses, keysAreKnown } = repertoire;
    const isEvery = this.kind === "every";
    if (isEvery && keysAreKnown && this.moves > 0) return [];
    const keys = [...(isEvery ? taps : this.maker.usefulTaps), pauses[0]];
    const states = !isEvery
      ? novelty.all.take(STATES_IN_ROUND)
      : this.moves === 0
        ? [POWER_ON]
        : novelty.singles.take(3);
    archive.push(...states);
    if (archive.length > KEPT_STATES) archive.splice(1 + this.dice.below(KEPT_STATES / 2), states.length);
    return states.flatMap((from) => {
      const moves = from.waits && texts.length > 0 ? texts : keys;
      return Array.from({ length: Math.ceil(moves.length / MOVES_IN_ERRAND) }, (_, part) => {
        const some = moves.slice(part * MOVES_IN_ERRAND, (part + 1) * MOVES_IN_ERRAND);
        return planPlays(
          from,
          some.map((move) => [{ move, times: 1 }]),
        );
      });
    });
  }

  private planInvented(): Plan[] {
    const { dice, ladders, archive } = this;
    const mainShare = this.quest.maximize === undefined ? 0.3 : 0.85;
    return ladders.chooseSome(dice, PLAYS_IN_ROUND).map((rare) => {
      const ladder = dice.chance(mainShare) ? ladders.main : dice.chance(0.75) ? rare : undefined;
      const from = ladder?.choose(dice) ?? dice.pick(archive);
      return { ...planPlays(from, [this.maker.invent(from.move)]), ladder };
    });
  }

  private planExaminations(): void {
    const { plans, spent, unaudited } = this;
    for (const from of this.suspects.splice(0, 4)) plans.push({ from, errand: { kind: "hang", path: pathTo(from) } });
    if (this.quest.checks?.length === 0 || spent.audit * MOVES_FOR_AUDIT_MOVE > this.moves) return;
    // The newest code was reached by a path that often holds the older code too.
    const from = unaudited.pop() ?? this.dice.pick(plans).from;
    spent.audit += from.depth + 20;
    plans.push({ from, errand: { kind: "audit", path: pathTo(from) } });
  }

  private follow(
    { from, ladder, errand }: Plan,
    sightings: readonly Sighting[],
    startValues: number[],
    tally: Tally | undefined,
  ): void {
    const { ladders, novelty } = this;
    let goodRun: number | undefined;
    let [parent, before, ranNewCode] = [from, startValues, false];
    for (const sighting of sightings) {
      const { move, behaviour, code = [], waits, value, ending } = sighting;
      const state = { parent, move, depth: parent.depth + 1, behaviour, waits };
      this.moves++;
      this.spent[this.kind] += this.kind === "invented" ? 1 / this.inventedShare : 1;
      for (const address of sighting.code ? ladders.learn(behaviour, code) : []) {
        this.firstRuns.set(address, state);
        ranNewCode = true;
      }
      const goesOn = !ending && state.depth < LONGEST_PATH;
      const isPause = this.repertoire.pauses.includes(move);
      novelty.consider(state, sighting, { before, isPause, goesOn, inPairs: state.depth - from.depth <= PAIRED_MOVES });
      if (goesOn) {
        if (tally) ladders.offer(state, sighting, tally, ladder);
        if (ladders.main.offer(state, value, sighting)) goodRun = sighting.run;
      }
      if (ending && ending.kind !== "over") this.discover({ ending, path: pathTo(state) });
      else this.noteValue(state, value);
      if (ending?.id === HALTED.id || (!ending && behaviour === parent.behaviour)) this.suspect(state);
      [parent, before] = [state, sighting.values];
    }
    const run = errand.kind === "play" && goodRun !== undefined ? errand.plays[0][goodRun] : undefined;
    if (run && run.times >= LONG_RUN) this.maker.praise({ ...run, times: Math.min(run.times, 4 * LONG_RUN) });
    if (ranNewCode) this.unaudited.push(parent);
  }

  private noteValue(state: State, value: number): void {
    const { best } = this;
    if (!best || value > best.value || (value === best.value && state.depth < best.state.depth))
      this.best = { value, state };
  }

  /** Moves that run the same code may be a hang. Each such behaviour is looked into once. */
  private suspect(state: State): void {
    if (this.suspected.has(state.behaviour) || state.waits) return;
    this.suspected.add(state.behaviour);
    this.suspects.push(state);
  }

  private discover(discovery: Discovery): void {
    const { discoveries } = this;
    const { id, kind } = discovery.ending;
    const known = discoveries.get(id);
    const hasRoom = discoveries.size < MOST_DISCOVERIES || kind === "goal";
    if (known ? discovery.path.length < known.path.length : hasRoom) discoveries.set(id, discovery);
  }
}

function planPlays(from: State, plays: Run[][]): Plan {
  return { from, errand: { kind: "play", path: pathTo(from), plays } };
}
