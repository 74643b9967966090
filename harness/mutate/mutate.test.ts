import { expect, test } from "vitest";
import { build, singleFileJob } from "../program/job.ts";
import { backendOf } from "../program/machines.ts";
import { folderWith, spawnRetrobench } from "../testing/command.ts";
import { hostWith, specFrom } from "../testing/specs.ts";
import { mutantsOf, sampleOf } from "./mutants.ts";
import { baselineOf } from "./tester.ts";

test.each([
  ["mips", "li $t1, 0x0f\nx: beq $t0, $zero, x # 1", ["x: bne $t0, $zero, x # 1", "x: beq $t0, $t1, x # 1", "x: "]],
  ["dcpu16", "SET B, A\n:x IFE C, 0x0f", [":x IFN C, 0x0f", ":x IFE C, 0x10", ":x IFE A, 0x0f", ":x "]],
  ["spectrum", " nop\nx: jr nz,x+1", ["x: jr z,x+1", "x: jr nz,x+2", "x: "]],
  ["spectrum", " nop\n db $ff,%01,3", [" db $100,%01,3", " db $ff,%10,3"]],
  ["micropython", "if True:\n  x = 1 <= y", ["  x = 1 > y", "  x = 2 <= y", "  pass"]],
  ["micropython", 'def f():\n  """Says what it does."""', []],
])("changes the second line of a %s program", (machine, source, texts) => {
  const program = build(singleFileJob(machine, "a", source));
  const mutants = mutantsOf(program, backendOf(machine).language, ["a"]);
  expect(mutants.filter(({ line }) => line === 2).map(({ text }) => text)).toEqual(texts);
});

test("a sample has all the changes of lines from all over the program", () => {
  const mutants = [1, 2, 2, 3, 4, 5, 5, 6].map((line) => ({ file: "a", line }));
  expect(sampleOf(mutants, 2).map(({ line }) => line)).toEqual([2, 2, 5, 5]);
  expect(sampleOf(mutants, 100)).toEqual(mutants);
});

const ABSOLUTE = "abs: move $v0, $a0\nbgez $a0, done\nsub $v0, $zero, $a0\ndone: jr $ra\n";

function mutate(cases) {
  const scenarios = [{ name: "abs", cases, steps: [{ call: { label: "abs", args: [`\${of}`], returns: `\${is}` } }] }];
  const cwd = folderWith({ "a.s": ABSOLUTE, "spec.yaml": JSON.stringify({ version: 1, program: "a.s", scenarios }) });
  return spawnRetrobench(["mutate", "spec.yaml", "--json", "--jobs", "1"], { cwd });
}

test("lists the changes that a weak spec does not notice, and fewer once it is stronger", () => {
  const weak = JSON.parse(mutate([{ of: 5, is: 5 }]).stdout);
  expect(weak.survived).toContainEqual({ file: "a.s", line: 3, change: "drop the line" });
  const strong = JSON.parse(
    mutate([
      { of: 5, is: 5 },
      { of: -7, is: 7 },
    ]).stdout,
  );
  // Both registers hold the same number there.
  const harmless = { file: "a.s", line: 2, change: "`$a0` to `$v0`" };
  expect(strong).toEqual({ killed: weak.killed + 1, survived: [harmless] });
});

test("an `always` rule about the code can notice a change to a line that never runs", async () => {
  const spec = specFrom(
    "version: 1\nmachine: mips\nsource: nop\nalways: [size: 4]\nscenarios: [{ name: a, steps: [run: { ms: 1 }] }]",
  );
  const baseline = await baselineOf(spec, hostWith(), spec.scenarios[0]);
  expect(baseline).toMatchObject({ failure: undefined, readsCode: true });
});

test("refuses a spec that fails before any change", () => {
  expect(mutate([{ of: 5, is: 6 }])).toMatchObject({ status: 2, stderr: expect.stringContaining("fails before") });
});
