/** Plays a program by itself: searches on several threads, and writes up what turned up. */
import { UsageError } from "../errors.ts";
import { type Lane, newLanes, type Thread } from "../lanes.ts";
import { Coverage } from "../scenario/coverage.ts";
import type { FileCoverage } from "../scenario/results.ts";
import type { Account, Answer, Greeting, Orders } from "./errands.ts";
import { Player } from "./player.ts";
import type { Ending, FailureKind, Path, Quest } from "./quest.ts";
import { CLOSING_WORK, Search } from "./search.ts";
import { pathTo, type State } from "./state.ts";
import { Tracer, traced } from "./tracer.ts";
import { ruleBrokenBy, shrinkBest, shrinkDiscovery, type WrittenPlay, writePlay } from "./write-up.ts";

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
const SNAPSHOT_BYTES = 128 * 2 ** 20;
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
  /** What the setup and the plays that were written up have run. The search traces only some of its moves. */
  private readonly otherCode = new Set<number>();
  private readonly lanes: readonly Lane[];

  static async start(quest: Quest, crew: Crew): Promise<Expedition> {
    return new Expedition(await Player.start(quest), crew);
  }

  private constructor(player: Player, { seed, threads, startThread }: Crew) {
    const { quest } = player;
    const greeting: Greeting = { quest, snapshotBytes: SNAPSHOT_BYTES / threads };
    this.player = player;
    const tracer = new Tracer(player.emulator);
    player.restartSeenBy(() => tracer.start())();
    tracer.takeCode((address) => this.otherCode.add(address));
    this.search = new Search(player, seed);
    this.lanes = newLanes(threads, startThread, greeting);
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
    for (const work of signal?.aborted ? [] : CLOSING_WORK)
      search.takeIn(await runRound(search.planRound(work), this.lanes));
  }

  coverage(): FileCoverage[] {
    const coverage = new Coverage();
    coverage.add(this.player.emulator, [...this.otherCode, ...this.search.firstRuns.keys()]);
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
    const result: Exploration = { moves, states, failures: [], coverage: [] };
    const effort = SHRINKING_EFFORT / Math.max(1, discoveries.size) / (isHurried ? 5 : 1);
    const found = new Map(discoveries);
    // The search checks the rules only now and then, so the way to a goal may turn out to break one.
    const free = { ...quest, rules: [] };
    const writeFreely = async (name: string, path: Path, ending?: Ending): Promise<WrittenPlay> => {
      const broken = await ruleBrokenBy(quest, path);
      if (broken && !found.has(broken.ending.id)) found.set(broken.ending.id, broken);
      const play = await writePlay(free, name, path, ending);
      return broken ? { ...play, scenario: { ...play.scenario, always: [] } } : play;
    };
    const goal = found.get("goal");
    const shortWay = goal && (await shrinkDiscovery(free, goal, effort));
    if (shortWay) result.goal = await writeFreely("reaches the goal", shortWay.path, shortWay.ending);
    if (quest.maximize !== undefined && best && Number.isFinite(best.value)) {
      const path = await shrinkBest({ ...free, reach: undefined }, pathTo(best.state), best.value, effort / 3);
      result.best = { value: best.value, ...(await writeFreely(`reaches ${best.value}`, path)) };
    }

    const written = new Set<string>();
    const worstFirst = SEVERITY.flatMap((kind) => [...found.values()].filter(({ ending }) => ending.kind === kind));
    for (const discovery of worstFirst) {
      const shrunk = await shrinkDiscovery(quest, discovery, effort);
      if (!shrunk || written.has(shrunk.ending.id)) continue;
      const { id, kind, message, file, line } = shrunk.ending;
      if (kind === "over" || kind === "goal") continue;
      written.add(id);
      const play = await writePlay(quest, `${kind} ${written.size}`, shrunk.path, shrunk.ending);
      result.failures.push({ kind, message, file, line, ...play });
    }
    const player = await Player.start({ ...quest, model: undefined });
    for (const { path } of [result.goal ?? [], result.best ?? [], result.failures].flat())
      addCodeOf(player, path, this.otherCode);
    return { ...result, coverage: this.coverage() };
  }

  /** A few scenarios that together run every line that was reached. */
  async cover(): Promise<WrittenPlay[]> {
    const quest = { ...this.player.quest, maximize: undefined };
    const plays: WrittenPlay[] = [];
    for (const state of coveringStates(await Player.start(quest), this.search.firstRuns))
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

/** Takes the deepest states first, since the way to one holds much of the other code too. */
function coveringStates(player: Player, firstRuns: ReadonlyMap<number, State>): State[] {
  const covered = new Set<number>();
  const chosen: State[] = [];
  for (const [address, state] of [...firstRuns].sort((a, b) => b[1].depth - a[1].depth)) {
    if (covered.has(address)) continue;
    chosen.push(state);
    addCodeOf(player, pathTo(state), covered);
  }
  return chosen;
}

function addCodeOf(player: Player, path: Path, code: Set<number>): void {
  player.restart();
  traced(player.emulator, () => {
    for (const move of path) player.repeat(move);
  }).takeCode((address) => code.add(address));
}
