import * as z from "zod";
import type { Emulator } from "../emulator/emulator.ts";
import { build, checkedOptions, type Job, mainName } from "../program/job.ts";
import { backendOf } from "../program/machines.ts";
import { CONTROLS } from "../spec/schema.ts";
import type { Spec } from "../spec/spec.ts";
import { type Past, POWER_ON, pastOf } from "./replay.ts";
import {
  checkMachine,
  damaged,
  type Format,
  filesSchema,
  nameSchema,
  optionsSchema,
  readStored,
  storedFiles,
  wordSchema,
  writeStored,
} from "./stored.ts";
import { pastSchema, storedPast } from "./stored-inputs.ts";

/**
 * What a save state or a link holds. It has no snapshot, whose layout may change, and names nothing that is shipped,
 * whose source may: the state is reached by running the program again with its input.
 */
export interface SavedRun extends Job, Pick<Spec, "title" | "controls"> {
  /** What this release made of the options that were left out. */
  picked?: Job["options"];
  past: Past;
}

const FORMAT: Format = { name: "retrobench-state", version: 1 };

const control = z.object({
  key: z.string().max(100),
  hold: z.number().min(0).max(10_000).optional(),
  label: z.string().optional(),
});

export const controlsSchema = z.object(Object.fromEntries(CONTROLS.map((name) => [name, control.optional()])));

const schema = z.object({
  title: z.string(),
  machine: nameSchema,
  main: nameSchema.regex(/^[^\\/]*$/, "expected a name without a folder"),
  options: optionsSchema,
  picked: optionsSchema.optional(),
  seed: wordSchema,
  stdin: z.string().optional(),
  controls: controlsSchema,
  files: filesSchema,
  past: pastSchema,
});

export function captureRun(emulator: Emulator, about: Pick<Spec, "title" | "controls">): SavedRun {
  return { ...runAtPowerOn(emulator.job, about), picked: emulator.program.picked, past: pastOf(emulator) };
}

/** For a job that has not run. It may have errors. */
export function runAtPowerOn(job: Job, { title, controls }: Pick<Spec, "title" | "controls">): SavedRun {
  // Defaults are written out, since a later release may have others.
  const options = checkedOptions(job.machine, job.options);
  return { ...job, path: mainName(job), options, title, controls, past: POWER_ON };
}

export function writeRun(run: SavedRun, what = "save state"): string {
  const { title, machine, options, picked, stdin, controls } = run;
  const [main, seed] = [mainName(run), run.seed >>> 0];
  const past = storedPast(run.past);
  const data = { title, machine, main, options, picked, seed, stdin, controls, files: storedFiles(run.files), past };
  return writeStored(FORMAT, what, schema, data);
}

/** Throws a `UsageError` whose message is for the user. */
export function readRun(text: string, what = "save state"): SavedRun {
  const { main, ...run } = readStored(FORMAT, what, schema, text);
  if (!run.files.has(main)) throw damaged(what, "its main file is missing");
  checkMachine(what, run.machine, { ...run.options, ...run.picked });
  return { ...run, path: main };
}

export function jobOf(run: SavedRun): Job {
  const { machine, path, files, seed, stdin } = run;
  return { machine, path, files, options: optionsOf(run), seed, stdin };
}

/** Options that were left out stay so, and follow edits to the source, unless this release would pick differently. */
function optionsOf(run: SavedRun): Job["options"] {
  const { options } = run;
  const picked = { ...(run.past && formerDefaults(run)), ...run.picked };
  const names = Object.keys(picked);
  if (names.length === 0) return options;
  const now = build(run).picked;
  return names.every((name) => (now?.[name] ?? formerDefaults(run)[name]) === picked[name])
    ? options
    : { ...options, ...picked };
}

function formerDefaults({ machine, options }: SavedRun): Job["options"] {
  const table = Object.entries(backendOf(machine).options);
  const changed = table.filter(([name, { formerly }]) => formerly !== undefined && options[name] === undefined);
  return Object.fromEntries(changed.map(([name, { formerly }]) => [name, formerly]));
}
