import { expect, test } from "vitest";
import { Emulator } from "../../harness/emulator/emulator.ts";
import { pastOf } from "../../harness/formats/replay.ts";
import { singleFileJob } from "../../harness/program/job.ts";
import { recordedSpec } from "../../harness/scenario/recording.ts";
import { PLAY } from "./live-machine.ts";
import { bareMachine, mips, pass, settle, started } from "./testing/live.ts";

const COUNT = "loop: addiu $t0,$t0,1\nj loop";
const READ = "li $v0,5\nsyscall\nmove $t0,$v0";

function tap(live, pcKey) {
  const [{ keys, press }] = live.targetsFor(pcKey);
  keys.press(press);
  keys.release(press.key);
}

test.each([0.01, 0.5, 1, 4])("at %d times its speed, it keeps within a frame of the real clock", async (times) => {
  const live = await started(COUNT);
  const { cyclesPerFrame, clockHz } = live.emulator.machine.description;
  live.setSpeed({ times });
  live.run();
  pass(live, 500);
  const behind = (times * clockHz) / 2 - live.emulator.cycles;
  expect(behind).toBeGreaterThanOrEqual(0);
  expect(behind).toBeLessThanOrEqual(times < 0.1 ? 1 : cyclesPerFrame);
});

test("time that a slow host could not use is given up, and not made up for later", async () => {
  const live = await started(COUNT);
  live.run();
  live.tick(400, 0);
  pass(live, 100);
  expect(live.emulator.ms).toBeLessThan(130);
});

test("it can run in steps a second, and change to a speed while it runs", async () => {
  const live = await started(COUNT);
  live.setSpeed({ steps: 10 });
  live.run();
  pass(live, 1000);
  expect(live.emulator.instructions).toBe(11);
  live.setBreakpoints([{ line: 2, condition: "$t0 == 5000" }]);
  live.setSpeed({ times: Number.POSITIVE_INFINITY });
  settle(live);
  expect([live.emulator.register("t0"), live.pause.value.reason]).toEqual([5000, "breakpoint"]);
});

test("a breakpoint that does not fit is named, and the others work", async () => {
  const live = await started(COUNT);
  expect(live.setBreakpoints([{ line: 9 }, { line: 2 }])).toEqual([expect.stringContaining("line 9"), undefined]);
  live.run();
  settle(live);
  expect(live.emulator.instructions).toBe(1);
});

test("a game keeps no history, and its keys come at the ends of frames, so its recording is in frames", async () => {
  const live = bareMachine();
  await live.start(singleFileJob("spectrum", "a.asm", " org 8000h\nloop: inc (ix+9)\n jr loop"));
  live.run(PLAY);
  for (const [index, key] of [..."abcde"].entries()) {
    pass(live, 130 + 10 * index);
    // This tick runs out of time in the middle of a frame.
    live.tick(40, 0);
    tap(live, key);
  }
  pass(live, 300);
  const isFrameEnd = (cycle) => live.isFrameEnd(cycle);
  const yaml = recordedSpec(live.emulator, { name: "taps", head: {}, controls: {}, isFrameEnd });
  expect(live.emulator.timeline.inputs).toHaveLength(10);
  expect(yaml).toContain("frames:");
  expect(yaml).not.toContain("cycles:");
  expect(live.emulator.timeline.bytes).toBe(0);
});

test("time goes on in a game that has halted, but a debugger's run stops there", async () => {
  const [game, debugged] = [bareMachine(), bareMachine()];
  for (const live of [game, debugged]) await live.start(singleFileJob("dcpu16", "a.dasm16", "SUB PC, 1"));
  game.run(PLAY);
  debugged.run();
  for (const live of [game, debugged]) pass(live, 500);
  expect([game.emulator.status, game.emulator.ms > 450]).toEqual(["halted", true]);
  expect([debugged.running, debugged.pause.value.reason]).toEqual([false, "halted"]);
});

