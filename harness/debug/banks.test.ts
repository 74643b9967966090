import { expect, it } from "vitest";
import { start } from "../../cores/testing/start.ts";
import { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { listing } from "../program/disassembly.ts";
import { singleFileJob } from "../program/job.ts";
import { backendOf } from "../program/machines.ts";
import { Coverage } from "../scenario/coverage.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { Debugger } from "./debugger.ts";

/** Calls 0xc000 in bank 1, and then in bank 3. Each counts its calls at 0xc005. */
const SOURCE = `  device zxspectrum128
  org 0c000h,1
one:  ld hl,ones
  inc (hl)
  ret
ones: db 10
  org 0c000h,3
three: ld hl,threes
  dec (hl)
  ret
threes: db 30
  page 0
  org 8000h
start: ld sp,0bf00h
  ld a,11h
  out (0fdh),a
  call one
  ld a,13h
  out (0fdh),a
  call three
  di
  halt
  end start`;

const launch = () => Emulator.start(singleFileJob("spectrum", "a.asm", SOURCE), true);

it.each([
  [{ address: "three" }, "three", 8],
  [{ address: "0xc000 in bank 3" }, "three", 8],
  [{ address: 0xc000 }, "one", 3],
  [{ line: 9 }, "three+3", 9],
  [{ write: "threes", size: 1 }, "three+4", 10],
  [{ change: "byte[threes]" }, "three+4", 10],
])("stops for %j at %s", async (breakpoint, place, line) => {
  const emulator = await launch();
  const debug = new Debugger(emulator);
  debug.addBreakpoint(breakpoint);
  debug.continue({ frames: 1 });
  const { source, cpu } = emulator;
  expect([source.describe(cpu.pc), source.spanAt(cpu.pc).line]).toEqual([place, line]);
});

it("reads a label in its own bank, and a number in the bank that is in place", async () => {
  const emulator = await launch();
  const values = ["byte[ones]", "byte[threes]", "byte[0xc005]", "byte[0xc005 in bank 1]"];
  expect(values.map((text) => numberOf(text, emulator))).toEqual([10, 30, 0, 10]);
  expect(listing(emulator.program, emulator.cpu.architecture)).toMatch(/c003 +34 .*inc.*c003 +35 .*dec/is);
});

it("finds the last write to a label's own bank", async () => {
  const debug = new Debugger(await launch());
  debug.continue({ frames: 1 });
  const cycles = ["ones", "threes"].map((address) => debug.lastWrite({ address, size: 1 }).cycle);
  expect(cycles[0]).toBeLessThan(cycles[1]);
});

it("covers the lines of the bank that ran", async () => {
  const [emulator, coverage] = [await launch(), new Coverage()];
  const finish = coverage.watch(emulator);
  emulator.run({ frames: 1 });
  finish();
  expect(coverage.report()).toMatchObject([{ missed: [] }]);
});

it("tells the banks apart in a spec", async () => {
  const scenarios = [
    [{ set: { memory: { ones: 5 } } }, { run: { until: "three" } }, { expect: { memory: { ones: 6, threes: 30 } } }],
    [{ stub: { label: "three" } }, { run: { frames: 1 } }, { expect: { memory: { ones: 11, threes: 30 } } }],
    [{ call: "three" }],
  ].map((steps, index) => ({ name: `s${index}`, steps }));
  const spec = specFrom(JSON.stringify({ version: 1, machine: "spectrum", source: SOURCE, scenarios }));
  expect(await outcomes(spec)).toEqual(["passed", "passed", expect.stringContaining("is in bank 3")]);
});

it.each(["tap", "sna", "z80", "szx"])("keeps the banks in a .%s", async (format) => {
  const bytes = (await launch()).program.exporters[format]();
  const machine = await start(backendOf("spectrum"), bytes, { name: `a.${format}` });
  machine.runUntil(100_000);
  expect([machine.cpu.peek(0xc005, 1), machine.cpu.peek(0xc005, 3)]).toEqual([11, 29]);
});
