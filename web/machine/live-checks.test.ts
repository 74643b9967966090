import { expect, test } from "vitest";
import { LiveChecks } from "./live-checks.ts";
import { bareMachine, mips, pass } from "./testing/live.ts";

test("findings follow a run back, through an edit, and to a new program", async () => {
  const live = bareMachine();
  const checks = new LiveChecks(live);
  const linesAfter = async (action) => {
    await action();
    pass(live, 50);
    live.stop();
    await checks.done;
    return checks.findings.value.map(({ line }) => line);
  };
  const start = () => live.start(mips("nop\naddi $t0,$t0,1\nli $v0,5\nsyscall\nadd $t1,$t2,$v0"), { history: true });

  expect(await linesAfter(start)).toEqual([]);
  expect(await linesAfter(() => live.run())).toEqual([2]);
  expect(await linesAfter(() => live.type("3\n"))).toEqual([2]);
  expect(await linesAfter(() => live.run())).toEqual([2, 5]);
  expect(await linesAfter(() => live.travel((moves) => moves.seek(1)))).toEqual([2, 5]);
  expect(await linesAfter(() => live.edit((emulator) => emulator.setRegister("t0", 0)))).toEqual([]);
  expect(await linesAfter(() => live.run())).toEqual([]);
  expect(await linesAfter(start)).toEqual([]);
  expect(await linesAfter(() => live.run())).toEqual([2]);
});
