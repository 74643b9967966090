import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, relative, resolve } from "node:path";
import { baseName, normalisePath } from "../../../cores/support/files.ts";
import { freeName } from "../../edits/draft.ts";
import { UsageError } from "../../errors.ts";
import { type Exploration, explore as search } from "../../explore/explore.ts";
import { modelAnswerOf, prepareQuest } from "../../explore/prepare.ts";
import type { WrittenPlay } from "../../explore/write-up.ts";
import { isSpecPath } from "../../program/file-set.ts";
import { buildOrThrow, type Job } from "../../program/job.ts";
import { specText } from "../../scenario/recording.ts";
import type { Failure } from "../../scenario/results.ts";
import { ScenarioRunner } from "../../scenario/runner.ts";
import { loadSpec, type Spec } from "../../spec/spec.ts";
import { writeAtomically } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { clearProgress, progressLine } from "../io/progress.ts";
import { EXIT, say } from "../io/terminal.ts";
import { type CommonFlags, openTarget, overridesOf, withOriginal } from "../target.ts";
import { startThread } from "../threads.ts";
import { describeProgress, type Saved, showExploration } from "./explore-report.ts";

export interface ExploreFlags extends CommonFlags {
  reach?: string;
  maximize?: string;
  seconds?: number;
  moves?: number;
  out?: string;
  cover?: string;
  json?: boolean;
  jobs?: number;
}

const DEFAULT_SECONDS = 30;
/** All must fit in 1 GB. A thread takes about 70 MB, and more if it holds an interpreter in the place of a CPU. */
const MOST_THREADS = { cpu: 8, interpreter: 4 };

export async function explore(name: string, givenFlags: ExploreFlags): Promise<number> {
  const flags = await withOriginal(name, givenFlags);
  const { reach, maximize, moves, seconds = moves === undefined ? DEFAULT_SECONDS : undefined } = flags;
  const host = new DiskHost([flags.out, flags.cover]);
  const spec = await openTarget(name, flags, host);
  const mostThreads = buildOrThrow(spec.job).architecture ? MOST_THREADS.cpu : MOST_THREADS.interpreter;
  const isCompared =
    flags.program !== undefined && !givenFlags.original && reach === undefined && maximize === undefined;
  const model = isCompared && isSpecPath(spec.path) ? await modelAnswer(spec, flags, host) : undefined;
  const { quest, notes } = prepareQuest(spec, { reach, maximize, model });
  for (const note of notes) say(`note: ${note}`);
  const misnamed = [flags.out, flags.cover].find((path) => path && !isSpecPath(path));
  if (misnamed) throw new UsageError(`${misnamed}: a spec's name must end in .yaml`);
  host.checkOutputs();

  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();
  process.once("SIGINT", interrupt);
  const showProgress = progressLine();
  const result = await search(quest, {
    seed: spec.job.seed,
    moves,
    seconds,
    threads: flags.jobs ?? Math.min(availableParallelism(), mostThreads),
    startThread: () => startThread("explore"),
    cover: flags.cover !== undefined,
    signal: interrupted.signal,
    onProgress: (progress) => showProgress(describeProgress(progress), 1000 * progress.seconds),
  }).finally(clearProgress);

  const saved = await saveAll(result, spec, flags, host);
  process.off("SIGINT", interrupt);
  showExploration(result, saved, spec, flags);
  return result.failures.length > 0 || (reach !== undefined && !result.goal) ? EXIT.failed : EXIT.fine;
}

async function modelAnswer({ path }: Spec, flags: ExploreFlags, host: DiskHost): Promise<Job | undefined> {
  try {
    return await modelAnswerOf(loadSpec(path, host, { ...overridesOf(flags), program: undefined }), host);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    say(`note: there is no model answer to compare with: ${error.message.split("\n")[0]}`);
    return undefined;
  }
}

/** `--out` gets what was asked for, or else the worst failure. The others go beside it, and overwrite nothing. */
async function saveAll(
  result: Exploration,
  spec: Spec,
  flags: ExploreFlags,
  host: DiskHost,
): Promise<Map<WrittenPlay, Saved>> {
  const { goal, best, failures, cover } = result;
  const usual = flags.out ?? `${baseName(flags.program ?? spec.path).replace(/\.\w+$/, "")}-found.yaml`;
  const write = (path: string, plays: readonly WrittenPlay[]): void => {
    const scenarios = plays.map(({ scenario }) => scenario);
    writeAtomically(path, specText(headFor(path, spec, flags, host), scenarios));
  };
  const saved = new Map<WrittenPlay, Saved>();
  for (const play of [goal ?? [], best ?? [], failures].flat()) {
    const path = (saved.size === 0 && flags.out) || freeName(usual.replace(/\.\w+$/, ".yaml"), existsSync);
    write(path, [play]);
    saved.set(play, { path, ...(await replay(path)) });
  }
  if (cover && flags.cover !== undefined) write(flags.cover, cover);
  return saved;
}

/** The keys by which a spec at `path` finds what was explored. */
function headFor(path: string, spec: Spec, flags: ExploreFlags, { shipped }: DiskHost): object {
  const from = (file: string): string => normalisePath(relative(dirname(resolve(path)), resolve(file)));
  const isSpec = isSpecPath(spec.path);
  const [shippedName] = [...shipped].find(([, each]) => each === spec.path) ?? [];
  return {
    title: `${spec.title}, explored`,
    extends: isSpec ? (shippedName ?? from(spec.path)) : undefined,
    machine: isSpec ? flags.machine : spec.job.machine,
    program: isSpec && flags.program === undefined ? undefined : from(spec.job.path),
    options: overridesOf(flags).options,
    seed: flags.seed,
  };
}

/** Runs the written file as `retrobench test` would. */
async function replay(path: string): Promise<{ scenario: string; failure?: Failure }> {
  const host = new DiskHost();
  const spec = loadSpec(path, host);
  const { name, failure } = await new ScenarioRunner(spec, { files: host }).test(spec.scenarios[0]);
  return { scenario: name, failure };
}
