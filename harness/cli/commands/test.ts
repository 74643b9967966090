import { UsageError } from "../../errors.ts";
import { toJunit } from "../../scenario/junit.ts";
import { type SpecResult, withoutPictures } from "../../scenario/results.ts";
import { writeAtomically } from "../io/disk.ts";
import { EXIT, paint, plural, print, say } from "../io/terminal.ts";
import { FileWatcher } from "../io/watch.ts";
import { runOnWorkers } from "../pool.ts";
import { type FoundSpecs, findSpecs } from "./find-specs.ts";
import { describeSpec, tally } from "./test-report.ts";
import { type TestedSpec, type TestFlags, testSpec } from "./test-spec.ts";

export async function test(names: readonly string[], flags: TestFlags): Promise<number> {
  if (names.length === 0 && flags.program !== undefined)
    throw new UsageError("--program needs a spec to test it with, such as mips-tetris");
  const found = findSpecs(names);
  return flags.watch ? keepTesting(names, found, flags) : (await testAll(found.paths, flags)).exitCode;
}

function keepTesting(names: readonly string[], { paths, searched }: FoundSpecs, flags: TestFlags): Promise<never> {
  let rounds = Promise.resolve();
  const inTurn = (work: () => Promise<void>): void => {
    rounds = rounds.then(work).catch((error) => {
      if (!(error instanceof UsageError)) throw error;
      say(error.message);
    });
  };
  const round = async (): Promise<void> => {
    if (process.stdout.isTTY) console.clear();
    sources.watch([...paths, ...(await testAll(paths, flags)).read]);
    say("Watching for changes. Ctrl-C stops.");
  };
  // Reports and golden pictures change a folder too, so only a new list of specs starts a round.
  const searchAgain = async (): Promise<void> => {
    const [before, now] = [paths.join("\n"), findSpecs(names)];
    paths = now.paths;
    folders.watch(now.searched);
    if (paths.join("\n") !== before) await round();
  };
  const sources = new FileWatcher(() => inTurn(round));
  const folders = new FileWatcher(() => inTurn(searchAgain));
  sources.watch(paths);
  folders.watch(searched);
  inTurn(round);
  return new Promise(() => {});
}

async function testAll(paths: readonly string[], flags: TestFlags): Promise<{ exitCode: number; read: string[] }> {
  const results: SpecResult[] = [];
  const read: string[] = [];
  const onResult = (tested: TestedSpec): void => {
    results.push(tested.result);
    read.push(...tested.read);
    if (!flags.json && (tested.result.scenarios.length > 0 || tested.result.error)) print(describeSpec(tested, flags));
  };
  const tasks = paths.map((path) => ({ path, flags }));
  if (tasks.length === 1 || flags.jobs === 1) for (const task of tasks) onResult(await testSpec(task));
  else {
    const lost = ({ path }: { path: string }, error: string): TestedSpec => ({
      result: { path, title: path, error, scenarios: [] },
      read: [],
      updated: [],
    });
    await runOnWorkers("test", tasks, { jobs: flags.jobs, lost, onResult });
  }

  const { passed, failed, errors } = tally(results);
  if (flags.junit !== undefined) writeAtomically(flags.junit, toJunit(results));
  if (flags.json) print(JSON.stringify({ passed, failed, errors, specs: results }, withoutPictures, 2));
  else
    print(
      paint(
        failed + errors > 0 ? "red" : "green",
        `${passed} passed, ${failed} failed${errors > 0 ? `, ${plural(errors, "spec")} with errors` : ""}`,
      ),
    );
  // A filter with a slip in it must not look like success.
  const nothingRan = passed + failed + errors === 0;
  if (nothingRan) say(flags.tag || flags.grep ? "no scenario matches the filter" : "there are no scenarios to run");
  return { exitCode: errors > 0 || nothingRan ? EXIT.usage : failed > 0 ? EXIT.failed : EXIT.fine, read };
}
