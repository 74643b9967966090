/**
 * The built page has this in the place of `cores/registry.ts` and `readers.ts`, so that its first screen loads only
 * three machines, and specs that were read when the page was built.
 */
import { GAMES } from "shipped:first";
import type { Backend } from "../../cores/backend.ts";
import { dcpu16 } from "../../cores/dcpu16/backend.ts";
import { mips } from "../../cores/mips/backend.ts";
import { spectrum } from "../../cores/spectrum/backend.ts";
import { pathBeside } from "../../cores/support/files.ts";
import { readProgram } from "../../harness/program/job.ts";
import type { Spec, SpecHost } from "../../harness/spec/spec.ts";
import { quickToBuild } from "../machine/builder.ts";
import type * as Readers from "./readers.ts";
import type { SpecToPlay } from "./spec-to-play.ts";

export let BACKENDS: readonly Backend[] = [dcpu16, mips, spectrum];
export let MACHINE_IDS: readonly string[] = BACKENDS.map(({ id }) => id);

export let loadSpec: typeof Readers.loadSpec;
export let jobOf: typeof Readers.jobOf;
export let readKept: typeof Readers.readKept;
export let writeKept: typeof Readers.writeKept;
export let readKeptFiles: typeof Readers.readKeptFiles;
export let writeKeptFiles: typeof Readers.writeKeptFiles;

/** Reading a game's whole spec takes longer than starting the game, so each of these is read when it is first used. */
const READ_LATER: Record<Exclude<keyof Spec, keyof SpecToPlay>, true> = {
  model: true,
  provided: true,
  legend: true,
  setup: true,
  always: true,
  checks: true,
  scenarios: true,
};

export function loadShippedSpec(path: string, host: SpecHost): Spec {
  const game = GAMES.find(({ name }) => host.shipped.get(name) === path);
  if (!game) return loadSpec(path, host);
  const toPlay = game.spec as SpecToPlay;
  const { names, ...settings } = toPlay.job;
  const files = new Map(names.map((name) => [name, readProgram(pathBeside(settings.path, name), host)]));
  const job = { ...settings, files };
  const spec: Partial<Spec> = { ...toPlay, job };
  // Otherwise the first screen would fetch the worker that builds, with all the machines in it.
  quickToBuild.add(files);
  let whole: Spec | undefined;
  for (const key of Object.keys(READ_LATER) as (keyof Spec)[]) {
    const get = (): unknown => {
      whole ??= loadSpec(path, host);
      return whole[key];
    };
    Object.defineProperty(spec, key, { get, enumerable: true });
  }
  return spec as Spec;
}

export async function loadLaterCode(): Promise<void> {
  const [registry, readers] = await Promise.all([import("../../cores/registry.ts"), import("./readers.ts")]);
  ({ BACKENDS, MACHINE_IDS } = registry);
  ({ loadSpec, jobOf, readKept, writeKept, readKeptFiles, writeKeptFiles } = readers);
}
