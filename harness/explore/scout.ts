/** A thread's share of a search: it plays what it is told to, and reports what it saw. */

import { UsageError } from "../errors.ts";
import { type Answerer, answererOf } from "../lanes.ts";
import { audit } from "./audit.ts";
import { mix, SeenHashes } from "./dice.ts";
import type { Account, Answer, Greeting, News, Orders, Outcome, PlayErrand, Run } from "./errands.ts";
import { HANG_SECONDS, hangIn, loopOf } from "./hang.ts";
import { hashOf, messOf } from "./looks.ts";
import { type Care, HALTED, Player } from "./player.ts";
import type { Path } from "./quest.ts";
import { type Notice, Senses, SOURCES } from "./senses.ts";
import { Tracer } from "./tracer.ts";
import { Trail } from "./trail.ts";
import type { Variable } from "./variables.ts";

/** Roughly, in the units of `Player.effort`. */
const LOOK_EFFORT = 6000;
const HANG_EFFORT = 500_000;
/** Roughly how many times slower a machine is while it is traced, and under the checks. */
const TRACING_SLOWS = 4;
export const CHECKING_SLOWS = 25;
const NOTHING: Account = {
  outcomes: [],
  values: [],
  changedCells: new Map(),
  discoveries: [],
  effort: 0,
  tracingEffort: 0,
};
/** A screen that stays the same for so many moves may be that of a hang. */
const STILL_MOVES = 6;
/** After a pulse, these give the program time to finish what it is doing. */
export const SETTLING_PAUSES = 3;
/** Amounts of work are told apart in so many steps for each doubling. */
const WORK_STEPS = 6;

/** What a scout leaves out has been reported by an earlier errand, so it does not matter which scout gets which. */
class Scout {
  private readonly player: Player;
  private readonly trail: Trail;
  private readonly senses: Senses;
  private readonly tracer: Tracer;
  private readonly reported = new SeenHashes();
  private readonly reportedCode = new Set<number>();
  private readonly reportedWrites = new SeenHashes();
  private news: News = { after: 0, values: [], code: [], writes: [] };

  constructor(player: Player, snapshotBytes: number) {
    this.player = player;
    this.trail = new Trail(player, snapshotBytes);
    this.senses = new Senses(player.emulator);
    this.tracer = new Tracer(player.emulator);
  }

  follow({ errands, watched }: Orders): Account[] {
    return errands.map((errand) => {
      // A look for a hang goes back along its path, at a cost that depends on the snapshots that this scout has.
      if (errand.kind === "hang") return { ...NOTHING, ...this.lookForHang(errand.path), effort: HANG_EFFORT };
      if (errand.kind === "play") {
        const comeBack = this.trail.goTo(errand.path);
        return this.counted(errand.isTraced ? TRACING_SLOWS : 0, () => this.playAll(errand, watched, comeBack));
      }
      return this.counted(CHECKING_SLOWS, () => ({ discoveries: audit(this.player, errand.path) }));
    });
  }

  /** Adds what the work cost. Watching it made each instruction `slowing` times slower. */
  private counted(slowing: number, work: () => Partial<Account>): Account {
    const { player } = this;
    const { effort, instructions } = player;
    const account = { ...NOTHING, ...work() };
    return {
      ...account,
      effort: player.effort - effort,
      tracingEffort: slowing * (player.instructions - instructions),
    };
  }

  private lookForHang(path: Path): Pick<Account, "discoveries" | "loop"> {
    const { player } = this;
    this.trail.play(path);
    const loop = loopOf(player, HANG_SECONDS);
    const ending = loop && hangIn(loop, player, this.trail, path);
    return { discoveries: ending ? [{ ending, path }] : [], loop: loop?.code };
  }

  private playAll(errand: PlayErrand, watched: readonly Variable[], comeBack: () => void): Partial<Account> {
    const { senses } = this;
    const { plays, isTraced, until } = errand;
    const forget = senses.begin(watched);
    const { values } = senses;
    const boards = watched.flatMap((board) =>
      board.count > 1 ? { board, before: senses.cellsOf(board).values.slice() } : [],
    );
    const stopTracing = isTraced ? this.tracer.start() : undefined;
    const outcomes = plays.map((runs, index) => {
      if (index > 0) comeBack();
      forget();
      if (until === undefined) return this.play(errand.path, runs, isTraced ? "frames" : "moves");
      return this.playUntilPulse(runs, until === "value" ? undefined : watched[until]);
    });
    stopTracing?.();
    const changedCells = new Map(
      boards.map(({ board, before }) => {
        const now = senses.cellsOf(board).values;
        return [board.id, [...before.keys()].filter((at) => before[at] !== now[at])];
      }),
    );
    return { outcomes, values, changes: senses.changes, changedCells };
  }

