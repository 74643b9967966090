/** A thread's share of a search: it plays what it is told to, and reports what it saw. */
import { messageOf, UsageError } from "../errors.ts";
import { audit } from "./audit.ts";
import { hashText, mix, SeenHashes } from "./dice.ts";
import { findHang } from "./hang.ts";
import { type Picture, pictureOf } from "./looks.ts";
import { Player } from "./player.ts";
import type { Discovery, Ending, Path, Quest } from "./quest.ts";
import { Senses, type Variable } from "./senses.ts";
import { Trail } from "./trail.ts";

/** A move, some number of times. */
export interface Run {
  move: number;
  times: number;
  /** It stops once the move no longer changes the picture. */
  whileMoving?: boolean;
}

/** `play` makes each of its plays from the end of the path. The others look at the path itself. */
export type Errand = { path: Path } & ({ kind: "play"; plays: Run[][] } | { kind: "audit" | "hang" });

/** One move, and the state after it. */
export interface Sighting extends Picture {
  move: number;
  /** Which run of the play it was part of. */
  run: number;
  /** A hash of the set of instructions that it ran. */
  behaviour: number;
  /** That set, the first time that this scout reports it. */
  code?: number[];
  /** Pairs of a variable and a hash of it with its value. Only what this scout has not reported before. */
  news: number[];
  /** The values of the watched variables. */
  values: number[];
  value: number;
  waits: boolean;
  ending?: Ending;
}

export interface Account {
  plays: Sighting[][];
  /** The watched variables at the end of the path. */
  values: number[];
  discoveries: Discovery[];
}

export interface Orders {
  errands: Errand[];
  watched: Variable[];
  ignored: Variable[];
}

export interface Greeting {
  quest: Quest;
  snapshotBytes: number;
}

/** Things that are not variables, but whose values can be new in the same way. */
export const PSEUDO = { code: -1000, picture: -1001, output: -1002 } as const;
const OUTPUT_CHARACTERS = 200;

/** What a scout leaves out has been reported by an earlier errand, so it does not matter which scout gets which. */
class Scout {
  private readonly player: Player;
  private readonly trail: Trail;
  private readonly senses: Senses;
  private readonly reported = new SeenHashes();
  private readonly behaviours = new Set<number>();

  constructor(player: Player, snapshotBytes: number) {
    this.player = player;
    this.trail = new Trail(player, snapshotBytes);
    this.senses = new Senses(player.emulator);
  }

  follow({ errands, watched, ignored }: Orders): Account[] {
    const skipped = new Set(ignored);
    return errands.map((errand) => {
      if (errand.kind !== "play") return { plays: [], values: [], discoveries: this.examine(errand) };
      const comeBack = this.trail.goTo(errand.path);
      const values = this.valuesOf(watched);
      const stopWatching = this.player.emulator.observe(this.senses);
      const plays = errand.plays.map((runs, index) => {
        if (index > 0) comeBack();
        return this.play(runs, watched, skipped);
      });
      stopWatching();
      return { plays, values, discoveries: [] };
    });
  }

  private examine({ kind, path }: Errand): Discovery[] {
    const { player } = this;
    if (kind === "audit") return audit(player, path);
    this.trail.goTo(path.slice(0, -1));
    player.playAll(path.slice(-1));
    const ending = findHang(player, path);
    return ending ? [{ ending, path }] : [];
  }

  private play(runs: readonly Run[], watched: readonly Variable[], ignored: ReadonlySet<Variable>): Sighting[] {
    const sightings: Sighting[] = [];
    for (const [run, { move, times, whileMoving }] of runs.entries()) {
      for (let time = 0; time < times && !this.player.ending; time++) {
        const before = sightings.at(-1);
        const sighting = this.makeMove(this.player.fit(move), run, watched, ignored);
        sightings.push(sighting);
        if (whileMoving && time > 0 && sighting.hash === before?.hash) break;
      }
    }
    return sightings;
  }

  private makeMove(move: number, run: number, watched: readonly Variable[], ignored: ReadonlySet<Variable>): Sighting {
    const { player, senses, reported } = this;
    const { machine } = player.emulator;
    const printed = machine.console?.written ?? 0;
    player.play(move);

    const news: number[] = [];
    const note = (variable: Variable, value: number): void => {
      const hash = mix(mix(0, variable), value);
      if (!ignored.has(variable) && reported.add(hash)) news.push(variable, hash);
    };
    const code: number[] = [];
    let behaviour = 0;
    senses.takeCode((address, runs) => {
      code.push(address);
      behaviour = (behaviour + mix(0, address)) | 0;
      note(PSEUDO.code, mix(address, runs < 12 ? runs : 40 - Math.clz32(runs)));
    });
    senses.takeVariables(note);
    const { hash, filled, edges } = pictureOf(machine.display.grid);
    note(PSEUDO.picture, hash);
    note(PSEUDO.output, hashText(machine.console?.since(printed).slice(-OUTPUT_CHARACTERS) ?? ""));
    const isKnown = this.behaviours.has(behaviour);
    this.behaviours.add(behaviour);
    const { value, ending } = player;
    const [values, waits] = [this.valuesOf(watched), machine.status === "input"];
    return {
      move,
      run,
      behaviour,
      code: isKnown ? undefined : code,
      news,
      values,
      hash,
      filled,
      edges,
      value,
      waits,
      ending,
    };
  }

  /** The lowest unit of a variable is enough to tell its few values apart. */
  private valuesOf(watched: readonly Variable[]): number[] {
    return watched.map((variable) => this.senses.valueOf(variable, 1));
  }
}

/** A mistake in the quest, such as an unknown label, may show only in the middle of a search. */
export type Answer = Account[] | { mistake: string };

/** Gives the function that answers one thread's messages. The first is the greeting. */
export function scoutAnswerer(): (message: Greeting | Orders) => Promise<Answer> {
  let scout: Scout;
  return async (message) => {
    try {
      if ("errands" in message) return scout.follow(message);
      scout = new Scout(await Player.start(message.quest), message.snapshotBytes);
      return [];
    } catch (error) {
      if (error instanceof UsageError) return { mistake: messageOf(error) };
      throw error;
    }
  };
}
