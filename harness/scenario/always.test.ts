import { expect, test } from "vitest";
import { outcomes, specFrom } from "../testing/specs.ts";

const BASE = `version: 1
machine: dcpu16
source: |
  :loop ADD A, 1
  SET PC, loop
always:
  - status: running
  - that: a < 2000
`;

test("a rule fails a scenario at the frame that breaks it, and a scenario's own list takes its place", async () => {
  const spec = specFrom(`${BASE}scenarios:
  - { name: short, steps: [run: { frames: 1 }] }
  - { name: long, steps: [run: { frames: 100 }, set: { registers: { a: 0 } }] }
  - { name: free, always: [], steps: [run: { frames: 100 }] }
`);
  const [short, long, free] = await outcomes(spec);
  expect([short, free]).toEqual(["passed", "passed"]);
  expect(long).toContain("an `always` rule is broken: `a < 2000` does not hold");
  expect(long).toContain("spec.yaml:8");
});

test("inherited rules hold for play, but not for a scenario that edits the machine", async () => {
  const yaml = `version: 1
extends: base.yaml
scenarios:
  - { name: plays, steps: [run: { frames: 100 }] }
  - { name: edits, steps: [set: { registers: { a: 5000 } }, run: { frames: 1 }] }
`;
  expect(await outcomes(specFrom(yaml, { "base.yaml": BASE }))).toEqual([
    expect.stringContaining("base.yaml:8"),
    "passed",
  ]);
});

test("rules are checked when a program exits within its first frame", async () => {
  const yaml = `version: 1
machine: mips
source: "li $s0, 7\\nli $v0, 10\\nsyscall"
always: [registers: { s0: 0 }]
scenarios: [{ name: exits, steps: [run: { until: { status: exited } }] }]
`;
  expect(await outcomes(specFrom(yaml))).toEqual([expect.stringContaining("rule is broken")]);
});
