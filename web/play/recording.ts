import type { Job } from "../../harness/program/job.ts";
import { recordedSpec } from "../../harness/scenario/recording.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import type { Entry } from "../programs/entry.ts";
import { WrittenSpec } from "../programs/written-spec.ts";

/** A play-through as a spec. */
export class Recording extends WrittenSpec {
  constructor(entry: Entry, job: Job) {
    super(entry, job, "recording");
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
}
