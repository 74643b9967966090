import { describe, expect, test } from "vitest";
import { retrobench } from "../testing/command.ts";
import { outcomes, specFrom } from "../testing/specs.ts";

describe("in a spec", () => {
  const SOURCE = "f: lw $t0,0($gp)\nadd $t1,$t0,$t0\nsw $t1,4($gp)\njr $ra";
  const spec = (steps, machine = "mips", source = SOURCE) =>
    specFrom(
      `{ version: 1, machine: ${machine}, source: ${JSON.stringify(source)}, scenarios: [{ name: it, steps: [${steps}] }] }`,
    );
  const after = async (check) => (await outcomes(spec(`call: f, call: f, expect: { ${check} }`)))[0];

  test.each([
    ["pipeline: [{ stalls: 1, cycles: 9, cpi: 2.25 }, { forwarding: false, stalls: 4 }]", "passed"],
    ["cache: [{ cold: 1, hitRate: 0.5 }, { block: 4, ways: full, hits: 0 }]", "passed"],
    ["not: { pipeline: { stalls: 0 } }", "passed"],
    [
      "pipeline: { forwarding: false, stalls: { max: 3 } }",
      "(forwarding=false) has stalls = 4, but should be at most 3",
    ],
    ["pipeline: { cpi: 2.2 }", "has cpi = 2.25, not 2.2"],
    ["cache: { hitRate: { min: 0.6 } }", "has hitRate = 0.5, but should be at least 0.6"],
  ])("each call is measured afresh: %s", async (check, outcome) => {
    expect(await after(check)).toContain(outcome);
  });

  test.each([
    ["pipeline: { forwarding: false }", "checks nothing"],
    ["pipeline: { stall: 2 }", "stalls"],
    ["cache: { size: 100, hits: 1 }", "not a whole number of blocks"],
    ["cache: { hitRate: 75 }", "at most 1"],
  ])("%s is refused", (check, message) => {
    expect(() => spec(`expect: { ${check} }`)).toThrow(message);
  });

  test("a CPU that has no pipeline fails the step that asks for one", async () => {
    const [outcome] = await outcomes(spec("expect: { pipeline: { stalls: 0 } }", "spectrum", " halt"));
    expect(outcome).toContain("do not fit the five-stage pipeline");
  });
});

describe("retrobench run", () => {
  const HAZARDS = "games/lessons/7-pipelines/hazards.s";

  test("reports on stderr", async () => {
    const { status, stdout, stderr } = await retrobench(["run", HAZARDS, "--pipeline", "forwarding=false", "--cache"]);
    expect([status, stdout]).toEqual([0, ""]);
    expect(stderr).toMatch(/forwarding off.*cycles +15 .*CPI +3.000.*25 tag, 3 index, 4 offset.*50.00%/s);
  });

  test("or in JSON, where columns miss four times as often as rows", async () => {
    const run = async (name) =>
      JSON.parse((await retrobench(["run", `games/lessons/8-caches/${name}.s`, "--cache", "--json"])).stdout);
    expect((await run("rows")).cache).toMatchObject({ size: 128, accesses: 256, misses: 64, cold: 64 });
    expect((await run("columns")).cache).toMatchObject({ misses: 256, cold: 64, capacity: 192 });
  });

  test.each([
    [[HAZARDS, "--pipeline", "forwardng=false"], "forwarding"],
    [[HAZARDS, "--cache", "big"], "name=value"],
    [["snake", "--pipeline"], "do not fit"],
  ])("refuses %j", async (args, message) => {
    expect(await retrobench(["run", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
