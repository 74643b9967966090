/** Plays a program by itself: searches on several threads, and writes up what turned up. */
import { UsageError } from "../errors.ts";
import { Lane, type Thread } from "../lanes.ts";
import { Coverage } from "../scenario/coverage.ts";
import type { FileCoverage } from "../scenario/results.ts";
import { Player } from "./player.ts";
import type { Ending, FailureKind, Quest } from "./quest.ts";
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

export interface ExploreSettings {
  seed: number;
  /** The search ends with the round that passes either limit. */
  moves?: number;
  seconds?: number;
  threads: number;
  startThread(): Thread;
  /** Also write scenarios that together run every line that was reached. */
  cover?: boolean;
  /** Ends the search early. What it has found is still written up. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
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
  const player = await Player.start(quest);
  const search = new Search(quest, player.repertoire, settings.seed);
  await runRounds(search, quest, settings);

  const { moves, states, discoveries, firstRuns } = search;
  const coverage = new Coverage();
  coverage.add(player.emulator, firstRuns.keys());
  const result: Exploration = { moves, states, failures: [], coverage: coverage.report() };
  const effort = SHRINKING_EFFORT / Math.max(1, discoveries.size) / (settings.signal?.aborted ? 5 : 1);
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
  if (quest.maximize !== undefined && search.best && Number.isFinite(search.best.value)) {
    const { value, state } = search.best;
    const path = await shrinkBest(quest, pathTo(state), value, effort / 3);
    result.best = { value, ...(await writePlay(quest, `reaches ${value}`, path)) };
  }
  if (settings.cover) {
    result.cover = [];
    for (const [index, state] of coveringStates(search).entries())
      result.cover.push(await writePlay({ ...quest, maximize: undefined }, `play ${index + 1}`, pathTo(state)));
  }
  return result;
}

async function runRounds(search: Search, quest: Quest, settings: ExploreSettings): Promise<void> {
  const { threads, startThread, signal, onProgress, seconds = Number.POSITIVE_INFINITY } = settings;
  const greeting: Greeting = { quest, snapshotBytes: SNAPSHOT_BYTES / threads };
  const lanes = Array.from({ length: threads }, () => new Lane(startThread, greeting));
  const { discoveries } = search;
  const start = performance.now();
  let lastMove = settings.moves ?? Number.POSITIVE_INFINITY;
  try {
    for (let isOver = false; !isOver; ) {
      search.takeIn(await runRound(search.planRound(), lanes));
      const { moves, states, best } = search;
      const elapsed = (performance.now() - start) / 1000;
      const hasGoal = quest.reach !== undefined || quest.maximize !== undefined;
      if (discoveries.size > 0 && !hasGoal) lastMove = Math.min(lastMove, 1.5 * moves + MOVES_AFTER_FAILURE);
      const failures = discoveries.size - Number(discoveries.has("goal"));
      onProgress?.({ moves, states, seconds: elapsed, failures, best: quest.maximize ? best?.value : undefined });
      isOver =
        moves >= lastMove || elapsed >= seconds || discoveries.has("goal") || search.isExhausted || !!signal?.aborted;
    }
  } finally {
    for (const lane of lanes) lane.stop();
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
