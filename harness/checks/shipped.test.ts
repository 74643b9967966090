import { appendFileSync, cpSync, readdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { findSpecs } from "../cli/commands/find-specs.ts";
import { launch } from "../index.ts";
import { ScenarioRunner } from "../scenario/runner.ts";
import { loadSpec } from "../spec/spec.ts";
import { folderWith, projectFile, ROOT, spawnRetrobench } from "../testing/command.ts";
import { hostWith } from "../testing/specs.ts";
import { watchWithChecks } from "./checker.ts";
import { describeFinding } from "./findings.ts";

const LONG_MS = 280_000;
const FILES = ["games", "cores"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`),
);
const shipped = (pattern) => FILES.filter((path) => pattern.test(path)).sort();

async function findingsOfScenarios(spec, host) {
  const found = new Set();
  for (const scenario of spec.scenarios) {
    let checker;
    await new ScenarioRunner(spec, { files: host, onStart: (emulator) => (checker = watchWithChecks(emulator)) }).run(
      scenario,
    );
    for (const finding of checker?.findings ?? []) found.add(describeFinding(finding));
  }
  return [...found];
}

// The built command is the quickest way to run them, and one run answers both questions.
test(
  "the shipped specs pass, and their programs give no finding",
  () => {
    const root = folderWith();
    cpSync(join(ROOT, "specs"), join(root, "specs"), { recursive: true });
    symlinkSync(join(ROOT, "games"), join(root, "games"), "junction");
    const paths = findSpecs([]).paths.map((path) => join(root, "specs", basename(path)));
    // The board has no checks. A compiler made Lamplighter, and each of its scenarios begins with a million instructions.
    const checked = paths.filter((path) => !/^(esp32|pico|lamplighter)/.test(basename(path)));
    for (const path of checked) appendFileSync(path, "checks: all\n");

    const { specs } = JSON.parse(spawnRetrobench(["test", ...paths, "--json"], { timeout: LONG_MS }).stdout);
    const scenarios = specs.flatMap((spec) => spec.scenarios);
    expect(specs.flatMap(({ error }) => error ?? [])).toEqual([]);
    expect(scenarios.flatMap(({ name, failure }) => (failure ? `${name}: ${failure.message}` : []))).toEqual([]);
    expect(scenarios.filter(({ findings }) => findings?.length === 0).length).toBeGreaterThan(150);
  },
  LONG_MS,
);

test.each(shipped(/^games\/lessons\/.*\/solution\./))("%s gives no finding in its exercise", async (program) => {
  const host = hostWith();
  const spec = loadSpec(program.replace(/solution[^/]*$/, "exercise.yaml"), host, { program });
  expect(await findingsOfScenarios(spec, host)).toEqual([]);
});

test.each(shipped(/\/(kernels|trio-snake)\/.*\.(s|asm|dasm16)$/))("%s gives no finding", async (name) => {
  const emulator = await launch({ name, source: projectFile(name) });
  const checker = watchWithChecks(emulator);
  emulator.run(name.includes("snake") ? { ms: 1000 } : { cycles: 300_000 });
  expect(checker.findings.map(describeFinding)).toEqual([]);
});
