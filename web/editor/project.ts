import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Program } from "../../cores/backend.ts";
import type { Content } from "../../cores/files.ts";
import { build } from "../../harness/job.ts";
import { type Draft, draftOf, sameDraft, withDraft } from "../../harness/share/draft.ts";
import { addEntry } from "../bench/bench.ts";
import type { Entry } from "../bench/entry.ts";
import { companionFiles } from "../bench/entry-files.ts";

/** The user's editable copy of an entry's files. It outlives the entry, the view and the page. */
export class Project {
  /** The entry as it was last put on the bench. */
  readonly entry: Signal<Entry>;
  /** The files and options as typed. File names are those of diagnostics and of the source map. */
  readonly draft: Signal<Draft>;
  /** The name of the file that is shown. */
  readonly current: Signal<string>;
  /** The draft differs from what is on the bench. */
  readonly unbuilt: ReadonlySignal<boolean>;
  private readonly base: Draft;

  constructor(entry: Entry) {
    this.base = entry.spec
      ? draftOf(entry.spec.job, companionFiles(entry))
      : { main: "", files: new Map(), options: {} };
    this.entry = signal(entry);
    this.draft = signal(this.base);
    this.current = signal(this.base.main);
    this.unbuilt = computed(() => !sameDraft(this.draft.value, this.entry.value.edit?.draft ?? this.base));
  }

  write(name: string, content: Content): void {
    const draft = this.draft.value;
    this.draft.value = { ...draft, files: new Map(draft.files).set(name, content) };
  }

  /** Builds the draft, and leaves the bench alone. Undefined for an entry that could not be opened. */
  build(): Program | undefined {
    const { spec } = this.entry.value;
    return spec && build(withDraft(spec.job, this.draft.value, this.base));
  }

  /** Puts the draft on the bench, errors or not, as a new entry with the same id. Without changes, the entry stays. */
  apply(): Entry {
    const entry = this.entry.value;
    const unedited = entry.edit?.unedited ?? entry;
    if (!this.unbuilt.value || !unedited.spec) return entry;
    const draft = this.draft.value;
    const spec = { ...unedited.spec, job: withDraft(unedited.spec.job, draft, this.base) };
    this.entry.value = { ...unedited, spec, edit: { draft, unedited } };
    addEntry(this.entry.value);
    return this.entry.value;
  }
}

const projects = new Map<string, Project>();

/** The same project for every version of an entry, edited or not. */
export function projectOf(entry: Entry): Project {
  const project = projects.get(entry.id) ?? new Project(entry);
  projects.set(entry.id, project);
  return project;
}
