import { expect, test } from "vitest";
import { parse } from "yaml";
import { DiskHost } from "../cli/io/disk-host.ts";
import { loadComparison } from "../compare/comparison.ts";
import { measure } from "../compare/measure.ts";
import { launch } from "../index.ts";
import { loadLesson } from "../lessons/lesson.ts";
import { auditLesson } from "../lessons/marking.ts";
import { mainContent } from "../program/job.ts";
import { loadSpec } from "../spec/spec.ts";
import { hostWith, outcomes } from "../testing/specs.ts";
import { readKept } from "./kept-program.ts";
import { unpackRun } from "./link.ts";
import { readRun } from "./saved-run.ts";
import { fixture, fixtureLink, fixturePath, reach } from "./testing/runs.ts";

test.each([
  ["spec-v1.yaml", 5],
  ["spec-v1-assignment.yaml", 5],
  ["spec-v1-board.yaml", 1],
  ["spec-v1-tape.yaml", 1],
  ["recording-v1.yaml", 1],
])("the scenarios of %s", async (name, count) => {
  expect(await outcomes(loadSpec(fixturePath(name), new DiskHost()))).toEqual(Array(count).fill("passed"));
});

test("a version 1 students' copy passes the model answer, and fails a wrong one", async () => {
  const marks = (answer) => {
    const host = hostWith({ "copy.yaml": fixture("students-copy-v1.yaml"), "mine.s": answer });
    return outcomes(loadSpec("copy.yaml", host, { program: "mine.s" }));
  };
  const { source } = parse(fixture("spec-v1-assignment.yaml"));
  expect(await marks(source)).toEqual(Array(3).fill("passed"));
  expect((await marks(source.replace("sum:   li $v0, 0", "sum:   li $v0, 1")))[1]).toContain("sum(0)");
});

test("a version 1 comparison", async () => {
  const { contenders } = await measure(loadComparison(fixturePath("comparison-v1.yaml"), new DiskHost()));
  expect(contenders).toMatchObject([
    { name: "Z80", cycles: 16 + 20 + 11 + 16, problems: [] },
    { name: "RISC-V", cycles: 4, problems: [] },
  ]);
});

test("a lesson", async () => {
  const lesson = loadLesson(fixturePath("lesson-v1/lesson.md"), new DiskHost());
  expect(lesson.parts.map(({ blocks }) => blocks.map(({ kind }) => kind))).toEqual([
    ["prose", "machine", "predict"],
    ["prose", "machine"],
  ]);
  expect(await auditLesson(lesson)).toEqual([]);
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

test("a version 1 save state of a compiled program, with calls", async () => {
  const { emulator, spec, same } = await reach(readRun(fixture("state-v1-elf.rbstate")));
  // The first call adds 40. The second is a stub's, which returns 7 and adds nothing.
  expect([emulator.read("total")[0], emulator.register("a0"), same]).toEqual([40, 7, true]);
  expect(emulator.source.lineAt(emulator.source.symbol("add"))).toMatchObject({ file: "add.c", line: 2 });
  expect(spec.job.stdin).toBe("unread");
});

test("a version 1 save state of a board", async () => {
  const { emulator } = await reach(readRun(fixture("state-v1-board.rbstate")));
  expect(emulator.machine.evaluate("sorted(seen)")).toBe("['left', 'up']");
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
