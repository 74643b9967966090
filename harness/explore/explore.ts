/** Plays a program by itself: searches on several threads, and writes up what turned up. */
import { UsageError } from "../errors.ts";
import { Lane, type Thread } from "../lanes.ts";
import { Coverage } from "../scenario/coverage.ts";
import type { FileCoverage } from "../scenario/results.ts";
import { Player } from "./player.ts";
import type { Ending, FailureKind, Path, Quest } from "./quest.ts";
import type { Account, Answer, Greeting, Orders } from "./scout.ts";
import { Search } from "./search.ts";
import { pathTo, type State } from "./state.ts";
import { shrinkBest, shrinkDiscovery, type WrittenPlay, writePlay } from "./write-up.ts";

export interface Progress {
  moves: number;
  /** That were new in some way. */
  states: number;
  seconds: number;
  failures: number;
  best?: number;
}

export interface Crew {
  seed: number;
  threads: number;
  startThread(): Thread;
}

export interface Limits {
  /** The search ends with the round that passes either limit. They count from the start of this run. */
  moves?: number;
  seconds?: number;
  /** Ends the search early. What it has found is still written up. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface ExploreSettings extends Crew, Limits {
  /** Also write scenarios that together run every line that was reached. */
  cover?: boolean;
}

export type FoundFailure = WrittenPlay & Pick<Ending, "message" | "file" | "line"> & { kind: FailureKind };

export interface Exploration extends Pick<Progress, "moves" | "states"> {
  failures: FoundFailure[];
  goal?: WrittenPlay;
  best?: WrittenPlay & { value: number };
  coverage: FileCoverage[];
  cover?: WrittenPlay[];
}

/** Shared among the threads. */
const SNAPSHOT_BYTES = 200 * 2 ** 20;
/** A few seconds' work, shared among the things to shrink. */
const SHRINKING_EFFORT = 120_000_000;
/** Once something has failed, the search goes on for half as long again, and this much, to find more or shorter failures. */
const MOVES_AFTER_FAILURE = 2000;
const SEVERITY: readonly Ending["kind"][] = ["fault", "always", "hang", "difference", "check"];

export async function explore(quest: Quest, settings: ExploreSettings): Promise<Exploration> {
  const expedition = await Expedition.start(quest, settings);
  await expedition.run(settings).finally(() => expedition.close());
  const result = await expedition.report(settings.signal?.aborted);
  return settings.cover ? { ...result, cover: await expedition.cover() } : result;
}

/** A search with its threads. It can be stopped, reported on, and run further. */
export class Expedition {
  private readonly player: Player;
  private readonly search: Search;
  private readonly lanes: readonly Lane[];

  static async start(quest: Quest, crew: Crew): Promise<Expedition> {
    return new Expedition(await Player.start(quest), crew);
  }

  private constructor(player: Player, { seed, threads, startThread }: Crew) {
    const { quest, repertoire } = player;
    const greeting: Greeting = { quest, snapshotBytes: SNAPSHOT_BYTES / threads };
    this.player = player;
    this.search = new Search(quest, repertoire, seed);
    this.lanes = Array.from({ length: threads }, () => new Lane(startThread, greeting));
  }

  /** Ends at a limit, at the goal, or a little after it has found something new. */
  async run({ signal, onProgress, moves: mostMoves = Infinity, seconds = Infinity }: Limits): Promise<void> {
    const { search } = this;
    const { reach, maximize } = this.player.quest;
    const { discoveries, moves: firstMove } = search;
    const [start, known] = [performance.now(), discoveries.size];
    let lastMove = firstMove + mostMoves;
    for (let isOver = false; !isOver; ) {
      search.takeIn(await runRound(search.planRound(), this.lanes));
      const { moves, states, best } = search;
      const elapsed = (performance.now() - start) / 1000;
      if (discoveries.size > known && reach === undefined && maximize === undefined)
        lastMove = Math.min(lastMove, moves + (moves - firstMove) / 2 + MOVES_AFTER_FAILURE);
      const failures = discoveries.size - Number(discoveries.has("goal"));
      onProgress?.({ moves, states, seconds: elapsed, failures, best: maximize ? best?.value : undefined });
      isOver =
        moves >= lastMove || elapsed >= seconds || discoveries.has("goal") || search.isExhausted || !!signal?.aborted;
    }
  }

