import { execFile } from "node:child_process";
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

export async function inTemporaryFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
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

/** For `node --import`. It makes Node print its peak resident memory, worker threads included, in KB. */
export const REPORT_MEMORY =
  'data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

export function peakMbIn(stderr: string): number {
  return Math.max(...Array.from(stderr.matchAll(/^peak (\d+)$/gm), ([, kilobytes]) => Number(kilobytes) / 1024));
}
