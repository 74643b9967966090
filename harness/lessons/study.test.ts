import { expect, test } from "vitest";
import { cacheSettings, pipelineSettings } from "../analysis/settings.ts";
import { singleFileJob } from "../program/job.ts";
import { Study } from "./study.ts";

const start = (content, ...rest) => Study.start(singleFileJob("mips", "a.s", content), ...rest);
const LOADS = "li $t1,1\nlw $t0,0($gp)\nadd $t2,$t0,$t1\nlast: lw $t0,4($gp)";
const pipeline = (settings) => ({ pipeline: pipelineSettings(settings) });

test("a pipeline is stepped by cycles until it has drained, and shown again under other settings", async () => {
  const study = await start(LOADS, pipeline());
  while (study.step());
  expect(study.cycle).toBe(4 + 4 + 1);
  study.use(pipeline({ forwarding: false }));
  expect([study.cycle, study.finished]).toEqual([4 + 4 + 2, true]);
  study.back();
  expect([study.cycle, study.finished]).toEqual([9, false]);
});

test("after a long run, new settings count from there and say so", async () => {
  const study = await start("loop: addiu $t0,$t0,1\nj loop");
  study.run(20, () => true);
  study.use(pipeline());
  study.step();
  expect([study.unseen, study.cycle]).toEqual([40_000, 1]);
});

test("going back takes an access out of the cache", async () => {
  const study = await start(LOADS, { cache: cacheSettings() });
  study.stepToAccess();
  expect(study.instructions).toBe(2);
  study.stepToAccess();
  expect(study.watcher.figures).toMatchObject({ accesses: 2, hits: 1 });
  study.back();
  expect(study.watcher.figures).toMatchObject({ accesses: 1, hits: 0 });
});

test.each([[{}], [pipeline()]])("a run stops at a marked line, and goes on from it", async (model) => {
  const study = await start(LOADS, model);
  study.breakAt("a.s", [3]);
  expect(study.run(10, () => true)).toBe(false);
  expect(study.register("pc")).toBe(0x00400008);
  study.run(10, () => true);
  expect(study.finished).toBe(true);
});

test("it can begin at a label, and not go back past it", async () => {
  const study = await start(LOADS, {}, "last");
  expect([study.register("t2"), study.canGoBack]).toEqual([1, false]);
  await expect(start("j end\nnever: nop\nend:", {}, "never")).rejects.toThrow("does not reach `never`");
});

test("a pipeline waits at a syscall until there is input", async () => {
  const study = await start("li $v0,5\nsyscall\nmove $t0,$v0", pipeline());
  for (let step = 0; step < 9; step++) study.step();
  expect([study.cycle, study.emulator.status]).toEqual([2, "input"]);
  study.emulator.input("8\n");
  while (study.step());
  expect([study.cycle, study.register("t0")]).toEqual([7, 8]);
});
