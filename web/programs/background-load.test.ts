import { afterEach, expect, test, vi } from "vitest";
import { mips } from "../../cores/mips/backend.ts";
import { fileSetOf } from "../../harness/program/folder.ts";
import { build } from "../../harness/program/job.ts";
import { courseWith, MODEL_THIEF, mainOf, SUBMISSIONS } from "../../harness/program/testing/reach.ts";
import { fakeWorker } from "../machine/testing/workers.ts";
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
