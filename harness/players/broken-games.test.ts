import { expect, it } from "vitest";
import { explainFailure } from "../scenario/explain.ts";
import { ScenarioRunner, selectScenarios } from "../scenario/runner.ts";
import { loadSpec } from "../spec/spec.ts";
import { projectFile } from "../testing/command.ts";
import { hostWith } from "../testing/specs.ts";

const DCPU = "games/dcpu-tetris/tetris.dasm16";
const MIPS = "games/mips-tetris/tetris.s";

it.each([
  ["dcpu-tetris", "row clearing", DCPU, /JSR remove_row/, "SET A, A"],
  ["dcpu-tetris", "collision check", DCPU, /(?<=:fits +)SET A, 0/, "SET A, 1\nSET PC, POP"],
  ["mips-tetris", "row clearing", MIPS, /(?<=Task 5: your code starts here ---\n).*/, "li $t0, 0"],
  ["mips-tetris", "collision check", MIPS, /(?<=Task 3: your code starts here ---\n)/, "li $v0, 1\njr $ra\n"],
  ["riscv-tetris", "row clearing", "games/riscv-tetris/tetris.s", /jal +remove_marked_rows/, "nop"],
  ["snake", "collision check", "games/snake/snake.asm", /sub \(hl\)/, "nop"],
])("%s fails its rules with a broken %s, and shows expected and actual", async (name, _, path, line, broken) => {
  const source = projectFile(path);
  expect(source).toMatch(line);
  const files = hostWith({ "broken.asm": source.replace(line, () => broken) });
  const spec = loadSpec(`specs/${name}.yaml`, files, { program: "broken.asm" });
  const runner = new ScenarioRunner(spec, { files });
  let shown = "";
  for (const scenario of selectScenarios(spec, { tags: ["rules"] })) {
    const { failure } = await runner.test(scenario);
    shown = failure ? explainFailure(failure) : "";
    if (shown.includes("expected")) break;
  }
  expect(shown).toMatch(/expected.*actual/s);
});