  private play(path: Path, runs: readonly Run[], care: Care): Outcome {
    const { player, senses } = this;
    const outcome = newOutcome();
    const keepSnapshots = this.trail.follow(path);
    let [stillFor, behaviour] = [0, 0];
    for (const { move, times } of runs) {
      for (let time = 0; time < times && !player.ending; time++) {
        const { picture } = senses;
        const made = this.makeMove(move, care, outcome);
        if (care === "frames") behaviour = this.takeTrace();
        this.look(outcome, player.repertoire.pauses.includes(made) ? "pause" : "key");
        keepSnapshots(made);
        stillFor = senses.picture === picture ? stillFor + 1 : 0;
      }
    }
    outcome.effect = mix(senses.picture, behaviour);
    if (player.ending === HALTED || (!player.ending && stillFor >= STILL_MOVES))
      outcome.stillAt = { pc: senses.pc, place: senses.place };
    return outcome;
  }

  /** With no variable, the pulse is a rise in the value. */
  private playUntilPulse(runs: readonly Run[], variable: Variable | undefined): Outcome {
    const { player, senses } = this;
    const outcome = newOutcome();
    const before = variable ? senses.valueOf(variable) : player.value;
    const hasPulsed = (): boolean => (variable ? senses.valueOf(variable) !== before : player.value > before);
    const hasCome = runs.some(({ move, times }) => {
      for (let time = 0; time < times && !player.ending; time++) {
        this.makeMove(move, "faults", outcome);
        if (hasPulsed()) return true;
      }
      return false;
    });
    const after = outcome.moves.length;
    const picture = hasCome ? undefined : hashOf(senses.cellsOf(undefined).values);
    for (let left = SETTLING_PAUSES - 1; left >= 0 && !player.ending; left--)
      this.makeMove(player.repertoire.pauses[0], left > 0 ? "faults" : "moves", outcome);
    this.look(outcome);
    if (player.ending === HALTED || (!player.ending && senses.picture === picture))
      outcome.stillAt = { pc: senses.pc, place: senses.place };
    if (!hasCome || player.ending) return outcome;
    const cells = senses.cellsOf(variable);
    return { ...outcome, pulse: { ...messOf(cells), hash: hashOf(cells.values), after } };
  }

  private makeMove(wanted: number, care: Care, outcome: Outcome): number {
    const { player } = this;
    const move = player.fit(wanted);
    const before = player.emulator.instructions;
    player.play(move, care);
    // An unusual amount of work is a sign of rare code, and costs nothing to see.
    this.notice(SOURCES.work, Math.round(WORK_STEPS * Math.log2(1 + player.emulator.instructions - before)));
    const { ending } = player;
    const value = care === "faults" && !ending ? Number.NEGATIVE_INFINITY : player.value;
    outcome.moves.push(move);
    outcome.waits.push(player.emulator.status === "input");
    outcome.ending = ending;
    if (value > outcome.best.value && ["over", "goal"].includes(ending?.kind ?? "over"))
      outcome.best = { value, after: outcome.moves.length };
    return move;
  }

  private readonly notice: Notice = (source, value) => {
    const hash = mix(mix(0, source), value);
    if (this.reported.add(hash)) this.news.values.push(source, hash);
  };

  /** Returns a hash of the set of instructions that ran. */
  private takeTrace(): number {
    const { tracer, news, reportedCode } = this;
    let behaviour = 0;
    tracer.takeCode((address, runs) => {
      behaviour = (behaviour + mix(0, address)) | 0;
      if (runs > 1) this.notice(SOURCES.runs, mix(address, runs < 12 ? runs : 40 - Math.clz32(runs)));
      if (!reportedCode.has(address)) news.code.push(address);
      reportedCode.add(address);
    });
    tracer.takeWrites((address, size) => {
      if (this.reportedWrites.add(mix(0, address))) news.writes.push(address, size);
    });
    return behaviour;
  }

  private look(outcome: Outcome, after?: "key" | "pause"): void {
    const { news, senses } = this;
    senses.look(this.notice, after);
    if (this.player.emulator.machine.cpu) this.notice(SOURCES.place, senses.place);
    this.player.effort += LOOK_EFFORT;
    outcome.values = senses.values;
    if (news.values.length + news.code.length + news.writes.length === 0) return;
    outcome.news.push({ ...news, after: outcome.moves.length });
    this.news = { after: 0, values: [], code: [], writes: [] };
  }
}

function newOutcome(): Outcome {
  return { moves: [], waits: [], news: [], best: { value: Number.NEGATIVE_INFINITY, after: 0 }, values: [], effect: 0 };
}

export function scoutAnswerer(): Answerer {
  return answererOf(async ({ quest, snapshotBytes }: Greeting) => {
    const scout = new Scout(await Player.start(quest), snapshotBytes);
    return (orders: Orders): Answer => {
      try {
        return scout.follow(orders);
      } catch (error) {
        if (error instanceof UsageError) return { mistake: error.message };
        throw error;
      }
    };
  });
}