  coverage(): FileCoverage[] {
    const coverage = new Coverage();
    coverage.add(this.player.emulator, this.search.firstRuns.keys());
    return coverage.report();
  }

  /** The ways to a few of the states that were kept lately, the latest first. */
  newStates(count: number): Path[] {
    return this.search.latest(count).map(pathTo);
  }

  /** Shrinks what has been found, and writes it as scenarios. */
  async report(isHurried = false): Promise<Exploration> {
    const { quest } = this.player;
    const { moves, states, discoveries, best } = this.search;
    const result: Exploration = { moves, states, failures: [], coverage: this.coverage() };
    const effort = SHRINKING_EFFORT / Math.max(1, discoveries.size) / (isHurried ? 5 : 1);
    const ranked = [...discoveries.values()].sort(
      (a, b) => SEVERITY.indexOf(a.ending.kind) - SEVERITY.indexOf(b.ending.kind),
    );
    for (const discovery of ranked) {
      const shrunk = await shrinkDiscovery(quest, discovery, effort);
      if (!shrunk) continue;
      const { kind, message, file, line } = shrunk.ending;
      const name = kind === "goal" ? "reaches the goal" : `${kind} ${result.failures.length + 1}`;
      const play = await writePlay(quest, name, shrunk.path, shrunk.ending);
      if (kind === "goal") result.goal = play;
      else if (kind !== "over") result.failures.push({ kind, message, file, line, ...play });
    }
    if (quest.maximize !== undefined && best && Number.isFinite(best.value)) {
      const { value, state } = best;
      const path = await shrinkBest(quest, pathTo(state), value, effort / 3);
      result.best = { value, ...(await writePlay(quest, `reaches ${value}`, path)) };
    }
    return result;
  }

  /** A few scenarios that together run every line that was reached. */
  async cover(): Promise<WrittenPlay[]> {
    const quest = { ...this.player.quest, maximize: undefined };
    const plays: WrittenPlay[] = [];
    for (const state of coveringStates(this.search))
      plays.push(await writePlay(quest, `play ${plays.length + 1}`, pathTo(state)));
    return plays;
  }

  /** Stops the threads. A later `run` starts new ones. */
  close(): void {
    for (const lane of this.lanes) lane.stop();
  }
}

/** Each lane takes the next few errands when it is free, so it always meets them in the order in which they are read. */
async function runRound(orders: Orders, lanes: readonly Lane[]): Promise<Account[]> {
  const { errands } = orders;
  const accounts: Account[] = [];
  let next = 0;
  const keepBusy = async (lane: Lane): Promise<void> => {
    while (next < errands.length) {
      const first = next;
      next += lanes.length === 1 ? errands.length : Math.ceil((errands.length - first) / (1.5 * lanes.length));
      const answer = await lane.ask<Answer>({ ...orders, errands: errands.slice(first, next) });
      if ("mistake" in answer) throw new UsageError(answer.mistake);
      for (const [offset, account] of answer.entries()) accounts[first + offset] = account;
    }
  };
  await Promise.all(lanes.map(keepBusy));
  return accounts;
}

/** Again and again, takes the play that runs the most instructions that no earlier one has. */
function coveringStates(search: Search): State[] {
  const plays = Array.from(new Set(search.firstRuns.values()), (state) => ({ state, code: search.codeBefore(state) }));
  const chosen: State[] = [];
  for (;;) {
    const [best] = plays.sort((a, b) => b.code.length - a.code.length || a.state.depth - b.state.depth);
    if (!best?.code.length) return chosen;
    const covered = new Set(best.code);
    chosen.push(best.state);
    for (const play of plays) play.code = play.code.filter((each) => !covered.has(each));
  }
}
