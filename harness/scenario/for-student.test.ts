import { describe, expect, it } from "vitest";
import { hostWith, specFrom } from "../testing/specs.ts";
import { forStudent } from "./for-student.ts";
import { ScenarioRunner } from "./runner.ts";

const SPEC = `version: 1
machine: mips
source: |
  .include "driver.s"
  echo: lw $v0, 0($a0)
files: { driver.s: "main: jal echo # the driver's secret" }
scenarios:
  - { name: shown, steps: [run: { ms: 1 }] }
  - name: echoes \${n}
    task: Echo
    tags: [tricky]
    points: 2
    hidden: true
    cases: [{ n: 7771 }, { n: 7772 }]
    steps: [call: { label: echo, args: ["\${n}"] }]
  - { name: later, visibility: after_due_date, steps: [expect: { status: running }] }
`;

async function seenByStudent() {
  const spec = specFrom(SPEC);
  const runner = new ScenarioRunner(spec, { files: hostWith() });
  const results = await Promise.all(spec.scenarios.map((each) => runner.test(each)));
  return { results, seen: results.map((each) => forStudent(each, spec.provided.keys())) };
}

describe("a result as a student sees it", () => {
  it("has only the task and points of a hidden scenario", async () => {
    const { results, seen } = await seenByStudent();
    expect(results[1].name).toBe("echoes 7771");
    expect(seen.slice(1).map(({ name, points, passed, hidden }) => [name, points, passed, hidden.visibility])).toEqual([
      ["hidden scenario 1", 1, false, "after_published"],
      ["hidden scenario 2", 1, false, "after_published"],
      ["hidden scenario 3", 0, true, "after_due_date"],
    ]);
    expect(JSON.stringify(seen.slice(1))).not.toMatch(/777|1e5b|tricky|echo|later|screenshot|spec\.yaml/);
  });

  it("has no line of the teacher's driver", async () => {
    const { results, seen } = await seenByStudent();
    expect(results[0].failure.guest.map(({ file }) => file)).toEqual(["spec.yaml", "driver.s"]);
    expect(seen[0].failure.guest.map(({ file }) => file)).toEqual(["spec.yaml"]);
  });
});
