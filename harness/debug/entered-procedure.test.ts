import { expect, test } from "vitest";
import { ScenarioRunner } from "../scenario/runner.ts";
import { loadSpec } from "../spec/spec.ts";
import { hostWith } from "../testing/specs.ts";
import { enteredProcedure } from "./entered-procedure.ts";

const SOURCE = "loop: nop\nb loop\nfirst: jr $ra\ntask: li $v0, 1\njr $ra\nbad: nop\nlw $t0, 1($zero)";

test.each([
  ["call: { label: task, returns: 2 }", 4],
  ["call: first, call: task, expect: { registers: { v0: 2 } }", 4],
  ["call: bad", 7],
  ["call: task, run: { cycles: 2 }, expect: { registers: { v0: 2 } }", 1],
])("a failure of [%s] is opened at line %i", async (steps, line) => {
  const yaml = `{ version: 1, program: a.s, scenarios: [{ name: it, steps: [run: { cycles: 10 }, ${steps}] }] }`;
  const files = hostWith({ "a.s": SOURCE, "a.yaml": yaml });
  const spec = loadSpec("a.yaml", files);
  const { result, emulator } = await new ScenarioRunner(spec, { files, history: true }).run(spec.scenarios[0]);
  const cycle = enteredProcedure(emulator);
  if (cycle !== undefined) emulator.seek(cycle);
  expect([result.passed, emulator.fault?.line ?? emulator.source.lineAt(emulator.cpu.pc).line]).toEqual([false, line]);
});
