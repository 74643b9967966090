import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Program } from "../../cores/backend.ts";
import type { Content } from "../../cores/support/files.ts";
import { type Draft, draftOf, sameDraft, withDraft } from "../../harness/edits/draft.ts";
import { mergeDrafts } from "../../harness/edits/merge.ts";
import { Revisions } from "../../harness/edits/revisions.ts";
import type { KeptProgram } from "../../harness/formats/kept-program.ts";
import { build } from "../../harness/program/job.ts";
import { route } from "../shell/route.ts";
import { notify } from "../ui/notices.tsx";
import { addEntry, entries, replaceEntry } from "./bench.ts";
import type { Entry } from "./entry.ts";
import { keyOf, load, store } from "./storage.ts";

const STORE_DELAY_MS = 250;
const NO_DRAFT: Draft = { main: "", files: new Map(), options: {} };

/** The originals that a project has been given. Asking for the project of an old one must not bring it back. */
const met = new WeakSet<Entry>();

/** The user's editable copy of an entry's files. It outlives the entry, the view and the page. */
export class Project {
  /** The entry as it was last put on the bench. */
  readonly entry: Signal<Entry>;
  /** The files and options as typed. File names are those of diagnostics and of the source map. */
  readonly draft: Signal<Draft>;
  /** The name of the file that is shown. */
  readonly current: Signal<string>;
  /** What the entry runs. */
  readonly built: ReadonlySignal<Draft>;
  /** The draft differs from what is on the bench. */
  readonly unbuilt: ReadonlySignal<boolean>;
  /** The draft differs from the original. */
  readonly edited: ReadonlySignal<boolean>;
  /** Why the edits would not survive the page, if they would not. */
  readonly unstored = signal<string | undefined>(undefined);
  private readonly key: string;
  private readonly base: Signal<Draft>;
  /** The latest version of the original that could be opened. */
  private unedited: Entry;
  private readonly revisions: Revisions;
  private created: boolean;
  private onBench: boolean;
  private closed = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(entry: Entry, onBench: boolean) {
    this.onBench = onBench;
    this.key = keyOf(entry.id, entry);
    this.unedited = entry.edit?.unedited ?? entry;
    met.add(this.unedited);
    const kept = load(this.key);
    const base = baseOf(this.unedited) ?? kept?.base ?? NO_DRAFT;
    const draft = kept?.draft ?? base;
    this.revisions = new Revisions(kept?.revisions ?? [], draft);
    this.created = kept?.source === "created";
    this.entry = signal(entry);
    this.base = signal(kept?.base ?? base);
    this.draft = signal(draft);
    this.current = signal(draft.main);
    this.built = computed(() => this.entry.value.edit?.draft ?? this.base.value);
    this.unbuilt = computed(() => !sameDraft(this.draft.value, this.built.value));
    this.edited = computed(() => !sameDraft(this.draft.value, this.base.value));
    // A shipped game changes only with a new release, which must not touch the user's version of it.
    if (kept?.source === "shipped") this.base.value = base;
    else this.rebase(base);
  }

  change(changes: Partial<Draft>, show = this.current.peek()): void {
    const draft = { ...this.draft.peek(), ...changes };
    batch(() => {
      this.draft.value = draft;
      this.current.value = draft.files.has(show) ? show : draft.main;
    });
    this.timer ??= setTimeout(() => this.flush(), STORE_DELAY_MS);
  }

  /** Adds the file if it is new. */
  write(name: string, content: Content): void {
    this.change({ files: new Map(this.draft.peek().files).set(name, content) });
  }

  rename(from: string, to: string): void {
    const { main, files } = this.draft.peek();
    const renamed = (name: string): string => (name === from ? to : name);
    const moved = new Map(Array.from(files, ([name, content]) => [renamed(name), content]));
    this.change({ main: renamed(main), files: moved }, renamed(this.current.peek()));
  }

  /** Any but the main file. */
  remove(name: string): void {
    this.change({ files: new Map([...this.draft.peek().files].filter(([each]) => each !== name)) });
  }

  revert(): void {
    this.change(this.base.peek());
  }

  /** Builds the draft, and leaves the bench alone. Undefined for an entry that could not be opened. */
  build(): Program | undefined {
    const { spec } = this.unedited;
    return spec && build(withDraft(spec.job, this.draft.peek()));
  }

  /** Puts the draft on the bench, errors or not, as a new entry with the same id. Without changes, the entry stays. */
  apply(place: (entry: Entry) => void = addEntry): Entry {
    const { unedited } = this;
    if (!this.unbuilt.peek() || !unedited.spec) return this.entry.peek();
    const draft = this.draft.peek();
    const job = withDraft(unedited.spec.job, draft);
    const titled = (title: string): string => (this.created ? draft.main : `${title} (edited)`);
    const spec = { ...unedited.spec, title: titled(unedited.spec.title), job };
    const entry = this.edited.peek()
      ? { ...unedited, title: titled(unedited.title), spec, edit: { draft, unedited } }
      : unedited;
    batch(() => {
      this.entry.value = entry;
      place(entry);
    });
    return entry;
  }

  /** It exists nowhere else, so it is kept even before it is edited. */
  markCreated(): void {
    this.created = true;
    this.keep();
  }

