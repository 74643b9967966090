import type { Transaction } from "@codemirror/state";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { bytesOf } from "../../cores/support/files.ts";
import { textIn } from "../../harness/edits/draft.ts";
import { Emulator } from "../../harness/emulator/emulator.ts";
import type { MachineView } from "../../harness/lessons/blocks.ts";
import { modelSettingsOf } from "../../harness/lessons/marking.ts";
import { runToStartingPoint } from "../../harness/lessons/starting-point.ts";
import { build, type Job, mainContent, mainName, withFile } from "../../harness/program/job.ts";
import { firstLineOf } from "../../harness/program/line-code.ts";
import { backendOf } from "../../harness/program/machines.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { LineFollower } from "../editor/line-follower.ts";
import { buildInBackground } from "../machine/builder.ts";
import { LiveChecks } from "../machine/live-checks.ts";
import { LiveMachine, type Move, type Speed } from "../machine/live-machine.ts";
import { LiveModels } from "../machine/live-models.ts";
import { PAGE } from "../machine/page.ts";
import { shelves } from "../storage.ts";

/** A program's files as they have been typed. */
export interface Typing {
  readonly typed: ReadonlySignal<Job>;
  readonly edited: ReadonlySignal<boolean>;
  write(name: string, text: string): void;
  revert(): void;
}

export const SPEEDS = { slow: { steps: 1.6 }, fast: { steps: 20 }, full: { times: 1 } } satisfies Record<string, Speed>;

const HISTORY = { megabytes: 32 };
const TYPING_PAUSE_MS = 500;

function shownFile(job: Job): string {
  const isImage = backendOf(job.machine).recogniseImage?.(bytesOf(mainContent(job)));
  return (isImage && firstLineOf(build(job))?.file) || mainName(job);
}

/** A student's version of a lesson's main file. It is stored under `keptAs`, if that is given. */
export function answerTo(job: Job, keptAs?: string): Typing {
  const answer = signal(keptAs === undefined ? undefined : shelves.answers.read(keptAs));
  const change = (text: string | undefined): void => {
    answer.value = text === textIn(mainContent(job)) ? undefined : text;
    if (keptAs !== undefined) shelves.answers.write(keptAs, answer.value);
  };
  return {
    typed: computed(() => (answer.value === undefined ? job : withFile(job, mainName(job), answer.value))),
    edited: computed(() => answer.value !== undefined),
    write: (_, text) => change(text),
    revert: () => change(undefined),
  };
}

/** A program in a lesson or on the workbench. Its machine starts again a moment after each edit. */
export class StudiedProgram {
  readonly live = new LiveMachine(PAGE);
  readonly models = new LiveModels(this.live);
  readonly checks = new LiveChecks(this.live);
  readonly typing: Typing;
  readonly view: MachineView;
  /** The main file, or for a compiled program the source that has `main`. */
  readonly file = computed(() => shownFile(this.typing.typed.value));
  /** Undefined for a program that is not source, such as a tape. */
  readonly text = computed(() => textIn(this.typing.typed.value.files.get(this.file.value)));
  readonly breakpoints = signal<readonly number[]>([]);
  /** Where the stack pointer began. */
  stackBase = 0;
  private readonly controls: Spec["controls"];
  private readonly follower = new LineFollower();
  private started: { job: Job; ready: Promise<void> } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(typing: Typing, controls: Spec["controls"], view: MachineView) {
    this.typing = typing;
    this.controls = controls;
    this.view = view;
    this.live.setSpeed(SPEEDS[view.speed ?? "slow"]);
    this.models.show(view.pipeline ? "pipeline" : view.cache && "cache", modelSettingsOf(view));
    this.reset();
  }

  /** Without a text, it undoes all edits. */
  edit(text?: string): void {
    if (text === undefined) this.typing.revert();
    else this.typing.write(mainName(this.typing.typed.value), text);
    this.close();
    this.timer = setTimeout(() => this.reset(), TYPING_PAUSE_MS);
  }

  reset(): Promise<void> {
    const job = this.typing.typed.peek();
    this.close();
    const ready = this.live
      .adopt((signal) => this.start(job, signal), this.controls)
      .then(() => this.setBreakpoints(this.breakpoints.value));
    this.started = { job, ready };
    return ready;
  }

  setBreakpoints(lines: readonly number[]): void {
    const file = this.file.value;
    this.breakpoints.value = lines;
    this.live.setBreakpoints(lines.map((line) => ({ file, line })));
  }

  followEdit(edit: Transaction): void {
    const marks = this.breakpoints.value.map((line) => ({ line }));
    this.setBreakpoints([...new Set(this.follower.follow(marks, edit).values())]);
  }

  async step(move: Move): Promise<void> {
    await this.upToDate();
    this.live.step(move);
  }

  /** From the start, if it has finished. */
  async run(): Promise<void> {
    await this.upToDate();
    if (this.live.ready && this.models.finished) await this.reset();
    this.live.run(this.models.runMoves);
  }

  /** Leaves nothing pending. */
  close(): void {
    this.live.close();
    clearTimeout(this.timer);
    this.started = undefined;
  }

  /** The text may also have been changed in another tab. */
  private upToDate(): Promise<void> {
    return this.started?.job === this.typing.typed.peek() ? this.started.ready : this.reset();
  }

  private async start(job: Job, signal: AbortSignal): Promise<Emulator> {
    await buildInBackground(job, signal);
    const emulator = await Emulator.start(job, HISTORY);
    signal.throwIfAborted();
    runToStartingPoint(emulator, this.view.from);
    this.models.origin = { cycles: emulator.cycles, instructions: emulator.instructions };
    this.stackBase = emulator.register(emulator.cpu.architecture.convention.stackPointer);
    return emulator;
  }
}
