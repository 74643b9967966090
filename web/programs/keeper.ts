import { overlaid, sameVersion, type Version } from "../../harness/edits/draft.ts";
import { Revisions } from "../../harness/edits/revisions.ts";
import { attempt } from "../../harness/errors.ts";
import type { KeptProgram } from "../../harness/formats/kept-program.ts";
import { shelves } from "../storage.ts";
import type { Edits } from "./edits.ts";
import { type Entry, isOwn, keyOf } from "./entry.ts";
import { readKept, writeKept } from "./readers.ts";

const STORE_DELAY_MS = 250;

export interface StoredProgram {
  /** On the shelf. */
  name: string;
  /** Missing if it is damaged or from a newer release; `error` then says which. */
  kept?: KeptProgram;
  error?: string;
}

function storedProgram(name: string): StoredProgram {
  const text = shelves.programs.read(name);
  const { value: kept, error } = attempt(() => (text === undefined ? undefined : readKept(text)));
  return { name, kept, error };
}

/** In the order in which they were opened. */
export function storedPrograms(): StoredProgram[] {
  const opened = ({ kept }: StoredProgram): number => kept?.opened ?? 0;
  return shelves.programs
    .names()
    .map(storedProgram)
    .sort((a, b) => opened(a) - opened(b));
}

/** A record that cannot be read, or is of something else, is never written over: the entry gets a longer name. */
function recordFor(entry: Entry): StoredProgram {
  let name = keyOf(entry);
  const taken = shelves.programs.names().filter((each) => each.replace(/\++$/, "") === name);
  while (taken.includes(name)) name += "+";
  return taken.map(storedProgram).find(({ kept }) => kept?.source === entry.source) ?? { name };
}

/** Holds one program and its edits in step with their record in the browser's storage, which other tabs write too. */
export class Keeper {
  readonly edits: Edits;
  readonly name: string;
  private readonly revisions: Revisions;
  private closed: boolean;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly stopWatching: () => void;

  /** Gives `edits` what was stored for their entry. */
  constructor(edits: Edits) {
    const { name, kept } = recordFor(edits.unedited);
    this.edits = edits;
    this.name = name;
    this.closed = kept?.closed ?? false;
    // A shipped game changes only with a new release, which must not touch the user's version of it.
    if (kept?.base && (kept.source === "served" || kept.source === "earlier"))
      edits.base.value = overlaid(edits.base.peek(), kept.base);
    if (kept) edits.change(this.typedIn(kept));
    edits.rebuild();
    const first = edits.typed.peek();
    this.revisions = new Revisions(kept?.revisions ?? [], first);
    this.stopWatching = edits.typed.subscribe((typed) => {
      if (typed !== first) this.timer ??= setTimeout(() => this.flush(), STORE_DELAY_MS);
    });
  }

  /** Notes whether the program is off the bench. One that exists nowhere else is stored at once. */
  setClosed(closed: boolean): void {
    const isNew = isOwn(this.edits.unedited) && shelves.programs.read(this.name) === undefined;
    if (closed === this.closed && !isNew) return;
    this.closed = closed;
    this.pull();
    this.write();
  }

  /** Takes in what another tab has stored. */
  pull(): void {
    const { kept } = storedProgram(this.name);
    if (!kept) return;
    const [common, theirs] = [this.revisions.commonWith(kept.revisions), this.typedIn(kept)];
    if (common === this.revisions.latest && sameVersion(common, theirs)) return;
    this.revisions.note(kept.revisions, theirs);
    this.edits.merge(common, this.edits.typed.peek(), theirs, "in another tab");
  }

  /** Stores now what would be stored in a moment. */
  flush(): void {
    if (this.timer === undefined) return;
    this.pull();
    clearTimeout(this.timer);
    this.timer = undefined;
    // Writing back what another tab wrote would start the two answering each other.
    const { kept } = storedProgram(this.name);
    const { base, typed } = this.edits;
    const sameBase = !kept?.base || sameVersion(overlaid(base.peek(), kept.base), base.peek());
    if (!kept || !sameBase || !sameVersion(this.typedIn(kept), typed.peek())) this.write();
  }

  forget(): void {
    this.stopWatching();
    clearTimeout(this.timer);
    shelves.programs.write(this.name, undefined);
  }

  private typedIn({ base, draft }: KeptProgram): Version {
    return draft ? overlaid(this.edits.base.peek(), draft, base) : this.edits.base.peek();
  }

  private write(): void {
    const { unedited, title, base, typed, edited } = this.edits;
    const { source, spec, original } = unedited;
    const hasEdits = edited.peek() || source === "earlier";
    const kept: KeptProgram = {
      ...unedited,
      title: source === "created" ? title : unedited.title,
      machine: spec?.job.machine,
      files: isOwn(unedited) ? unedited.files : new Map(),
      replaces: original && keyOf(original),
      closed: this.closed,
      ...(hasEdits && { base: base.peek(), draft: typed.peek() }),
      revisions: this.revisions.next(Math.random().toString(36).slice(2)),
    };
    const { value: text, error } = attempt(() => (hasEdits || isOwn(unedited) ? writeKept(kept) : undefined));
    if (error === undefined) {
      shelves.programs.write(this.name, text);
      this.revisions.note(kept.revisions, typed.peek());
    } else shelves.programs.refuse(this.name, `${title} cannot be kept in the browser. ${error}`);
  }
}
