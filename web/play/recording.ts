// A play-through as a spec. It is one of the user's programs from the moment that it exists, so nothing discards it.
import { baseName } from "../../cores/support/files.ts";
import { freeName } from "../../harness/edits/draft.ts";
import type { Job } from "../../harness/program/job.ts";
import { type RecordedOrigin, recordedOrigin } from "../../harness/scenario/recorded-origin.ts";
import { recordedSpec } from "../../harness/scenario/recording.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import { addOpened, entries, keptPrograms } from "../programs/bench.ts";
import { type Entry, openEntry } from "../programs/entry.ts";
import { filesBeside } from "../programs/given-files.ts";
import { SHIPPED_SPECS } from "../programs/shipped.ts";

export class Recording {
  /** Of its file, and its id among the user's programs. */
  readonly name: string;
  /** The files that it must be saved beside. */
  readonly beside: readonly string[];
  yaml = "";
  private keptYaml = "";
  private readonly entry: Entry;
  private readonly head: object;

  constructor(entry: Entry, job: Job) {
    const taken = [...entries.peek(), ...keptPrograms()].map(({ id }) => id);
    const stem = baseName(entry.overrides.program ?? entry.path).replace(/\.[^.]*$/, "");
    this.name = freeName(`${stem}-recording.yaml`, (each) => taken.includes(each));
    this.entry = entry;
    ({ head: this.head, beside: this.beside } = originOf(entry, job));
  }

  /** Writes down the run so far. */
  capture(live: LiveMachine): void {
    this.yaml = recordedSpec(live.emulator, {
      name: "plays as it did when recorded",
      head: this.head,
      controls: this.entry.spec?.controls ?? {},
      isFrameEnd: (cycle) => live.isFrameEnd(cycle),
    });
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
