import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Readable } from "node:stream";
import { onTestFinished, vi } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
/** The build under test, with `node` and `web` in it. `npm test` makes it first. */
export const DIST = resolve(ROOT, process.env.RETROBENCH_DIST ?? "dist");
export const CLI = join(ROOT, "harness/cli/bin.cjs");

export function projectFile(path) {
  return readFileSync(join(ROOT, path), "utf8");
}

/** A folder that holds the given files until the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "retrobench-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs a command in this process, which takes a fraction of the time that a new one needs. */
export async function retrobench(args, { cwd = ROOT, input = "" } = {}) {
  const { runCommandLine } = await import("../cli/command-line.ts");
  const printed = { stdout: "", stderr: "" };
  const spies = Object.keys(printed).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      printed[stream] += text;
      return true;
    }),
  );
  spies.push(vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([input], { objectMode: false })));
  process.chdir(cwd);
  try {
    return { status: await runCommandLine(args), ...printed };
  } finally {
    process.chdir(ROOT);
    for (const spy of spies) spy.mockRestore();
  }
}

/** Runs the built command to its end, in a process of its own. */
export function spawnRetrobench(args, { cwd = ROOT, input = "", nodeFlags = [], timeout = 100_000 } = {}) {
  const options = { cwd, input, timeout, encoding: "utf8", maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, CLI, ...args], options);
  return { status, stdout, stderr };
}

/** Starts the built command, and stops it when the test ends. `printed` waits for output that is new since the last call. */
export function startRetrobench(args, { cwd = ROOT } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  onTestFinished(() => child.kill());
  let output = "";
  let wake = () => {};
  const closed = new Promise((done) => child.on("close", (status, signal) => done({ status, signal, output })));
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (data) => {
      output += data;
      wake();
    });
  }
  const printed = async (pattern) => {
    while (!pattern.test(output)) {
      if (await Promise.race([closed, new Promise((done) => (wake = done))]))
        throw new Error(`it ended after: ${output}`);
    }
    const match = pattern.exec(output);
    output = output.slice(match.index + match[0].length);
    return match;
  };
  return { child, printed, closed };
}

/** The address of `retrobench serve` with these arguments. */
export async function serve(args, options) {
  return (await startRetrobench(["serve", ...args, "--port", "0"], options).printed(/http:\S+(?=\n)/))[0];
}
