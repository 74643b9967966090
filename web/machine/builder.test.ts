import { afterEach, expect, test, vi } from "vitest";
import { BACKENDS } from "../../cores/registry.ts";
import { build, isBuilt, singleFileJob } from "../../harness/program/job.ts";
import { Cancelled } from "../../harness/slices.ts";
import { buildInBackground } from "./builder.ts";
import { fakeWorker } from "./testing/workers.ts";

const jobOf = (value) => singleFileJob("dcpu16", "a.dasm", `DAT ${value}`);
const firstWord = ({ segments }) => segments[0].data[0];

/** The test says when each job is answered. */
function fakeWorkers() {
  const asked = [];
  const stopped = fakeWorker((question) => asked.push(question));
  return { asked, stopped, next: (index) => vi.waitUntil(() => asked[index], { interval: 1 }) };
}

afterEach(() => vi.restoreAllMocks());

test("without workers, the page's thread builds", async () => {
  expect(firstWord(await buildInBackground(jobOf(7)))).toBe(7);
});

test.each(BACKENDS)("a $id program from the worker starts, and is not assembled again", async (backend) => {
  const { next, asked } = fakeWorkers();
  const job = singleFileJob(
    backend.id,
    `a${backend.id === "spectrum" ? ".asm" : backend.extensions[0]}`,
    backend.template,
  );
  const both = Promise.all([buildInBackground(job), buildInBackground({ ...job })]);
  const { answer } = await next(0);
  const onPage = vi.spyOn(backend, "assemble");
  answer();
  const [program, again] = await both;
  expect(again).toBe(program);
  expect(build(job)).toBe(program);
  expect([asked.length, onPage.mock.calls.length]).toEqual([1, 0]);
  expect((await program.start({ seed: 1, disk: { read() {} } })).status).toBe("running");
});

test("superseded work is dropped, whether it is waiting or will not end", async () => {
  const { next, asked, stopped } = fakeWorkers();
  const [endless, waiting, latest] = [1, 2, 3].map(jobOf);
  const old = new AbortController();
  const dropped = [endless, waiting].map((job) => buildInBackground(job, old.signal).catch((error) => error));
  const wanted = buildInBackground(latest);
  await next(0);
  old.abort();
  for (const error of await Promise.all(dropped)) expect(error).toBeInstanceOf(Cancelled);
  (await next(1)).answer();
  expect(firstWord(await wanted)).toBe(3);
  expect(asked.map(({ job }) => job)).toEqual([endless, latest]);
  expect([stopped.mock.calls.length, isBuilt(endless), isBuilt(waiting)]).toEqual([1, false, false]);
});

test("when the worker fails, the page's thread builds", async () => {
  const { next } = fakeWorkers();
  const program = buildInBackground(jobOf(9));
  (await next(0)).fail();
  expect(firstWord(await program)).toBe(9);
});

test("a wrong option is refused, and later jobs are still built", async () => {
  await expect(buildInBackground({ ...jobOf(1), options: { version: "9" } })).rejects.toThrow(/version/);
  expect(firstWord(await buildInBackground(jobOf(4)))).toBe(4);
});
