import { availableParallelism } from "node:os";
import { pathBeside } from "../../../cores/support/files.ts";
import { plural } from "../../../cores/support/numerals.ts";
import { printable } from "../../../cores/support/printable.ts";
import { UsageError } from "../../errors.ts";
import { readAssignment } from "../../grading/assignment.ts";
import { newLanes, shareOut } from "../../lanes.ts";
import { byLine, mutantsOf, sampleOf } from "../../mutate/mutants.ts";
import { type Baseline, baselineOf, type MutationSetup, type Verdict } from "../../mutate/tester.ts";
import { isSpecPath } from "../../program/file-set.ts";
import { buildOrThrow } from "../../program/job.ts";
import { backendOf } from "../../program/machines.ts";
import { selectScenarios } from "../../scenario/runner.ts";
import { DiskHost } from "../io/disk-host.ts";
import { progressBar } from "../io/progress.ts";
import { EXIT, print, printJson } from "../io/terminal.ts";
import { type CommonFlags, locate, overridesOf } from "../target.ts";
import { startThread } from "../threads.ts";

export interface MutateFlags extends CommonFlags {
  tag?: string[];
  lines?: [first: number, last: number];
  sample?: number;
  json?: boolean;
  jobs?: number;
}

export async function mutate(name: string, flags: MutateFlags): Promise<number> {
  const host = new DiskHost();
  const path = locate(name, host);
  if (!isSpecPath(path)) throw new UsageError(`${name} is not a spec; give the spec, and the program with --program`);
  const { assignment, spec } = readAssignment(path, host, overridesOf(flags));
  const filter = { tags: flags.tag };
  const program = buildOrThrow(spec.job);
  const baselines: Baseline[] = [];
  for (const scenario of selectScenarios(spec, filter)) {
    const baseline = await baselineOf(spec, host, scenario);
    if (baseline.failure !== undefined)
      throw new UsageError(`"${scenario.name}" fails before any change is made: ${printable(baseline.failure)}`);
    baselines.push(baseline);
  }
  if (baselines.length === 0) throw new UsageError("no scenario matches the filter");

  // A compiler's sources cannot be built again, and the spec's own files are not under test.
  const files = Object.keys(program.sources).filter((file) => spec.job.files.has(file) && !spec.provided.has(file));
  const [first, last] = flags.lines ?? [1, Number.POSITIVE_INFINITY];
  const language = program.architecture ?? backendOf(spec.job.machine).language;
  const inRange = mutantsOf(program, language, files).filter(({ line }) => line >= first && line <= last);
  const mutants = sampleOf(inRange, flags.sample);

  const showProgress = progressBar(mutants.length, "tried");
  const setup: MutationSetup = { assignment, filter, baselines };
  const lanes = newLanes(flags.jobs ?? availableParallelism(), () => startThread("mutate"), setup);
  let done = 0;
  const verdicts = await shareOut(mutants, lanes, async (mutant, lane) => {
    const verdict = await lane.ask<Verdict>(mutant);
    showProgress(++done);
    return verdict;
  });

  const killed = verdicts.filter((verdict) => verdict === "killed").length;
  const survived = mutants.filter((_, index) => verdicts[index] === "survived");
  if (killed + survived.length === 0) throw new UsageError(`${spec.job.path} has no source that can be changed`);
  if (flags.json) printJson({ killed, survived: survived.map(({ file, line, change }) => ({ file, line, change })) });
  else {
    for (const lines of byLine(survived)) {
      const [{ file, line }] = lines;
      const source = program.sources[file].split("\n")[line - 1].trim();
      print(printable(`${pathBeside(spec.job.path, file)}:${line}: ${source}`));
      print(printable(`  not noticed: ${lines.map(({ change }) => change).join("; ")}`));
    }
    print(`The spec noticed ${killed} of ${plural(killed + survived.length, "change")}.`);
  }
  return EXIT.fine;
}
