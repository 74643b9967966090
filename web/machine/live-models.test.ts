import { expect, test } from "vitest";
import { cacheSettings, pipelineSettings } from "../../harness/analysis/settings.ts";
import { runToStartingPoint } from "../../harness/lessons/starting-point.ts";
import { LiveModels } from "./live-models.ts";
import { pass, settle, started } from "./testing/live.ts";

const LOADS = "li $t1,1\nlw $t0,0($gp)\nadd $t2,$t0,$t1\nlast: lw $t0,4($gp)";
const WALK = "loop: lw $t0,0($gp)\nadd $t1,$t1,$t0\naddiu $gp,$gp,4\nj loop";

/** `doing` gives a command, and waits until it is over. */
async function modelled(source, kind) {
  const live = await started(source);
  const models = new LiveModels(live);
  const doing = (command) => {
    command();
    settle(live);
  };
  doing(() => models.show(kind));
  const step = () => doing(() => live.step((moves) => models.step(moves)));
  return { live, models, doing, step, run: () => doing(() => live.run(models.runMoves)) };
}

test("a pipeline is stepped by cycles until it has drained, and shown again under other settings", async () => {
  const { models, doing, step } = await modelled(LOADS, "pipeline");
  for (let time = 0; time < 20; time++) step();
  expect(models.cycle).toBe(4 + 4 + 1);
  doing(() => models.show("pipeline", { pipeline: pipelineSettings({ forwarding: false }) }));
  expect([models.cycle, models.finished]).toEqual([4 + 4 + 2, true]);
  models.back();
  expect([models.cycle, models.finished]).toEqual([9, false]);
});

test("after a long run, a model takes in the latest part and says how much it left out", async () => {
  const { live, models, doing } = await modelled("loop: addiu $t0,$t0,1\nj loop");
  doing(() => live.step((moves) => moves.continue({ cycles: 40_000 })));
  doing(() => models.show("pipeline"));
  expect([models.unseen, models.trace.pipeline.figures.instructions]).toEqual([20_000, 20_000]);
});

test("going back takes an access out of the cache", async () => {
  const { live, models, doing } = await modelled(LOADS, "cache");
  const nextAccess = () => doing(() => live.step((moves) => models.stepToAccess(moves)));
  nextAccess();
  expect(models.instructions).toBe(2);
  nextAccess();
  expect(models.watcher.figures).toMatchObject({ accesses: 2, hits: 1 });
  doing(() => models.back());
  expect(models.watcher.figures).toMatchObject({ accesses: 1, hits: 0 });
});

test("both models follow seeks in either direction", async () => {
  const { live, models, doing } = await modelled(WALK, "cache");
  for (const rounds of [100, 8, 60]) {
    doing(() => live.travel((moves) => moves.seek(4 * rounds)));
    // A block of 16 bytes holds four of the words that are read.
    expect(models.watcher.figures).toMatchObject({ accesses: rounds, cold: rounds / 4 });
  }
  doing(() => models.show("pipeline"));
  for (const rounds of [100, 8, 60]) {
    doing(() => live.travel((moves) => moves.seek(4 * rounds)));
    // Each load is used at once.
    expect(models.trace.pipeline.figures).toMatchObject({ instructions: 4 * rounds, stalls: rounds });
  }
});

test("a search of the past adds nothing to a model", async () => {
  const { live, models, doing } = await modelled(WALK, "cache");
  doing(() => live.step((moves) => moves.continue({ cycles: 40 })));
  doing(() =>
    live.search(
      (moves) => moves.lastWrite({ register: "t7" }),
      () => {},
    ),
  );
  expect(models.watcher.figures.accesses).toBe(10);
});

test("the cache's settings outlast the pipeline", async () => {
  const { models, doing } = await modelled(LOADS, "cache");
  doing(() => models.show("cache", { cache: cacheSettings({ ways: 2 }) }));
  doing(() => models.show("pipeline"));
  doing(() => models.show("cache"));
  expect(models.watcher.cache.settings.ways).toBe(2);
});

const SPEEDS = [{ steps: 20 }, { times: 1 }];
test.each([undefined, "pipeline", "cache"].flatMap((kind) => SPEEDS.map((speed) => [kind, speed])))(
  "a run with the model %s at %o stops at a marked line, and goes on from it",
  async (kind, speed) => {
    const { live, models, run } = await modelled(LOADS.replace("last:", "nop\n"), kind);
    live.setSpeed(speed);
    live.setBreakpoints([{ line: 4 }]);
    run();
    expect([models.register("pc"), models.finished]).toEqual([0x0040000c, false]);
    run();
    expect(models.finished).toBe(true);
  },
);

test("it can begin at a label, and not go back past it", async () => {
  const { live, models } = await modelled(LOADS);
  runToStartingPoint(live.emulator, "last");
  models.origin = { cycles: live.emulator.cycles, instructions: live.emulator.instructions };
  expect([models.register("t2"), models.canGoBack]).toEqual([1, false]);
  const { emulator } = await started("j end\nnever: nop\nend:");
  expect(() => runToStartingPoint(emulator, "never")).toThrow("does not reach `never`");
});

test("a pipeline waits at a syscall until there is input", async () => {
  const { live, models, step } = await modelled("li $v0,5\nsyscall\nmove $t0,$v0", "pipeline");
  for (let time = 0; time < 9; time++) {
    live.step((moves) => models.step(moves));
    pass(live, 10);
  }
  expect([models.cycle, live.emulator.status]).toEqual([2, "input"]);
  live.type("8\n");
  settle(live);
  for (let time = 0; time < 20; time++) step();
  expect([models.cycle, models.register("t0")]).toEqual([7, 8]);
});

test("the pipeline is fed its past again in short slices", async () => {
  const live = await started("li $t0, 9000\nloop: addi $t0, $t0, -1\nbnez $t0, loop");
  const models = new LiveModels(live);
  live.emulator.run({ cycles: 15_000 });
  const seen = [0];
  for (const _ of models.changeTo("pipeline")) seen.push(live.emulator.instructions);
  seen.push(live.emulator.instructions);
  expect([models.unseen, seen.at(-1)]).toEqual([0, 15_000]);
  expect(Math.max(...seen.slice(1).map((count, index) => count - seen[index]))).toBeLessThanOrEqual(1000);
});
