import { afterEach, expect, test, vi } from "vitest";
import { mips } from "../../cores/mips/backend.ts";
import { Emulator } from "../../harness/emulator/emulator.ts";
import { packRun } from "../../harness/formats/link.ts";
import { runAtPowerOn } from "../../harness/formats/saved-run.ts";
import { fileSetOf } from "../../harness/program/folder.ts";
import { build, buildAsync, singleFileJob, withFile } from "../../harness/program/job.ts";
import { courseWith, MODEL_THIEF, mainOf, SUBMISSIONS } from "../../harness/program/testing/reach.ts";
import { embeddedRun } from "../embed/embedded-run.ts";
import { openLesson } from "../learn/library.ts";
import { fakeWorker } from "../machine/testing/workers.ts";
import { TestRun } from "../tests/test-run.ts";
import { loadInBackground } from "./background-load.ts";
import { deleteProgram } from "./bench.ts";
import { openEntry } from "./entry.ts";
import { openFiles } from "./given-files.ts";

afterEach(() => vi.restoreAllMocks());

/** The result counts the times that the page's thread has assembled a file of some name. */
function watchThreads() {
  const assemble = vi.spyOn(mips, "assemble");
  const inWorker = [];
  fakeWorker(({ job, answer }) => {
    inWorker.push(job.path);
    answer();
  });
  return (name) =>
    assemble.mock.calls.filter(([input]) => input.name === name).length -
    inWorker.filter((path) => path.endsWith(name)).length;
}

const onSpec = (files, program = "src/main.s") =>
  openEntry({
    path: "spec.yaml",
    files: fileSetOf({ "spec.yaml": "{ version: 1, machine: mips }", ...files }),
    overrides: { program },
  });

test.each([...SUBMISSIONS, MODEL_THIEF])(
  "the worker's load gives the same files as the page's: $name",
  async (each) => {
    const open = () =>
      openEntry({ path: "spec.yaml", files: fileSetOf(courseWith([each])), overrides: { program: mainOf(each) } });
    const { job } = open().spec;
    const timesOnPage = watchThreads();
    const { spec } = await loadInBackground(open);
    expect([spec.job, build(spec.job).diagnostics]).toEqual([job, build(job).diagnostics]);
    expect(timesOnPage(mainOf(each).split("/").at(-1))).toBe(0);
  },
);

test("a program that is dropped on a spec is not assembled on the page's thread", async () => {
  const spec = openEntry({
    path: "lab.yaml",
    files: fileSetOf({ "lab.yaml": "{ version: 1, machine: mips, source: nop }" }),
  });
  const timesOnPage = watchThreads();
  const entry = await openFiles(fileSetOf({ "mine.s": "main: li $t0, 1" }), spec);
  deleteProgram(entry);
  expect([entry.spec.path, build(entry.spec.job).ok, timesOnPage("mine.s")]).toEqual(["lab.yaml", true, 0]);
});

test("includes are followed from file to file, and a changed one is assembled again", async () => {
  const timesOnPage = watchThreads();
  for (const value of [1, 2]) {
    const files = {
      "src/main.s": '.include "../a.inc"',
      "a.inc": '.include "b.inc"',
      "b.inc": `.data\n.byte ${value}`,
    };
    const { job } = (await loadInBackground(() => onSpec({ ...files, "unused.inc": "" }))).spec;
    expect([...job.files.keys()]).toEqual(["main.s", "../a.inc", "../b.inc"]);
    expect(build(job).segments.at(-1).data[0]).toBe(value);
  }
  expect(timesOnPage("main.s")).toBe(0);
});

test("loads end in order, and the page's thread does the work of a worker that fails", async () => {
  fakeWorker(({ fail }) => setTimeout(fail));
  const ended = [];
  const loads = [() => build(onSpec({ "src/main.s": "nop" }).spec.job).ok, () => "quick"];
  await Promise.all(loads.map(async (load) => ended.push(await loadInBackground(load))));
  expect(ended).toEqual([true, "quick"]);
});

test("an edited program is assembled in the worker for a scenario's own options and files too", async () => {
  const scenarios = [{ options: { delaySlots: true } }, { files: { "in.txt": "1" } }].map((settings, at) => ({
    name: `case ${at}`,
    ...settings,
    steps: [{ expect: { registers: { t0: 0 } } }],
  }));
  const entry = onSpec({ "spec.yaml": JSON.stringify({ version: 1, machine: "mips", scenarios }), "src/main.s": "" });
  const spec = { ...entry.spec, job: withFile(entry.spec.job, "main.s", "li $t0, 5") };
  const timesOnPage = watchThreads();
  const run = new TestRun({ ...entry, spec }, spec.scenarios);
  await vi.waitUntil(() => run.outcomes.value.length === 2);
  expect([run.outcomes.value.map(({ passed }) => passed), timesOnPage("main.s")]).toEqual([[true, true], 0]);
});

test("the spec's own program is assembled in the worker when a student's takes an included file from it", async () => {
  const timesOnPage = watchThreads();
  const files = {
    "spec.yaml": "{ version: 1, machine: mips, program: course/model.s }",
    "course/model.s": '.include "macros.inc"',
    "course/macros.inc": ".data\n.byte 7",
    "src/main.s": '.include "macros.inc"',
  };
  const { job } = (await loadInBackground(() => onSpec(files))).spec;
  expect([build(job).segments.at(-1).data[0], timesOnPage("model.s"), timesOnPage("main.s")]).toEqual([7, 0, 0]);
});

test("a lesson that the user added is assembled in the worker", async () => {
  const timesOnPage = watchThreads();
  const files = fileSetOf({ "lesson.md": "# Mine\n\n```machine\nprogram: own.s\n```", "own.s": "li $t0, 1" });
  const { parts } = await openLesson({ path: "lesson.md", files, added: true });
  expect([build(parts[0].machine.spec.job).ok, timesOnPage("own.s")]).toEqual([true, 0]);
});

test("a link's program is assembled in the worker", async () => {
  const job = singleFileJob("mips", "linked.s", "li $t0, 1");
  const run = packRun({ ...runAtPowerOn(job, { title: "Linked", controls: {} }), picked: { host: "console" } });
  const timesOnPage = watchThreads();
  const { spec } = await embeddedRun(new URLSearchParams({ run }));
  await Emulator.start(spec.job);
  expect(timesOnPage("linked.s")).toBe(0);
});

test("an open program is not assembled on the page's thread when it is opened again after many edits", async () => {
  const timesOnPage = watchThreads();
  const open = () => onSpec({ "src/main.s": "li $t0, 9" });
  const { job } = (await loadInBackground(open)).spec;
  for (let edit = 0; edit < 10; edit++) await buildAsync(withFile(job, "main.s", `li $t1, ${edit}`));
  // Setting the edits aside does this, and so does keeping a recording.
  expect([open().spec.job, timesOnPage("main.s")]).toEqual([job, 0]);
});
