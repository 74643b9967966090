import { readdirSync } from "node:fs";
import { join } from "node:path";
import { normalisePath } from "../../cores/files.ts";
import { decodeText } from "../../cores/text.ts";
import { UsageError } from "../errors.ts";
import { toJunit } from "../scenario/junit.ts";
import { type SpecResult, withoutPictures } from "../scenario/results.ts";
import { isSpecPath } from "../target.ts";
import { DiskHost, isFolder, readFile, writeAtomically } from "./disk.ts";
import { runOnWorkers } from "./pool.ts";
import { locate } from "./target.ts";
import { EXIT, paint, plural, print, say } from "./terminal.ts";
import { describeSpec, tally } from "./test-report.ts";
import { type TestedSpec, type TestFlags, testSpec } from "./test-spec.ts";
import { FileWatcher } from "./watch.ts";

export async function test(names: readonly string[], flags: TestFlags): Promise<number> {
  const host = new DiskHost();
  if (names.length === 0 && flags.program !== undefined)
    throw new UsageError("--program needs a spec to test it with, such as mips-tetris");
  const paths =
    names.length > 0 ? [...new Set(names.flatMap((name) => findSpecs(name, host)))] : [...host.shipped.values()];
  if (!flags.watch) return (await testAll(paths, flags)).exitCode;

  let rounds = Promise.resolve();
  const again = (): void => {
    rounds = rounds.then(async () => {
      if (process.stdout.isTTY) console.clear();
      try {
        watcher.watch([...paths, ...(await testAll(paths, flags)).read]);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        say(error.message);
      }
      say("Watching for changes. Ctrl-C stops.");
    });
  };
  const watcher = new FileWatcher(again);
  watcher.watch(paths);
  again();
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

function findSpecs(name: string, host: DiskHost): string[] {
  if (isFolder(name)) {
    const found = specsUnder(name);
    if (found.length > 0) return found;
    if (!host.shipped.has(name)) throw new UsageError(`there are no specs in ${name}`);
  }
  const path = locate(name, host);
  if (isSpecPath(path)) return [path];
  throw new UsageError(`${name} is not a spec; to test a program, name a spec and add --program ${name}`);
}

/** A folder has other YAML too, so a spec is told by a key at its top level that only specs have. */
function hasSpecKey(yaml: string): boolean {
  const key = `["']?(machine|scenarios|program|extends)["']? *:`;
  const indent = /^( *)[^\s#-]/m.exec(yaml)?.[1] ?? "";
  return new RegExp(/^\s*\{/.test(yaml) ? key : `^${indent}${key}`, "m").test(yaml);
}

function specsUnder(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name.localeCompare(b.name));
  return entries.flatMap((entry) => {
    const path = normalisePath(join(folder, entry.name));
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    if (entry.isDirectory()) return specsUnder(path);
    return isSpecPath(path) && hasSpecKey(decodeText(readFile(path) ?? "").text) ? [path] : [];
  });
}
