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
  expect(long).toContain("an `always` rule is broken: `a < 2000` is false");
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

test("a shipped spec's rules do not reach the scenarios of a spec that extends it", () => {
  const spec = specFrom("version: 1\nextends: mips-tetris\nscenarios: [{ name: plays, steps: [run: { ms: 1 }] }]");
  expect(spec.always).not.toEqual([]);
  expect(spec.scenarios[0].always).toEqual([]);
});

const BOARD = `version: 1
machine: dcpu16
source: |
  SET [0x8000], 5
  SET [0x8004], 5
  SET [0x8022], 5
  :stop SET PC, stop
  :board DAT 1, 0, 1, 0, 0, 0
`;
const AREA = "size: [3, 2], step: [2, 1]";

test.each([
  ["{ when: { that: a == 1 }, status: exited }", "passed"],
  ["{ when: { defines: missing, that: '[missing] == 0' }, status: exited }", "passed"],
  ["{ when: { edited: true }, status: exited }", "passed"],
  ["{ when: { defines: board, edited: false }, rule: it ends, status: exited }", "it ends: the status is"],
  ["{ all: [that: a == 0, that: a == 1] }", "`a == 1` is false"],
  [`{ cells: { ${AREA}, grid: "5.5\\n.5.", lacks: "55" } }`, "passed"],
  [`{ cells: { ${AREA}, lacks: ".5." } }`, "`.5.` is at cell (0, 1)"],
  [`{ cells: { ${AREA}, shows: board, besides: 1 } }`, "passed"],
  [`{ cells: { ${AREA}, shows: board } }`, "not in `board` is 1, not 0"],
  [`{ cells: { ${AREA}, at: [1, 0], shows: board } }`, "does not show 2 of the cells"],
])("the rule %s", async (rule, outcome) => {
  const spec = specFrom(`${BOARD}always: [${rule}]\nscenarios: [{ name: runs, steps: [run: { frames: 1 }] }]`);
  expect(await outcomes(spec)).toEqual([expect.stringContaining(outcome)]);
});

test("a rule can leave out a scenario from the moment that it edits the machine", async () => {
  const rule = "{ when: { edited: false }, that: a == 0 }";
  const steps = "[run: { frames: 1 }, set: { registers: { a: 1 } }, run: { frames: 1 }]";
  expect(await outcomes(specFrom(`${BOARD}always: [${rule}]\nscenarios: [{ name: edits, steps: ${steps} }]`))).toEqual([
    "passed",
  ]);
});

test.each([
  [7, "passed"],
  [0, "passed"],
  [4, "`a` has fallen from 5 to 4"],
])("`neverFalls` on a change from 5 to %i", async (value, outcome) => {
  const steps = [5, value].map((a) => `set: { registers: { a: ${a} } }, run: { frames: 1 }`);
  const spec = specFrom(`${BOARD}always: [any: [neverFalls: a]]\nscenarios: [{ name: sets, steps: [${steps}] }]`);
  expect(await outcomes(spec)).toEqual([expect.stringContaining(outcome)]);
});

test("a rule whose pattern does not compile is a mistake in the spec", async () => {
  const spec = specFrom(`version: 1\nmachine: mips\nsource: nop\nalways: [console: { matches: "(" }]
scenarios: [{ name: n, steps: [run: { frames: 1 }] }]`);
  await expect(outcomes(spec)).rejects.toThrow(/^spec\.yaml:4:.*RE2/s);
});
