import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DiskHost } from "../cli/io/disk-host.ts";
import { loadSpec } from "../spec/spec.ts";
import { folderWith, retrobench } from "../testing/command.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { build, withFile } from "./job.ts";
import { openProgram } from "./target.ts";
import { courseWith, MODEL_THIEF, mainOf, SUBMISSIONS } from "./testing/reach.ts";

const ALL = [...SUBMISSIONS, MODEL_THIEF];
const submission = (name) => SUBMISSIONS.find((each) => each.name === name);
const filesOf = (folder, main = "main.s") =>
  [...openProgram(join(folder, main), new DiskHost()).job.files.keys()].sort();

describe("one rule for the files of a program", () => {
  test("holds in grade", async () => {
    const cwd = folderWith(courseWith(ALL));
    await retrobench(["grade", "spec.yaml", "class"], { cwd });
    const rows = readFileSync(join(cwd, "grades.csv"), "utf8").split("\r\n");
    const passes = ({ name }) => rows.find((row) => row.startsWith(`${name},`)).includes(",1,1,");
    expect(ALL.map((each) => [each.name, passes(each)])).toEqual(ALL.map(({ name, gets }) => [name, gets]));
  });

  test.each(ALL)("holds in test --program: $name", async (each) => {
    const cwd = folderWith(courseWith([each]));
    const { status } = await retrobench(["test", join(cwd, "spec.yaml"), "--program", mainOf(each)], { cwd });
    expect(status === 0).toBe(each.gets);
  });

  test.each(SUBMISSIONS)("holds in run: $name", async (each) => {
    const cwd = folderWith(courseWith([each]));
    const target = each.needsSpec ? ["spec.yaml", "--program", mainOf(each)] : [mainOf(each)];
    expect((await retrobench(["run", ...target], { cwd })).stdout).toBe(each.gets ? "42" : "");
  });
});

describe("a job", () => {
  test("is plain data, and a copy of it runs the same", async () => {
    const folder = folderWith(courseWith([submission("open-case")]));
    const program = join(folder, mainOf(submission("open-case")));
    const spec = loadSpec(join(folder, "spec.yaml"), new DiskHost(), { program });
    expect(await outcomes({ ...spec, job: structuredClone(spec.job) })).toEqual(["passed"]);
  });

  test("is built once, and again after a change", () => {
    const { job } = specFrom("version: 1\nprogram: a.s", { "a.s": '.include "b.s"', "b.s": "one: nop" });
    expect(build({ ...job, seed: 2 })).toBe(build(job));
    expect(build(withFile(job, "b.s", "two: nop")).labels).toEqual(["two"]);
  });

  test("has no file beside it unless it includes or may open one", () => {
    const folder = folderWith({ ...submission("include").files, "notes.txt": "", "other.s": "" });
    expect(filesOf(folder)).toEqual(["main.s", "print.s"]);
  });

  test("that opens files gets neither other programs, specs nor links", () => {
    const folder = folderWith({ ...submission("open").files, "answer.s": "", "spec.yaml": "" });
    symlinkSync(join(folderWith({ secret: "" }), "secret"), join(folder, "link.txt"));
    expect(filesOf(folder)).toEqual(["data.txt", "main.s"]);
  });

  test("gets the file that it names, however crowded the folder", () => {
    const crowd = Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`a${at}.txt`, ""]));
    const names = filesOf(folderWith({ ...crowd, ...submission("open").files }));
    expect([names.includes("data.txt"), names.length]).toEqual([true, 502]);
  });

  test("of a student has the file whose label only an `always` rule names", async () => {
    const always = [{ memory: { lives: 3 } }];
    const spec = { version: 1, machine: "mips", always, scenarios: [{ name: "n", steps: [{ run: { frames: 1 } }] }] };
    const files = { "a.s": "main: j main", "data.s": ".globl lives\n.data\nlives: .word 3" };
    const folder = folderWith({ "spec.yaml": JSON.stringify(spec), ...files });
    const loaded = loadSpec(join(folder, "spec.yaml"), new DiskHost(), { program: join(folder, "a.s") });
    expect(loaded.job.options.link).toEqual(["data.s"]);
  });

  test("has what only a scenario's options make it include", async () => {
    const scenario = { name: "linked", options: { link: ["b.s"] }, steps: [{ run: { frames: 1 } }] };
    const yaml = JSON.stringify({ version: 1, program: "a.s", scenarios: [scenario] });
    expect(await outcomes(specFrom(yaml, { "a.s": "nop", "b.s": '.include "c.s"', "c.s": "nop" }))).toEqual(["passed"]);
  });
});
