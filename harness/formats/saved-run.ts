import * as z from "zod";
import type { Content } from "../../cores/support/files.ts";
import { type Draft, draftOf, freeName } from "../edits/draft.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { build, checkedOptions, type Job } from "../program/job.ts";
import { CONTROLS, SPEC_VERSION } from "../spec/schema.ts";
import type { Spec } from "../spec/spec.ts";
import { type Past, pastOf } from "./replay.ts";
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
import { cyclesSchema, inputsSchema, storedInputs } from "./stored-inputs.ts";

/**
 * What a save state or a link holds. It has no snapshot, whose layout may change, and names nothing that is shipped,
 * whose source may: the state is reached by running the program again with its input.
 */
export interface SavedRun extends Draft, Pick<Spec, "title" | "controls"> {
  machine: string;
  /** What this release made of the options that were left out. */
  picked?: Job["options"];
  seed: number;
  stdin?: string;
  past: Past;
}

const FORMAT: Format = { name: "retrobench-state", version: 1 };

const control = z.object({
  key: z.string().max(100),
  hold: z.number().min(0).max(10_000).optional(),
  label: z.string().optional(),
});

const schema = z.object({
  title: z.string(),
  machine: nameSchema,
  main: nameSchema.regex(/^[^\\/]*$/, "expected a name without a folder"),
  options: optionsSchema,
  picked: optionsSchema.optional(),
  seed: wordSchema,
  stdin: z.string().optional(),
  controls: z.object(Object.fromEntries(CONTROLS.map((name) => [name, control.optional()]))),
  files: filesSchema,
  past: z
    .object({
      position: cyclesSchema,
      end: cyclesSchema,
      instructions: cyclesSchema,
      stopped: z.boolean(),
      inputs: inputsSchema,
    })
    .refine(
      ({ position, end, inputs }) => end >= Math.max(position, inputs.at(-1)?.cycle ?? 0),
      "the position or an input comes after the end",
    ),
});

export function captureRun(emulator: Emulator, { title, controls }: Pick<Spec, "title" | "controls">): SavedRun {
  const { job } = emulator;
  const { machine, seed, stdin } = job;
  // Defaults are written out, since a later release may have others.
  const options = checkedOptions(machine, job.options);
  const { main, files } = draftOf(job);
  return {
    main,
    files,
    options,
    picked: emulator.program.picked,
    title,
    controls,
    machine,
    seed: seed >>> 0,
    stdin,
    past: pastOf(emulator),
  };
}

export function writeRun(run: SavedRun, what = "save state"): string {
  const { title, machine, main, options, picked, seed, stdin, controls } = run;
  const past = { ...run.past, inputs: storedInputs(run.past.inputs) };
  const data = { title, machine, main, options, picked, seed, stdin, controls, files: storedFiles(run.files), past };
  return writeStored(FORMAT, what, schema, data);
}

/** Throws a `UsageError` whose message is for the user. */
export function readRun(text: string, what = "save state"): SavedRun {
  const run = readStored(FORMAT, what, schema, text);
  if (!run.files.has(run.main)) throw damaged(what, "its main file is missing");
  checkMachine(what, run.machine, { ...run.options, ...run.picked });
  return run;
}

/** The run's program as a spec among its files, which opens like any other. */
export function specFilesOf(run: SavedRun): { path: string; files: Map<string, Content> } {
  const { title, machine, main: program, seed, stdin, controls } = run;
  const options = optionsOf(run);
  const spec = { version: SPEC_VERSION, title, machine, program, options, seed, stdin, controls };
  const path = freeName("shared.yaml", (name) => run.files.has(name));
  // JSON is YAML.
  return { path, files: new Map(run.files).set(path, JSON.stringify(spec, undefined, 1)) };
}

/** Options that were left out stay so, and follow edits to the source, unless this release would pick differently. */
function optionsOf({ machine, main, files, options, picked = {}, seed }: SavedRun): Job["options"] {
  const names = Object.keys(picked);
  if (names.length === 0) return options;
  const now = build({ machine, path: main, files, options, seed }).picked;
  return names.every((name) => now?.[name] === picked[name]) ? options : { ...options, ...picked };
}
