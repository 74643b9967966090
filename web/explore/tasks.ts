/** What the page asks of its workers. One leads the search, one paints the wall, and the leader's own are the scouts. */
import type { Frame } from "../../harness/emulator/emulator.ts";
import type { TimedInput } from "../../harness/emulator/inputs.ts";
import { Expedition, type Exploration, type Progress } from "../../harness/explore/explore.ts";
import { Player } from "../../harness/explore/player.ts";
import type { Path, Quest } from "../../harness/explore/quest.ts";
import { scoutAnswerer } from "../../harness/explore/scout.ts";
import { Trail } from "../../harness/explore/trail.ts";
import type { Thread } from "../../harness/lanes.ts";
import type { FileCoverage } from "../../harness/scenario/results.ts";

/** How a search stands. */
export interface Look {
  progress: Progress | undefined;
  coverage: FileCoverage[];
  newStates: Path[];
  isOver: boolean;
}

/** The screen at the end of a play. */
export interface Shot {
  path: Path;
  frame: Frame;
  ms: number;
}

/** The longest that a search runs before the user must ask for more. */
const RUN_SECONDS = 120;
const OFFERED_STATES = 24;
const PAINTER_BYTES = 48 * 2 ** 20;
const PAINTING_MS = 300;

class Leader {
  private readonly expedition: Expedition;
  private stopping = new AbortController();
  private progress: Progress | undefined;
  private outcome: { error?: unknown } | undefined;
  private running: Promise<unknown> = Promise.resolve();

  constructor(expedition: Expedition) {
    this.expedition = expedition;
  }

  /** It returns once the run has begun. `look` tells how that is going. */
  async run(): Promise<void> {
    await this.running;
    this.stopping = new AbortController();
    this.outcome = this.progress = undefined;
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
    };
    this.running = this.expedition
      .run({ seconds: RUN_SECONDS, signal: this.stopping.signal, onProgress })
      .finally(() => this.expedition.close())
      .then(
        () => (this.outcome = {}),
        (error) => (this.outcome = { error }),
      );
  }

  /** A round of a slow machine takes many seconds, so a stop does not wait for it. The next run has its results. */
  look(mustStop: boolean): Look {
    const { expedition, progress, outcome } = this;
    if (outcome?.error) throw outcome.error;
    if (mustStop) this.stopping.abort();
    const newStates = expedition.newStates(OFFERED_STATES);
    return { progress, coverage: expedition.coverage(), newStates, isOver: mustStop || outcome !== undefined };
  }

  report(): Promise<Exploration> {
    return this.expedition.report();
  }
}

class Painter {
  private readonly player: Player;
  private readonly trail: Trail;
  /** Hashes of the pictures that `paintSome` has given. */
  private readonly shown = new Set<number>();

  constructor(player: Player) {
    this.player = player;
    this.trail = new Trail(player, PAINTER_BYTES);
  }

  paint(path: Path): Shot {
    const { player } = this;
    this.trail.play(path);
    return { path, frame: player.emulator.frame(), ms: player.emulator.ms };
  }

  /** Many new states look alike, and the wall shows each picture only once. */
  paintSome(paths: readonly Path[], count: number): Shot[] {
    const shots: Shot[] = [];
    const end = performance.now() + PAINTING_MS;
    for (const path of paths) {
      const shot = this.paint(path);
      const hash = new Int32Array(shot.frame.pixels.buffer).reduce(
        (sum, pixel) => (Math.imul(sum, 16777619) + pixel) | 0,
      );
      if (!this.shown.has(hash)) shots.push(shot);
      this.shown.add(hash);
      if (shots.length === count || performance.now() > end) break;
    }
    return shots;
  }
}

export function workerTasks(startScout: () => Thread): Tasks {
  let leader: Leader;
  let painter: Painter;
  return {
    scout: scoutAnswerer(),
    async lead(quest, seed, threads) {
      leader = new Leader(await Expedition.start(quest, { seed, threads, startThread: startScout }));
    },
    run: () => leader.run(),
    look: (mustStop) => leader.look(mustStop),
    report: () => leader.report(),
    async startPainting(quest) {
      painter = new Painter(await Player.start({ ...quest, model: undefined }));
    },
    paint: (path) => painter.paint(path),
    paintSome: (paths, count) => painter.paintSome(paths, count),
    async inputsOf(quest, path) {
      const player = await Player.start({ ...quest, model: undefined });
      player.frameEnds = new Set();
      player.playAll(path);
      return { inputs: player.emulator.timeline.inputs, cycle: player.emulator.cycles };
    },
  };
}

export interface Tasks extends Pick<Leader, "run" | "look" | "report">, Pick<Painter, "paint" | "paintSome"> {
  scout: ReturnType<typeof scoutAnswerer>;
  lead(quest: Quest, seed: number, threads: number): Promise<void>;
  startPainting(quest: Quest): Promise<void>;
  inputsOf(quest: Quest, path: Path): Promise<{ inputs: readonly TimedInput[]; cycle: number }>;
}
