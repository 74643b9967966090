import { expect, test } from "vitest";
import { launch } from "../index.ts";
import { mainContent } from "../program/job.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { readKept } from "./kept-program.ts";
import { unpackRun } from "./link.ts";
import { readRun } from "./saved-run.ts";
import { fixture, fixtureLink, reach } from "./testing/runs.ts";

test.each([
  ["spec-v1.yaml", 5],
  ["recording-v1.yaml", 1],
])("the scenarios of %s", async (name, count) => {
  expect(await outcomes(specFrom(fixture(name)))).toEqual(Array(count).fill("passed"));
});

test("a version 1 save state", async () => {
  const { emulator, spec, same } = await reach(readRun(fixture("state-v1.rbstate")));
  // 40 typed, 2 from the include, 300 put in $s0 and 4000 put in memory.
  expect(emulator.console).toBe("4342");
  // Of 1010 instructions, 9 come before the loop of two.
  expect([emulator.cycles, emulator.register("s1"), same]).toEqual([1010, 501, true]);
  expect(spec).toMatchObject({ title: "Sum", job: { seed: 7, options: { dialect: "extended" } } });
});

test("a version 1 save state with a tape and a bank", async () => {
  const { emulator, same } = await reach(readRun(fixture("state-v1-tape.rbstate")));
  expect([emulator.read(0xc000, 1, 3)[0], emulator.read(0xc000, 1, 0)[0], same]).toEqual([42, 0, true]);
  expect(emulator.machine.tape).toMatchObject({ motor: "playing", position: 1 });
});

test("a version 1 link", async () => {
  const { emulator, spec, same } = await reach(unpackRun(fixtureLink()));
  expect([emulator.read(0x5800)[0], same]).toEqual([3, true]);
  expect([...emulator.read("table", 4)]).toEqual([0, 0xff, 0x80, 0x0d]);
  expect(spec.controls).toEqual({ up: { key: "9", hold: 80, label: "count" } });
  expect(mainContent(spec.job)).toContain("Считает нажатия");
  emulator.seek(emulator.timeline.end);
  expect(emulator.read(0x5800)[0]).toBe(5);
  emulator.seek(0);
  expect(emulator.read(0x5800)[0]).toBe(0);
});

test.each([
  ["untitled.dasm16", "created", 0x1000],
  ["snake", "shipped", 0x5800],
])("a version 1 storage record: %s", async (id, source, address) => {
  const [, text] = Object.entries(JSON.parse(fixture("storage-v1.json"))).find(([key]) => key.includes(`"${id}"`));
  const kept = readKept(text);
  expect(kept).toMatchObject({ id, source, closed: false });
  const { path: main, files, options } = kept.draft;
  const request = {
    machine: kept.machine,
    name: main,
    source: files.get(main),
    files: Object.fromEntries(files),
    options,
  };
  const emulator = await launch(request);
  expect(emulator.run({ frames: 1 }).reason).toBe("halted");
  expect(emulator.read(address)[0]).toBe(42);
});
