import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DIST, ROOT } from "../testing/command.ts";

test("the command is the same with its compiled code missing, damaged, out of date or impossible to keep", () => {
  const root = mkdtempSync(join(tmpdir(), "retrobench-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [folder, cache] = [join(root, "command"), join(root, "command/compiled")];
  cpSync(join(DIST, "command"), folder, { recursive: true, filter: (path) => !path.endsWith("compiled") });
  cpSync(join(ROOT, "package.json"), join(root, "package.json"));
  const help = () => spawnSync(process.execPath, [join(folder, "start.cjs"), "gdb", "-h"], { encoding: "utf8" }).stdout;

  expect(help()).toContain("let GDB debug");
  const kept = readdirSync(cache).map((name) => join(cache, name));
  expect(kept.length).toBeGreaterThan(0);
  expect(help()).toContain("let GDB debug");

  for (const path of kept) writeFileSync(path, readFileSync(path).subarray(0, 500));
  expect(help()).toContain("let GDB debug");

  const main = join(folder, "main.cjs");
  writeFileSync(main, readFileSync(main, "utf8").replace("let GDB debug", "let DDD debug"));
  expect(help()).toContain("let DDD debug");

  rmSync(cache, { recursive: true });
  writeFileSync(cache, "");
  expect(help()).toContain("let DDD debug");
});
