import { availableParallelism } from "node:os";
import { plural } from "../../../cores/support/numerals.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { newLanes, shareOut } from "../../lanes.ts";
import { toJunit } from "../../scenario/junit.ts";
import { type SpecResult, tally, withoutPictures } from "../../scenario/results.ts";
import { checkOutputs, refuseToReplace } from "../io/output-checks.ts";
import { writeReport } from "../io/report-file.ts";
import { EXIT, hasReaderLeft, paint, print, printJson, say } from "../io/terminal.ts";
import { anyChanged, type Stamp, stampOf, untilChanged } from "../io/watch.ts";
import { startThread } from "../threads.ts";
import { type FoundSpecs, findSpecs } from "./find-specs.ts";
import { describeSpec } from "./test-report.ts";
import { type TestedSpec, type TestFlags, testSpec } from "./test-spec.ts";

export async function test(names: readonly string[], flags: TestFlags): Promise<number> {
  if (names.length === 0 && flags.program !== undefined)
    throw new UsageError("--program needs a spec to test it with, such as mips-tetris");
  if (names.length === 0 && flags.original) throw new UsageError("--original needs a spec, such as mips-tetris");
  const found = findSpecs(names);
  checkOutputs([{ path: flags.junit }]);
  return flags.watch ? keepTesting(names, found, flags) : testAll(found.paths, flags);
}

async function keepTesting(names: readonly string[], found: FoundSpecs, flags: TestFlags): Promise<never> {
  for (;;) {
    if (process.stdout.isTTY) console.clear();
    const { paths } = found;
    const read = paths.map(stampOf);
    await testAll(paths, flags, read).catch(sayMistake);
    if (hasReaderLeft()) process.exit(EXIT.fine);
    say("Watching for changes. Press Ctrl-C to stop.");
    // Reports and golden pictures change a folder too, so only a new list of specs starts a round.
    do {
      await untilChanged([...read, ...found.searched]);
      if (anyChanged(found.searched)) found = searchAgain(names, found);
    } while (!anyChanged(read) && found.paths.join("\n") === paths.join("\n"));
  }
}

/** While the specs cannot be found, those from before are kept. */
function searchAgain(names: readonly string[], before: FoundSpecs): FoundSpecs {
  const searched = before.searched.map(({ path }) => stampOf(path));
  try {
    return findSpecs(names);
  } catch (error) {
    sayMistake(error);
    return { paths: before.paths, searched };
  }
}

function sayMistake(error: unknown): void {
  if (!(error instanceof UsageError)) throw error;
  say(error.message);
}

/** Gives the exit code, and adds the files that the specs rest on to `read`. */
async function testAll(paths: readonly string[], flags: TestFlags, read: Stamp[] = []): Promise<number> {
  const results: SpecResult[] = [];
  const times: number[][] = [];
  const onResult = (tested: TestedSpec): void => {
    results.push(tested.result);
    times.push(tested.seconds);
    read.push(...tested.read);
    if (!flags.json && (tested.result.scenarios.length > 0 || tested.result.error)) print(describeSpec(tested, flags));
  };
  if (paths.length === 1 || flags.jobs === 1) for (const path of paths) onResult(await testSpec({ path, flags }));
  else await testOnThreads(paths, flags, onResult);

  const { passed, failed, errors } = tally(results);
  if (flags.junit !== undefined) {
    refuseToReplace(
      flags.junit,
      read.map(({ path }) => path),
    );
    writeReport(flags.junit, toJunit(results, times));
  }
  const summary = `${passed} passed, ${failed} failed${errors > 0 ? `, ${plural(errors, "spec")} with errors` : ""}`;
  if (flags.json) printJson({ passed, failed, errors, specs: results }, withoutPictures);
  else print(paint(failed + errors > 0 ? "red" : "green", summary));
  // A filter with a slip in it must not look like success.
  const nothingRan = passed + failed + errors === 0;
  if (nothingRan) say(flags.tag || flags.grep ? "no scenario matches the filter" : "there are no scenarios to run");
  return errors > 0 || nothingRan ? EXIT.usage : failed > 0 ? EXIT.failed : EXIT.fine;
}

/** Results are given in the order of the paths. A spec that runs out of memory costs only its own result. */
async function testOnThreads(
  paths: readonly string[],
  flags: TestFlags,
  onResult: (tested: TestedSpec) => void,
): Promise<void> {
  const lanes = newLanes(flags.jobs ?? availableParallelism(), () => startThread("test"));
  const tested: TestedSpec[] = [];
  let given = 0;
  await shareOut(paths, lanes, async (path, lane, index) => {
    tested[index] = await lane.ask<TestedSpec>({ path, flags }).catch((error) => {
      const result = { path, title: path, error: messageOf(error), scenarios: [] };
      return { result, read: [], updated: [], seconds: [] };
    });
    while (tested[given]) onResult(tested[given++]);
  });
}
