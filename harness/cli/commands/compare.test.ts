import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith, projectFile, retrobench, spawnRetrobench } from "../../testing/command.ts";

const manual = projectFile("docs/comparing.md");

describe("retrobench compare", () => {
  it("prints the table that the manual shows", () => {
    const { status, stdout } = spawnRetrobench(["compare"]);
    const [table, notes] = stdout.split("\n\n");
    expect(status).toBe(0);
    expect(manual).toContain(`$ retrobench compare\n${table}\n\`\`\``);
    expect(notes.replaceAll("\n", " ")).toContain("A MARS instruction is not a hardware cycle");
  });

  it("runs the manual's example, and exits with 1 when a result is wrong", async () => {
    const [, example] = /```yaml\n(.*?)```/s.exec(manual);
    const cwd = folderWith({ "right.yaml": example, "wrong.yaml": example.replace("half: 42", "half: 43") });
    expect(await retrobench(["compare", "right.yaml"], { cwd })).toMatchObject({ status: 0, stderr: "" });
    const { status, stdout } = await retrobench(["compare", "wrong.yaml"], { cwd });
    expect(status).toBe(1);
    expect(stdout).toMatch(/WRONG\n.*WRONG\n/);
    expect(stdout).toContain("memory at answer is 42");
  });

  it("gives the same figures as JSON and as CSV", async () => {
    const cwd = folderWith();
    const { stdout } = await retrobench(["compare", "multiply", "two-sieves", "--json", "--csv", "out.csv"], { cwd });
    const { passed, comparisons } = JSON.parse(stdout);
    expect(passed).toBe(true);
    // SET and MUL with a word each, two more SETs with one, and SUB.
    expect(comparisons[0].contenders[0]).toMatchObject({ name: "DCPU-16", instructions: 5, cycles: 2 + 3 + 2 + 2 + 2 });
    expect(comparisons[1].divergences[0].sides[1]).toMatchObject({ file: "sieve-from-square.s", line: 16 });
    const [head, ...rows] = readFileSync(join(cwd, "out.csv"), "utf8").trim().split("\r\n");
    const cycles = rows.map((row) => Number(row.split(",")[head.split(",").indexOf("cycles")]));
    expect(cycles).toEqual(comparisons.flatMap(({ contenders }) => contenders.map((each) => each.cycles)));
  });

  it("stands specs and programs side by side", async () => {
    const cwd = folderWith({
      "a.s": "li $t0, 1\nli $t1, 2",
      "b.yaml": "version: 1\nprogram: b.s",
      "b.s": "li $t0, 1\nli $t1, 3",
    });
    const { status, stdout } = await retrobench(["compare", "a.s", "b.yaml", "dcpu-tetris"], { cwd });
    expect(status).toBe(0);
    expect(stdout).toMatch(/dcpu-tetris .* 10 s /);
    expect(stdout).toContain("a.s and b diverge at instruction 2");
    expect(stdout).toMatch(/b\.s:2 +cycle 1 +addiu \$t1, \$zero, 3/);
  });

  it.each([
    [["seive"], "did you mean `sieve`?"],
    [["sum", "--set", "clock=5"], "--machine and --set are for specs and programs"],
    [["broken.yaml"], "broken.yaml:2:1: "],
    [["broken.s"], "broken.s:1:1: "],
    [["board.py"], "no CPU to measure"],
  ])("refuses %j with exit code 2", async (args, message) => {
    const cwd = folderWith({
      "broken.yaml": "version: 1\ncontenders: []",
      "broken.s": "frob $t0",
      "board.py": "print(1)",
    });
    const { status, stderr } = await retrobench(["compare", ...args], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
