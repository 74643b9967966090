/** What a search is asked to do. It is plain data, because every thread gets a copy. */
import type { CheckKind } from "../checks/findings.ts";
import type { Job } from "../program/job.ts";
import type { Expectations } from "../spec/expectations.ts";
import type { Spec } from "../spec/spec.ts";
import type { Action } from "./setup.ts";

export interface Quest {
  spec: Pick<Spec, "path" | "title" | "job" | "provided" | "controls" | "legend">;
  /** The steps that come before every play. */
  setup: readonly Action[];
  rules: readonly Expectations[];
  /** Left out, all of them. */
  checks?: readonly CheckKind[];
  reach?: Expectations;
  maximize?: string;
  /** The program whose screen and output are right. */
  model?: Job;
}

/** Moves from the end of the setup, by their numbers in the `Repertoire`. */
export type Path = readonly number[];

export type FailureKind = "fault" | "always" | "check" | "hang" | "difference";

/** Why a play goes no further. `over` is an ordinary end, such as an exit. */
export interface Ending {
  kind: FailureKind | "goal" | "over";
  /** Two endings with the same id are one discovery. */
  id: string;
  message: string;
  file?: string;
  line?: number;
  /** Of a hang: a label or an address that the program used to come back to. */
  label?: string | number;
}

export interface Discovery {
  ending: Ending;
  path: Path;
}
