import { describe, expect, it } from "vitest";
import { drawCases } from "../spec/random.ts";
import { loadSpec } from "../spec/spec.ts";
import { studentsCopy } from "../spec/students-copy.ts";
import { hostWith, outcomes, specFrom } from "../testing/specs.ts";
import { ScenarioRunner } from "./runner.ts";

/** Adds up an array, and clears it. */
const MODEL = `total: li $v0, 0 # the model's way
next: beqz $a1, done
  lw $t0, 0($a0)
  add $v0, $v0, $t0
  sw $zero, 0($a0)
  addi $a0, $a0, 4
  addi $a1, $a1, -1
  j next
done: jr $ra`;
const LOW_BYTE_ONLY = MODEL.replace("lw $t0", "lb $t0");

const FILES = {
  "model.s": MODEL,
  "course/driver.s": "driver: jr $ra",
  "course/base.yaml": "version: 1\nmachine: mips\nprogram: ../model.s\noptions: { link: [driver.s] }",
  "spec.yaml": `version: 1
extends: course/base.yaml # a secret remark
sequences:
  secret: [call: { label: total, args: [word: 31337, 1] }]
  inner: [expect: { registers: { v0: "\${sum}" } }]
  outer: [do: inner]
scenarios:
  - { name: secret case, hidden: true, files: { secret.txt: x }, steps: [do: secret] }
  - name: adds \${n}
    cases: [{ n: 0x2a, sum: 042 }]
    steps: [call: { label: total, args: [word: "\${n}", 1] }, do: outer]
  - name: random arrays
    points: 3
    random:
      values:
        numbers: { list: { min: -1000, max: 1000 }, length: { max: 12 } }
    steps:
      - call: { label: total, args: [{ word: "\${numbers}", after: "\${model}" }, "\${numbers.length}"], returns: "\${model}" }
`,
};

const tested = (program, files = FILES) =>
  loadSpec("spec.yaml", hostWith({ ...files, "own.s": program }), { program: "own.s" });

describe("random cases", () => {
  it("pass the model answer and its like", async () => {
    expect(await outcomes(loadSpec("spec.yaml", hostWith(FILES)))).toEqual(["passed", "passed", "passed"]);
    expect((await outcomes(tested(MODEL.replaceAll("$t0", "$t5"))))[2]).toBe("passed");
  });

  it("shrink to the smallest that fails", async () => {
    const [, , message] = await outcomes(tested(LOW_BYTE_ONLY));
    expect(message).toMatch(/with numbers = \[(128|-129)\], the smallest/);
    expect((await outcomes(tested(MODEL.replace("sw $zero, 0($a0)", ""))))[2]).toMatch(/item 0 of argument 1 is -?1\b/);
  });

  it("that the model fails are the teacher's failure, and nobody else's", async () => {
    const files = { ...FILES, "model.s": MODEL.replace("lw $t0, 0($a0)", "lw $t0, 0($a0)\nteqi $a1, 12") };
    expect((await outcomes(loadSpec("spec.yaml", hostWith(files))))[2]).toContain("faulted");
    expect((await outcomes(tested(MODEL, files)))[2]).toBe("passed");
  });

  it("stay in their ranges, begin with the extremes, and follow the seed", () => {
    const values = { n: { min: -5, max: 5 }, text: { characters: "ab", length: { min: 1, max: 3 } } };
    const cases = drawCases({ values, count: 200 });
    expect(cases.slice(0, 2).map(({ n, text }) => [n, text.length])).toEqual([
      [-5, 1],
      [5, 3],
    ]);
    expect(new Set(cases.map(({ n }) => n)).size).toBe(11);
    expect(new Set(cases.map(({ text }) => text)).size).toBe(2 + 4 + 8);
    expect(drawCases({ values, count: 200 })).toEqual(cases);
    expect(drawCases({ values, count: 200, seed: 2 })).not.toEqual(cases);
  });

  it("refuse the model's result where it cannot be read", () => {
    const yaml = FILES["spec.yaml"].replace('"$\u007bnumbers.length}"', '"$\u007bmodel}"');
    expect(() => specFrom(yaml, FILES)).toThrow("cannot be used here");
  });
});

describe("the students' copy", () => {
  const copy = (starter) => {
    const host = hostWith(FILES);
    const spec = loadSpec("spec.yaml", host);
    return studentsCopy(spec, host, {
      starter,
      record: (random) => new ScenarioRunner(spec, { files: host }).record(random),
    });
  };

  it("has no model answer and nothing hidden", async () => {
    expect((await copy()).yaml).not.toMatch(/secret|31337|model\.s|model's way|extends/);
    await expect(copy(MODEL)).rejects.toThrow("the starter is the model answer");
  });

  it("gives the same verdicts with no other file", async () => {
    const files = { "spec.yaml": (await copy()).yaml };
    expect(tested(MODEL, files).scenarios.map(({ name, points }) => [name, points])).toEqual([
      ["adds 0x2a", 0],
      ["random arrays", 3],
    ]);
    expect(await outcomes(tested(MODEL, files))).toEqual(["passed", "passed"]);
    expect((await outcomes(tested(LOW_BYTE_ONLY, files)))[1]).toContain("with numbers = [");
    expect((await outcomes(specFrom(files["spec.yaml"])))[0]).toContain("no label or register `total`");
  });
});
