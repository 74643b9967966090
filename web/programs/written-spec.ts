// A spec that the page writes about a program. It is one of the user's programs once it is kept, so nothing discards it.
import { baseName, withoutExtension } from "../../cores/support/files.ts";
import type { Job } from "../../harness/program/job.ts";
import { type RecordedOrigin, recordedOrigin } from "../../harness/scenario/recorded-origin.ts";
import { addOpened, freeId } from "./bench.ts";
import { type Entry, openEntry } from "./entry.ts";
import { filesBeside } from "./given-files.ts";
import { SHIPPED_SPECS } from "./shipped.ts";

export class WrittenSpec {
  /** Of its file, and its id among the user's programs. */
  readonly name: string;
  /** The files that it must be saved beside. */
  readonly beside: readonly string[];
  yaml = "";
  protected readonly entry: Entry;
  protected readonly head: object;
  private keptYaml = "";

  /** `kind` ends its name, as in snake-recording.yaml. */
  constructor(entry: Entry, job: Job, kind: string) {
    this.name = freeId(`${writtenStem(entry, kind)}.yaml`);
    this.entry = entry;
    ({ head: this.head, beside: this.beside } = originOf(entry, job));
  }

  /** With the files that it needs, so that Tests can run it whatever becomes of the program. */
  keep(): void {
    const { name, entry, yaml, beside } = this;
    if (yaml === this.keptYaml) return;
    this.keptYaml = yaml;
    const needed = beside.length > 0 ? filesBeside(name, entry) : [];
    addOpened(openEntry({ path: name, files: new Map([...needed, [name, yaml]]) }), false);
  }
}

/** How the names of an entry's specs of one kind begin. */
export function writtenStem({ overrides, path }: Entry, kind: string): string {
  return `${withoutExtension(baseName(overrides.program ?? path))}-${kind}`;
}

function originOf({ path, title, overrides, run, unedited, spec }: Entry, job: Job): RecordedOrigin {
  return recordedOrigin(job, {
    path,
    title: unedited?.title ?? title,
    overrides: job.seed === spec?.job.seed ? overrides : { ...overrides, seed: job.seed },
    shipped: [...SHIPPED_SPECS].find(([, each]) => each === path)?.[0],
    run,
    edited: !!unedited,
  });
}
