import { signal } from "@preact/signals";
import { baseName } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { messageOf } from "../../harness/errors.ts";
import type { MachineView } from "../../harness/lessons/blocks.ts";
import { modelOf } from "../../harness/lessons/marking.ts";
import { Study, type StudyModel } from "../../harness/lessons/study.ts";
import { type Job, mainContent, withFile } from "../../harness/program/job.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { onTick } from "../machine/clock.ts";
import { shelves } from "../storage.ts";

export type Speed = NonNullable<MachineView["speed"]>;

const STEP_MS = { slow: 600, fast: 50 };
const TYPING_PAUSE_MS = 500;

/** A program that can be edited, and the machine that runs it, as signals for the page. */
export class Desk {
  readonly spec: Spec;
  readonly view: MachineView;
  readonly fileName: string;
  /** Undefined for a program that is not source, such as a tape. */
  readonly original: string | undefined;
  readonly text = signal("");
  readonly study = signal<Study | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  readonly running = signal(false);
  readonly speed = signal<Speed>("slow");
  readonly breakpoints = signal<readonly number[]>([]);
  /** Moves whenever the machine does. */
  readonly moves = signal(0);
  private readonly keptAs: string | undefined;
  private model: StudyModel;
  private stopTicking: (() => void) | undefined;
  private typing: ReturnType<typeof setTimeout> | undefined;
  private resets = 0;

  /** Edits are stored under `keptAs`, if that is given. */
  constructor(spec: Spec, view: MachineView, keptAs?: string) {
    const [{ path }, content] = [spec.job, mainContent(spec.job)];
    this.spec = spec;
    this.view = view;
    this.keptAs = keptAs;
    this.fileName = baseName(path);
    this.original = looksBinary(content) ? undefined : decodeText(content).text;
    this.text.value = (keptAs === undefined ? undefined : shelves.answers.read(keptAs)) ?? this.original ?? "";
    this.speed.value = view.speed ?? "slow";
    this.model = modelOf(view);
    this.reset();
  }

  jobWith(text: string): Job {
    const { job } = this.spec;
    return this.original === undefined ? job : withFile(job, this.fileName, text);
  }

  edit(text: string): void {
    this.text.value = text;
    if (this.keptAs !== undefined) shelves.answers.write(this.keptAs, text === this.original ? undefined : text);
    this.stop();
    this.typing = setTimeout(() => this.reset(), TYPING_PAUSE_MS);
  }

  async reset(): Promise<void> {
    this.stop();
    const turn = ++this.resets;
    try {
      const study = await Study.start(this.jobWith(this.text.peek()), this.model, this.view.from);
      if (turn !== this.resets) return;
      study.breakAt(this.fileName, this.breakpoints.peek());
      this.study.value = study;
      this.error.value = undefined;
    } catch (error) {
      if (turn === this.resets) this.error.value = messageOf(error);
    }
  }

  /** Does something to the machine, which is first brought up to date with any typing. */
  async act(action: (study: Study) => unknown): Promise<void> {
    if (this.typing !== undefined) await this.reset();
    if (!this.study.value || this.error.value !== undefined) return;
    action(this.study.value);
    this.moves.value++;
  }

  configure(model: StudyModel): void {
    this.model = model;
    this.act((study) => study.use(model));
  }

  setBreakpoints(lines: readonly number[]): void {
    this.breakpoints.value = lines;
    this.study.value?.breakAt(this.fileName, lines);
  }

  /** From the start, if it has finished. */
  async run(): Promise<void> {
    if (this.study.value?.finished) await this.reset();
    await this.act((study) => {
      let owedMs = Number.POSITIVE_INFINITY;
      this.pause();
      this.running.value = true;
      this.stopTicking = onTick((elapsedMs, deadline) => {
        const speed = this.speed.value;
        owedMs += elapsedMs;
        if (speed !== "full" && owedMs < STEP_MS[speed]) return;
        owedMs = 0;
        const step = (): boolean => (study.watcher ? study.stepToAccess() : study.step());
        if (!(speed === "full" ? study.run(elapsedMs, () => performance.now() < deadline) : step())) this.pause();
        this.moves.value++;
      });
    });
  }

  pause(): void {
    this.stopTicking?.();
    this.running.value = false;
  }

  /** Leaves nothing pending. */
  stop(): void {
    this.pause();
    clearTimeout(this.typing);
    this.typing = undefined;
  }
}
