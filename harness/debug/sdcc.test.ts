import { expect, test } from "vitest";
import { StackGauge } from "../analysis/stack-gauge.ts";
import { Emulator } from "../emulator/emulator.ts";
import { launch } from "../index.ts";
import { openProgram } from "../program/target.ts";
import { hostWith } from "../testing/specs.ts";
import { Debugger } from "./debugger.ts";
import { readVariables } from "./variables.ts";

/** The calls in progress with their variables, at each of the seven moves of three discs. */
async function callsAtEachMove(build) {
  const emulator = await Emulator.start(openProgram(`games/c/hanoi-${build}`, hostWith()).job);
  const debug = new Debugger(emulator);
  debug.addBreakpoint({ file: "src/hanoi.c", line: 14 });
  return Array.from({ length: 7 }, () => {
    debug.continue({ ms: 100 });
    return readVariables(emulator.program, emulator.cpu).frames.map(
      ({ name, variables }) => `${name}(${variables.map((each) => `${each.name}=${Number.parseInt(each.text, 10)}`)})`,
    );
  });
}

test("SDCC's calls and local variables are those that GCC's debugging information gives", async () => {
  const calls = await callsAtEachMove("z80-O0.ihx");
  expect(calls[3]).toEqual(["hanoi(count=3,from=0,to=2,spare=1)", "main()"]);
  expect(calls).toEqual(await callsAtEachMove("mips-O0.elf"));
});

test("a Z80's jump to the return address ends the call, and a frame that is made through HL counts as stack", async () => {
  const source = ` ld sp,$f000
    call work
    halt
  work: ld hl,-20
    add hl,sp
    ld sp,hl
    ld hl,20
    add hl,sp
    ld sp,hl
    pop hl
    jp (hl)`;
  const emulator = await launch({ machine: "spectrum", source });
  const gauge = new StackGauge(emulator.cpu);
  emulator.observe(gauge);
  emulator.run({ frames: 1 });
  expect([emulator.cpu.calls.depth, gauge.maximum]).toEqual([0, 22]);
});
