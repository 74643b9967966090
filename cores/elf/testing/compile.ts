// Builds the C programs beside this file with Debian's cross compilers.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lacksTools, TOOLCHAINS } from "./toolchains.ts";

export const lacksCompilers = !process.env.CI && lacksTools();

export function runTool([command, ...args], cwd) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: 1 << 26 });
  if (status !== 0) throw error ?? new Error(stderr);
  return stdout;
}

/** `source` is the name of one of the programs, or C text. */
function folderWith(source) {
  const folder = mkdtempSync(join(tmpdir(), "retrobench-c-"));
  const name = /^\w+\.c$/.test(source) ? source : "main.c";
  if (name === source) copyFileSync(join(import.meta.dirname, "programs", name), join(folder, name));
  else writeFileSync(join(folder, name), source);
  return { folder, name };
}

export function compileToAssembly(toolchain, source, flags = []) {
  const { folder, name } = folderWith(source);
  const tools = TOOLCHAINS[toolchain];
  return { ...tools, folder, source: runTool([...tools.compile, ...flags, "-S", name, "-o", "-"], folder) };
}

/** The result is called `program`. */
export function compile(toolchain, source, flags = []) {
  const { folder, name } = folderWith(source);
  const tools = TOOLCHAINS[toolchain];
  runTool([...tools.compile, "-g", ...flags, "-c", name, "-o", "program.o"], folder);
  runTool([...tools.link, "program.o", "-o", "program", "-lm"], folder);
  const bytes = new Uint8Array(readFileSync(join(folder, "program")));
  return { ...tools, folder, bytes, files: { [name]: readFileSync(join(folder, name), "utf8") } };
}
