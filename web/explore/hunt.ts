// One search, as the page sees it. The work is done in workers.

import { batch, signal } from "@preact/signals";
import { messageOf } from "../../harness/errors.ts";
import type { Progress } from "../../harness/explore/explore.ts";
import type { Path, Quest } from "../../harness/explore/quest.ts";
import type { FileCoverage } from "../../harness/scenario/results.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import type { Entry } from "../programs/entry.ts";
import { openInDebug } from "../programs/open-job.ts";
import { askBeforeLeavingIf } from "../ui/leaving.ts";
import { type Finding, FoundSpec, findingsOf } from "./findings.ts";
import { TaskWorker } from "./task-worker.ts";
import type { Look, Shot } from "./tasks.ts";
import { questFor, type Wish } from "./wish.ts";

export type Phase = "starting" | "running" | "stopping" | "shrinking" | "stopped" | "failed";

export const WALL_SCREENS = 24;
const LOOK_MS = 400;
/** While the wall has gaps. After that one screen changes at a time, which the eye can follow. */
const FIRST_SHOTS = 4;
const MOST_SCOUTS = 6;

/** Those that are at work. What they have found is not kept yet. */
const busy = new Set<Hunt>();
askBeforeLeavingIf(() => [...busy].some((hunt) => hunt.hasNews));

export class Hunt {
  readonly entry: Entry;
  readonly spec: Spec;
  readonly wish: Wish;
  readonly phase = signal<Phase>("starting");
  /** Why it has `failed`. */
  readonly problem = signal("");
  readonly notes = signal<readonly string[]>([]);
  readonly progress = signal<Progress>({ moves: 0, states: 0, seconds: 0, failures: 0 });
  readonly coverage = signal<readonly FileCoverage[]>([]);
  /** How many lines had run, each time that this grew. */
  readonly growth = signal<readonly { seconds: number; lines: number }[]>([]);
  /** A new screen takes the place of the oldest, so the others stay where they are. */
  readonly wall = signal<readonly Shot[]>([]);
  readonly findings = signal<readonly (Finding & Shot)[]>([]);
  found: FoundSpec | undefined;
  private readonly leader = startWorker();
  private readonly painter = startWorker();
  private quest: Quest | undefined;
  private work: Promise<void>;
  private mustStop = false;
  private shots = 0;
  private isPainting = false;
  /** The progress when the findings were last written. */
  private reported: Pick<Progress, "failures" | "best"> = { failures: 0 };

  constructor(entry: Entry, spec: Spec, wish: Wish) {
    this.entry = entry;
    this.spec = spec;
    this.wish = wish;
    this.work = this.search();
  }

  get isBusy(): boolean {
    return this.phase.value !== "stopped" && this.phase.value !== "failed";
  }

  get canGoOn(): boolean {
    const isAtGoal = this.wish.aim === "goal" && this.findings.value.some(({ isFailure }) => !isFailure);
    return this.phase.value === "stopped" && !isAtGoal;
  }

  /** It has found something that is not written down yet. */
  get hasNews(): boolean {
    const { failures, best } = this.progress.peek();
    return failures > this.reported.failures || best !== this.reported.best || this.phase.peek() === "shrinking";
  }

  /** What it has found is still shrunk and kept. */
  stop(): void {
    this.mustStop = true;
    if (this.phase.peek() === "starting" || this.phase.peek() === "running") this.phase.value = "stopping";
  }

  goOn(): void {
    if (this.canGoOn) this.work = this.search();
  }

  async close(): Promise<void> {
    this.stop();
    await this.work;
    this.leader.stop();
    this.painter.stop();
  }

  async debug({ path }: Shot): Promise<void> {
    const { inputs, cycle } = await this.painter.do("inputsOf", this.quest as Quest, path);
    openInDebug(this.spec.job, cycle, inputs);
  }

  private async search(): Promise<void> {
    busy.add(this);
    this.mustStop = false;
    this.phase.value = "starting";
    try {
      this.quest ??= await this.prepare();
      await this.run();
      if (this.hasNews || this.wish.aim === "goal") await this.writeUp();
      this.phase.value = "stopped";
    } catch (error) {
      batch(() => {
        this.problem.value = messageOf(error).replaceAll("--reach", "The goal");
        this.phase.value = "failed";
      });
    } finally {
      busy.delete(this);
    }
  }

  private async prepare(): Promise<Quest> {
    const { quest, notes } = await questFor(this.entry, this.spec, this.wish);
    this.notes.value = notes;
    // One core is left for the page.
    const scouts = Math.max(1, Math.min((navigator.hardwareConcurrency || 2) - 1, MOST_SCOUTS));
    const seed = Math.floor(Math.random() * 2 ** 32);
    await Promise.all([this.leader.do("lead", quest, seed, scouts), this.painter.do("startPainting", quest)]);
    return quest;
  }

  private async run(): Promise<void> {
    const { seconds } = this.progress.peek();
    await this.leader.do("run");
    for (let isOver = false; !isOver; ) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
      const look = await this.leader.do("look", this.mustStop);
      batch(() => this.show(look, seconds));
      this.paint(look.newStates);
      isOver = look.isOver;
    }
  }

  private show({ progress, coverage }: Look, earlierSeconds: number): void {
    if (!progress) return;
    const seconds = earlierSeconds + progress.seconds;
    const lines = coverage.reduce((sum, { lines, missed }) => sum + lines - missed.length, 0);
    if (!this.mustStop) this.phase.value = "running";
    this.progress.value = { ...progress, seconds };
    this.coverage.value = coverage;
    if (lines !== this.growth.peek().at(-1)?.lines) this.growth.value = [...this.growth.peek(), { seconds, lines }];
  }

  /** The search does not wait for its pictures. */
  private async paint(paths: readonly Path[]): Promise<void> {
    if (this.isPainting || paths.length === 0) return;
    this.isPainting = true;
    const count = this.shots < WALL_SCREENS ? FIRST_SHOTS : 1;
    // Whatever stops a picture stops the search too, and is reported there.
    const shots = await this.painter.do("paintSome", paths, count).catch(() => []);
    const wall = [...this.wall.peek()];
    for (const shot of shots) wall[this.shots++ % WALL_SCREENS] = shot;
    this.wall.value = wall;
    this.isPainting = false;
  }

  private async writeUp(): Promise<void> {
    this.phase.value = "shrinking";
    const findings = findingsOf(await this.leader.do("report"));
    this.reported = this.progress.peek();
    if (findings.length === 0) return;
    this.found ??= new FoundSpec(this.entry, this.spec.job);
    this.found.yaml = this.found.textOf(findings);
    this.found.keep();
    this.findings.value = await Promise.all(
      findings.map(async (finding) => ({ ...(await this.painter.do("paint", finding.path)), ...finding })),
    );
  }
}

function startWorker(): TaskWorker {
  return new TaskWorker(new Worker(new URL("./explore-worker.ts", import.meta.url), { type: "module" }));
}
