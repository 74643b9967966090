import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Content } from "../../cores/support/files.ts";
import { sameVersion, type Version, withVersion } from "../../harness/edits/draft.ts";
import { mergeVersions } from "../../harness/edits/merge.ts";
import { type Job, mainName, singleFileJob, withFile } from "../../harness/program/job.ts";
import { notify } from "../ui/notices.tsx";
import type { Entry } from "./entry.ts";

/** Stands in while an entry cannot be opened. */
const NO_JOB: Job = { ...singleFileJob("", "", ""), files: new Map() };

/** The user's editable copy of an entry's job. It outlives the entry and the view. */
export class Edits {
  /** The entry as it was last built. */
  readonly entry: Signal<Entry>;
  /** The job as typed. Its file names are those of diagnostics and of the source map. */
  readonly typed: Signal<Job>;
  /** What the edits were made to. */
  readonly base: Signal<Job>;
  /** The name of the file that is shown. */
  readonly current: Signal<string>;
  /** What the entry runs. */
  readonly built = computed((): Job => this.entry.value.spec?.job ?? this.typed.value);
  readonly unbuilt = computed((): boolean => !sameVersion(this.typed.value, this.built.value));
  readonly edited = computed((): boolean => !sameVersion(this.typed.value, this.base.value));
  unedited: Entry;
  private readonly putOnBench: (entry: Entry) => void;

  constructor(unedited: Entry, putOnBench: (entry: Entry) => void) {
    const job = unedited.spec?.job ?? NO_JOB;
    this.unedited = unedited;
    this.putOnBench = putOnBench;
    this.entry = signal(unedited);
    this.base = signal(job);
    this.typed = signal(job);
    this.current = signal(mainName(job));
  }

  change(changes: Partial<Version>, show = this.current.peek()): void {
    const job = withVersion(this.base.peek(), { ...this.typed.peek(), ...changes });
    batch(() => {
      this.typed.value = job;
      this.current.value = job.files.has(show) ? show : mainName(job);
    });
  }

  /** Adds the file if it is new. */
  write(name: string, content: Content): void {
    this.change(withFile(this.typed.peek(), name, content));
  }

  rename(from: string, to: string): void {
    const job = this.typed.peek();
    const renamed = (name: string): string => (name === from ? to : name);
    const files = new Map(Array.from(job.files, ([name, content]) => [renamed(name), content]));
    this.change({ path: renamed(mainName(job)), files }, renamed(this.current.peek()));
  }

  /** Any but the main file. */
  remove(name: string): void {
    this.change({ files: new Map([...this.typed.peek().files].filter(([each]) => each !== name)) });
  }

  revert(): void {
    this.change(this.base.peek());
  }

  /** Puts what is typed on the bench, errors or not. Without changes, the entry stays. */
  apply(): Entry {
    if (this.unbuilt.peek()) batch(() => this.putOnBench(this.rebuild()));
    return this.entry.peek();
  }

  /** Brings `entry` up to date with what is typed, and leaves the bench alone. */
  rebuild(): Entry {
    const [{ unedited }, job] = [this, this.typed.peek()];
    const { spec } = unedited;
    if (!spec || !this.unbuilt.peek()) return this.entry.peek();
    const edited = { ...unedited, title: this.title, spec: { ...spec, job }, past: undefined, unedited };
    this.entry.value = sameVersion(job, spec.job) ? unedited : edited;
    return this.entry.peek();
  }

  get title(): string {
    const { source, title } = this.unedited;
    if (source === "created") return mainName(this.typed.peek());
    return source !== "earlier" && this.edited.peek() ? `${title} (edited)` : title;
  }

  /** Moves the edits onto a new version of a served file. While that cannot be opened, they wait. */
  follow(served: Entry): void {
    this.entry.value = served;
    if (!served.spec) return;
    const old = this.base.peek();
    this.unedited = served;
    this.base.value = served.spec.job;
    this.merge(old, this.typed.peek(), served.spec.job, "on disk");
  }

  /** Takes on the changes that were made to another copy of the program. */
  takeChangesOf({ base, typed }: Edits): void {
    this.merge(base.peek(), typed.peek(), this.typed.peek(), "in the opened file");
  }

  merge(common: Version, mine: Version, theirs: Version, where: string): void {
    const { version, clashes } = mergeVersions(common, mine, theirs);
    this.change(version);
    const words = clashes.map(
      ({ name, copy }) => `You changed lines of ${name} that were also changed ${where}. Your version is now ${copy}.`,
    );
    if (words.length > 0) notify(words.join("\n"));
  }
}
