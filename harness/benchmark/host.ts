import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type * as library from "../index.ts";

export type Library = typeof library;

/** The build that is measured. The benchmark runs in the project's folder. */
export const DIST = resolve(process.env.RETROBENCH_DIST ?? "dist");
export const CLI = join(DIST, "../harness/cli/bin.cjs");

/** The built library, as an installed package would give it. */
export function loadLibrary(): Promise<Library> {
  return import(/* @vite-ignore */ pathToFileURL(join(DIST, "node/index.js")).href);
}

/** The first of these programs that is on the path. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export async function inTemporaryFolder<Result>(use: (folder: string) => Result | Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "retrobench-bench-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs another entry of the benchmark, and returns the JSON that it prints. */
export async function inFreshProcess<Result>(entry: string, args: string[], nodeFlags: string[] = []): Promise<Result> {
  const script = join(fileURLToPath(import.meta.url), "..", `${entry}.js`);
  const { stdout } = await promisify(execFile)(process.execPath, [...nodeFlags, script, ...args]);
  return JSON.parse(stdout);
}

/** Does the work for each item, so many at a time. The results are in the items' order. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  count: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = items.entries();
  const keepBusy = async (): Promise<void> => {
    for (const [index, item] of waiting) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: count }, keepBusy));
  return results;
}

/** Throws unless Node ends with one of the `exitCodes`. */
export function runNode(args: string[], cwd?: string, exitCodes = [0]): { ms: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
  const ms = performance.now() - start;
  if (status === null || !exitCodes.includes(status)) throw new Error(`node ${args.join(" ")} failed:\n${stderr}`);
  return { ms, stdout, stderr };
}

/** For `node --import`. It makes Node print its peak resident memory, worker threads included, in KB. */
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

export type Measured<Printed> = Printed & { seconds: number; peakMb: number };

/** Runs the command with `--json`, and gives what it prints with its time and memory. */
export function measureCommand<Printed>(args: string[], cwd?: string, exitCodes?: number[]): Measured<Printed> {
  const { ms, stdout, stderr } = runNode(["--import", REPORT_MEMORY, CLI, ...args, "--json"], cwd, exitCodes);
  const peaks = Array.from(stderr.matchAll(/^peak (\d+)$/gm), ([, kilobytes]) => Number(kilobytes) / 1024);
  return { ...JSON.parse(stdout), seconds: ms / 1000, peakMb: Math.max(...peaks) };
}
