import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "../index.ts";
import { ScenarioRunner } from "../scenario/runner.ts";
import { loadSpec } from "../spec/spec.ts";
import { projectFile, ROOT } from "../testing/command.ts";
import { hostWith } from "../testing/specs.ts";
import { watchWithChecks } from "./checker.ts";
import { describeFinding } from "./findings.ts";

const FILES = ["specs", "games", "cores"].flatMap((folder) =>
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

// Lamplighter is left out: a compiler made it, and each of its scenarios begins with a million instructions.
test.each(shipped(/^specs\/(?!esp32|pico|lamplighter)[^/]*\.yaml$/))(
  "the scenarios of %s give no finding",
  async (path) => {
    const host = hostWith();
    expect(await findingsOfScenarios(loadSpec(path, host), host)).toEqual([]);
  },
  120_000,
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
