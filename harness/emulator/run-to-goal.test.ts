import { expect, test } from "vitest";
import { launch } from "../index.ts";
import { finish } from "../slices.ts";
import { runToGoal } from "./run-to-goal.ts";

/** Each MIPS instruction takes one cycle, so the program comes to `done` at cycle 60,001. */
const source = `
        li $t0, 30000
loop:   addiu $t0, $t0, -1
        bnez $t0, loop
done:   li $v0, 5
        syscall
        li $v0, 10
        syscall`;

async function start() {
  const emulator = await launch({ machine: "mips", source });
  return { emulator, arrived: (address) => address === emulator.addressOf("done") };
}

test("a run ends at its last cycle or its goal, whichever is first", async () => {
  const { emulator, arrived } = await start();
  expect([finish(runToGoal(emulator, { end: 50_000, arrived })).reason, emulator.cycles]).toEqual(["budget", 50_000]);
  expect([finish(runToGoal(emulator, { arrived })).reason, emulator.cycles]).toEqual(["breakpoint", 60_001]);
});

test("a slice keeps to both of its limits, and a cancelled run leaves no goal behind", async () => {
  const { emulator, arrived } = await start();
  const run = runToGoal(emulator, { arrived, beginSlice: () => emulator.cycles + 100 });
  const cyclesAfter = (limit) => {
    run.next(limit);
    return emulator.cycles;
  };
  expect([undefined, 30, undefined, 1000].map(cyclesAfter)).toEqual([0, 30, 130, 230]);
  run.return(undefined);
  expect(emulator.run({ cycles: 100_000 }).reason).toBe("input");
});

test("a wait for input ends a run, unless the caller carries on", async () => {
  const { emulator } = await start();
  expect(finish(runToGoal(emulator, {})).reason).toBe("input");
  const run = runToGoal(emulator, { carriesOn: ({ reason }) => reason !== "exited" });
  expect([run.next().done, run.next().done, run.next().done]).toEqual([false, false, false]);
  emulator.input("1\n");
  expect(finish(run)).toEqual({ reason: "exited", exitCode: 0 });
});