  /** The bench has changed, and this is now its version of the program, if it has one. */
  follow(entry: Entry | undefined): void {
    const [arrived, left] = [entry !== undefined && !this.onBench, !entry && this.onBench];
    this.onBench = entry !== undefined;
    if (arrived || left) {
      this.closed = left;
      if (load(this.key)?.closed === !left) this.keep();
    }
    if (!entry || (entry === this.entry.peek() && !arrived)) return;
    if (this.take(entry) && !entry.edit) this.apply(replaceEntry);
  }

  /** Moves the edits onto another version of the original. False if that could not be opened. */
  take(entry: Entry): boolean {
    const unedited = entry.edit?.unedited ?? entry;
    const base = unedited === this.unedited ? this.base.peek() : baseOf(unedited);
    met.add(unedited);
    this.entry.value = entry;
    if (!base) return false;
    this.unedited = unedited;
    this.rebase(base);
    return true;
  }

  /** Takes in what another tab has stored. */
  pull(): void {
    const kept = load(this.key);
    if (!kept) return;
    const common = this.revisions.commonWith(kept.revisions);
    if (common === this.revisions.latest && sameDraft(common, kept.draft)) return;
    this.revisions.note(kept.revisions, kept.draft);
    this.merge(common, kept.draft, "another tab");
  }

  /** Stores now what would be stored in a moment. */
  flush(): void {
    if (this.timer === undefined) return;
    this.pull();
    clearTimeout(this.timer);
    this.timer = undefined;
    // Writing back what another tab wrote would start the two answering each other.
    const kept = load(this.key);
    if (!kept || !sameDraft(kept.draft, this.draft.peek()) || !sameDraft(kept.base, this.base.peek())) this.keep();
  }

  private keep(): void {
    const { id, path, overrides, files, served, spec } = this.unedited;
    if (!spec) return;
    this.pull();
    const source = this.created ? "created" : served ? "served" : files.size > 0 ? "opened" : "shipped";
    const [base, draft] = [this.base.peek(), this.draft.peek()];
    const kept: KeptProgram = {
      id,
      title: this.created ? draft.main : this.unedited.title,
      machine: spec.job.machine,
      origin: { path, overrides, files: served ? new Map() : files },
      source,
      closed: this.closed,
      base,
      draft,
      revisions: this.revisions.next(Math.random().toString(36).slice(2)),
    };
    const refusal = store(this.key, this.created || this.edited.peek() ? kept : undefined);
    if (refusal === undefined) this.revisions.note(kept.revisions, draft);
    else if (!this.unstored.peek()) notify(`${refusal} Your edits last until this page closes: save them as files.`);
    this.unstored.value = refusal;
  }

  private rebase(base: Draft): void {
    const old = this.base.peek();
    this.base.value = base;
    if (!sameDraft(old, base)) this.merge(old, base, "the original");
  }

  private merge(common: Draft, theirs: Draft, where: string): void {
    const { draft, clashes } = mergeDrafts(common, this.draft.peek(), theirs);
    this.change(draft);
    const words = clashes.map(
      ({ name, copy }) =>
        `The same lines of ${name} were changed here and in ${where}. This page's version is now ${copy}.`,
    );
    if (words.length > 0) notify(words.join("\n"));
  }
}

function baseOf(unedited: Entry): Draft | undefined {
  return unedited.spec && draftOf(unedited.spec.job);
}

const projects = new Map<string, Project>();

/** The same project for every version of an entry, edited or not. */
export function projectOf(entry: Entry): Project {
  const key = keyOf(entry.id, entry);
  let project = projects.get(key);
  if (!project) {
    project = new Project(entry, entries.peek().includes(entry));
    projects.set(key, project);
  } else if (!met.has(entry.edit?.unedited ?? entry) && !entries.peek().includes(entry)) project.take(entry);
  return project;
}

/** Whether opening the entry would bring up a version of the user's in its place. */
export function hasEdits(entry: Entry): boolean {
  const key = keyOf(entry.id, entry);
  return projects.get(key)?.edited.peek() || load(key) !== undefined;
}

/** Drops the edits that are kept under a key from this page. */
export function forgetProject(key: string): void {
  projects.delete(key);
}

entries.subscribe((bench) => {
  const byKey = new Map(bench.map((entry) => [keyOf(entry.id, entry), entry]));
  for (const [key, entry] of byKey) if (!projects.has(key) && load(key)) projects.set(key, new Project(entry, false));
  for (const [key, project] of projects) project.follow(byKey.get(key));
});

// Whoever fixes a line and goes to Play or Tests expects to find the fix there.
computed(() => route.value.view).subscribe(() => {
  for (const project of projects.values())
    if (project.unbuilt.peek() && entries.peek().includes(project.entry.peek()) && project.build()?.ok)
      project.apply(replaceEntry);
});

function flushAll(): void {
  for (const project of projects.values()) project.flush();
}

addEventListener("storage", ({ key }) => projects.get(key?.replace(/\++$/, "") ?? "")?.pull());
addEventListener("pagehide", flushAll);
document.addEventListener("visibilitychange", flushAll);
addEventListener("beforeunload", (event) => {
  flushAll();
  if ([...projects.values()].some(({ unstored }) => unstored.peek())) event.preventDefault();
});