test("after going back, it replays the old keys until a new one is pressed", async () => {
  const live = await started(COUNT);
  const downs = () => live.emulator.timeline.inputs.filter(({ down }) => down).map(({ key }) => key);
  live.run();
  pass(live, 200);
  tap(live, "a");
  pass(live, 200);
  live.travel((moves) => moves.seek(0));
  settle(live);
  live.run();
  pass(live, 100);
  expect(downs()).toEqual(["a"]);
  tap(live, "b");
  pass(live, 300);
  expect(downs()).toEqual(["b"]);
});

test("a run waits for the console, and goes on with what is typed", async () => {
  const live = await started(READ);
  live.run();
  pass(live, 100);
  expect([live.emulator.status, live.running]).toEqual(["input", true]);
  live.type("21\n");
  settle(live);
  expect([live.emulator.status, live.emulator.register("t0")]).toEqual(["exited", 21]);
});

test("it starts at a past, and says so if that turns out differently", async () => {
  const earlier = await Emulator.start(mips(READ));
  earlier.input("7\n");
  earlier.run({ ms: 1 });
  const same = await started(READ, { past: pastOf(earlier) });
  expect([same.emulator.register("t0"), same.notices]).toEqual([7, []]);
  const other = await started("nop", { past: pastOf(earlier) });
  expect([other.ready, other.notices]).toEqual([true, [expect.stringContaining("turned out differently")]]);
});

test("a start that fails gives its reason, and the previous run stays but does not move", async () => {
  const live = await started(COUNT);
  expect(await live.start(mips("j nowhere"))).toBe(false);
  expect(live.error.value).toMatch(/a\.s:1:.*nowhere/);
  live.run();
  pass(live, 100);
  expect([live.running, live.emulator.cycles]).toEqual([false, 0]);
  await live.start(mips(COUNT));
  expect([live.ready, live.error.value]).toEqual([true, undefined]);
});

test("of two starts the later one wins, even if the earlier ends last", async () => {
  const live = bareMachine();
  let arrive;
  const slow = new Promise((resolve) => {
    arrive = resolve;
  });
  const first = live.adopt(() => slow);
  const left = await Emulator.start(mips(COUNT));
  left.run({ cycles: 10 });
  expect(await live.adopt(async () => left)).toBe(true);
  arrive(await Emulator.start(mips(READ)));
  expect([await first, live.emulator === left]).toEqual([false, true]);
});

test("a move that cannot be made is a notice", async () => {
  const live = await started(COUNT, {});
  live.step((moves) => moves.stepOut());
  live.travel((moves) => moves.stepBack());
  expect(live.notices).toEqual(["There is no call to step out of.", expect.stringContaining("Going back")]);
  expect([live.running, live.searching]).toEqual([false, false]);
});

test("sound fills the real time, plays on after the end, and can be turned off", async () => {
  const live = await started("li $v0,32\nli $a0,200\nsyscall");
  const heardMs = () => live.played.reduce((sum, ms) => sum + ms, 0);
  live.run(PLAY);
  pass(live, 1000);
  expect(Math.abs(heardMs() - 1000)).toBeLessThan(40);
  live.played.length = 0;
  live.muted.value = true;
  pass(live, 100);
  expect(heardMs()).toBe(0);
});

test.each([{ times: 1 }, { steps: 20 }])(
  "at %j, a breakpoint on the first instruction stops a run once",
  async (speed) => {
    const live = await started("li $t0, 1\nli $t0, 2");
    const runAndSee = () => {
      live.run();
      settle(live);
      return [live.pause.value.reason, live.emulator.register("t0")];
    };
    live.setSpeed(speed);
    live.setBreakpoints([{ line: 1 }]);
    expect([runAndSee(), runAndSee()]).toEqual([
      ["breakpoint", 0],
      ["exited", 2],
    ]);
    live.travel((moves) => moves.seek(0));
    expect([runAndSee(), runAndSee()]).toEqual([
      ["breakpoint", 0],
      ["exited", 2],
    ]);
    live.travel((moves) => moves.reverseContinue());
    expect(runAndSee()).toEqual(["exited", 2]);
  },
);
