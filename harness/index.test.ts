import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { attempt } from "./errors.ts";
import { assemble, Debugger, launch, SourceErrors, UsageError } from "./index.ts";
import { DIST } from "./testing/command.ts";

const COUNTER = { machine: "spectrum", source: "loop inc hl\n jr loop" };

it("the built library exports its public names, and no others", () => {
  const library = JSON.stringify(pathToFileURL(join(DIST, "node/index.js")));
  const script = `import(${library}).then((all) => console.log(...Object.keys(all)))`;
  expect(execFileSync(process.execPath, ["--eval", script], { encoding: "utf8" })).toBe(
    "Debugger SourceErrors UsageError assemble launch machines\n",
  );
});

describe("assemble", () => {
  it("gives symbols, and segments in each machine's own units", () => {
    const z80 = assemble({ machine: "spectrum", source: "top ld a,5\n jr top" });
    expect(z80.symbols).toEqual({ top: 0x8000 });
    expect(z80.segments).toEqual([{ address: 0x8000, data: Uint8Array.of(0x3e, 5, 0x18, 0xfc) }]);
    const dcpu = assemble({ machine: "dcpu16", source: "SUB PC, 1", options: { version: "1.1" } });
    expect(dcpu.segments).toEqual([{ address: 0, data: Uint16Array.of(0x85c3) }]);
    const mips = assemble({ machine: "mips", source: '.include "end.s"', files: { "end.s": "syscall" } });
    expect(mips.segments).toEqual([{ address: 0x400000, data: Uint8Array.of(12, 0, 0, 0) }]);
  });

  it.each([
    ["mips", "nop\n  j mian\nmain: mov $t0, $t1", [2, 5]],
    ["spectrum", " nop\n jp mian\nmain ld a,256", [2, 5]],
    ["dcpu16", "SET A, 1\nJSR mian\n:main MOV A", [2, 5]],
  ])("reports all the errors of a %s file at once", (machine, source, [line, column]) => {
    const { ok, diagnostics } = assemble({ machine, source, name: "x.asm" });
    expect(ok).toBe(false);
    expect(diagnostics.toSorted((a, b) => a.line - b.line)).toMatchObject([
      { severity: "error", file: "x.asm", line, column, hint: expect.stringContaining("main") },
      { severity: "error", line: 3 },
    ]);
  });

  it("refuses unknown machines and options with a suggestion", () => {
    expect(() => assemble({ machine: "mpis", source: "" })).toThrow("did you mean `mips`");
    expect(() => assemble({ ...COUNTER, options: { orign: 1 } })).toThrow("did you mean `origin`");
    expect(() => assemble({ ...COUNTER, options: { origin: 70000 } })).toThrow(UsageError);
  });

  it("tells the machine from the source, or says that it cannot", () => {
    expect(assemble({ source: "li $v0, 10\nsyscall" }).segments[0].address).toBe(0x400000);
    expect(assemble({ source: " ld hl,1\n djnz $" }).segments[0].address).toBe(0x8000);
    expect(assemble({ source: ":x SET A, 1" }).segments[0].data).toBeInstanceOf(Uint16Array);
    expect(() => assemble({ source: "nop" })).toThrow("cannot tell which machine");
  });
});

describe("a program without types", () => {
  it("may give null for no files, and a number for an expression, as it could to the first release", async () => {
    const debug = new Debugger(await launch({ ...COUNTER, files: null, options: null }));
    expect(debug.evaluate(7)).toBe(7);
    debug.addBreakpoint({ address: "loop", condition: 1 });
    expect(debug.continue({ ms: 1 }).reason).toBe("breakpoint");
  });

  it.each([
    ["`name` must be text, not 3", () => assemble({ ...COUNTER, name: 3 })],
    ["a key's name must be text, not 1", (emulator) => emulator.keyDown(1)],
    ["a register's name must be text, not undefined", (emulator) => emulator.register()],
    ["an address that is not a number must be text, not undefined", (emulator) => emulator.read()],
    ["cannot read -1 units of memory", (emulator) => emulator.read(0, -1)],
    ["in `undefined`", (emulator) => new Debugger(emulator).addBreakpoint({ address: undefined })],
  ])("is told: %s", async (message, mistake) => {
    const emulator = await launch(COUNTER);
    expect(attempt(() => mistake(emulator)).error).toContain(message);
  });
});

describe("an emulator", () => {
  it("does not start a program with errors", async () => {
    await expect(launch({ machine: "mips", source: "mov $t0, $t1" })).rejects.toThrow(SourceErrors);
  });

  it("takes a ROM by name or as bytes", async () => {
    const rom = new Uint8Array(16384).fill(0xc9);
    for (const given of [{ options: { rom } }, { options: { rom: "my.rom" }, files: { "my.rom": rom } }]) {
      expect([...(await launch({ ...COUNTER, ...given })).read(0x3fff, 2)]).toEqual([0xc9, 0]);
    }
  });

  it("repays what a run overshoots, so that slices add up", async () => {
    const [whole, sliced] = [await launch(COUNTER), await launch(COUNTER)];
    whole.run({ ms: 1 });
    for (let slice = 0; slice < 700; slice++) sliced.run(slice % 2 ? { cycles: 5 } : { ms: 1 / 700 });
    // A turn is 6 + 12 T-states, so the first boundary from 3500 on is 194 turns and both instructions.
    expect([whole.cycles, sliced.cycles, sliced.register("hl")]).toEqual([3510, 3510, 195]);
  });

  it("counts frames from power-on", async () => {
    const emulator = await launch(COUNTER);
    emulator.run({ cycles: 1000 });
    emulator.run({ frames: 2 });
    // Two frames are 139,776 T-states, which is 7,765 turns and the `inc hl` of the next.
    expect(emulator.cycles).toBe(139_776);
  });

  it.each([[undefined], [{}], [{ ms: -1 }], [{ cycles: Number.NaN }], [{ ms: 1, frames: 1 }]])(
    "refuses the budget %j",
    async (budget) => {
      const emulator = await launch(COUNTER);
      expect(() => emulator.run(budget)).toThrow(UsageError);
    },
  );

  it("stops at a halt, and passes time after it", async () => {
    const emulator = await launch({ machine: "dcpu16", source: "SET A, 7\nSUB PC, 1" });
    expect(emulator.run({ frames: 100 })).toEqual({ reason: "halted" });
    expect([emulator.cycles, emulator.instructions, emulator.register("A")]).toEqual([3, 2, 7]);
    expect(emulator.run({ cycles: 50 })).toEqual({ reason: "halted" });
    expect([emulator.cycles, emulator.instructions]).toEqual([53, 2]);
  });

  it("gives exit codes, and faults with their line", async () => {
    const exits = await launch({ machine: "mips", source: "li $a0, 3\nli $v0, 17\nsyscall" });
    expect(exits.run({ ms: 1 })).toEqual({ reason: "exited", exitCode: 3 });
    const faults = await launch({ machine: "mips", source: "nop\n\nlw $t0, 0($zero)" });
    expect(faults.run({ ms: 1 })).toMatchObject({
      reason: "faulted",
      fault: { kind: "address-load", line: 3, address: 0x400004 },
    });
  });

  it("waits for console input unless stdin was given", async () => {
    const request = { machine: "mips", source: "li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall" };
    const waiting = await launch(request);
    expect(waiting.run({ ms: 1 }).reason).toBe("input");
    waiting.input("21\n");
    expect([waiting.run({ ms: 1 }).reason, waiting.console]).toEqual(["exited", "42"]);
    expect((await launch({ ...request, stdin: "" })).run({ ms: 1 }).reason).toBe("faulted");
  });

  it("reads and writes memory by address or label, and refuses where there is none", async () => {
    const emulator = await launch({ machine: "mips", source: ".data\nv: .word 0x11223344" });
    emulator.write("v", [-1]);
    expect([...emulator.read(0x10010000, 4)]).toEqual([0xff, 0x33, 0x22, 0x11]);
    expect(() => emulator.write(0, [1])).toThrow("no memory");
    expect(() => emulator.read("w")).toThrow("did you mean `v`");
  });

  it("names the nearest key or register when given a wrong one", async () => {
    const emulator = await launch(COUNTER);
    expect(() => emulator.keyDown("entr")).toThrow("did you mean `enter`");
    expect(() => emulator.register("hk")).toThrow("has no register");
  });

  it("steps both ways, but back only with history", async () => {
    const emulator = await launch({ ...COUNTER, history: true });
    for (let step = 0; step < 3; step++) emulator.step();
    expect([emulator.cycles, emulator.register("hl")]).toEqual([24, 2]);
    emulator.stepBack();
    expect([emulator.cycles, emulator.register("hl")]).toEqual([18, 1]);
    const forgetful = await launch(COUNTER);
    forgetful.step();
    expect(() => forgetful.stepBack()).toThrow("history: true");
  });
});

it.each(["src/part.dasm", "part.dasm"])("a main file in a folder can include a file that is given as %s", (path) => {
  const { segments } = assemble({ name: "src/main.dasm", source: '#include "part.dasm"', files: { [path]: "DAT 7" } });
  expect([...segments[0].data]).toEqual([7]);
});

it("tells a DCPU-16 observer of a read before the instruction has moved PC or SP, as release 0.1 did", async () => {
  const emulator = await launch({ machine: "dcpu16", source: "SET PUSH, 9\nSET A, POP\nSUB PC, 1" });
  const seen = [];
  emulator.observe({ read: (address) => seen.push([address, emulator.register("pc"), emulator.register("sp")]) });
  emulator.run({ cycles: 10 });
  expect(seen).toEqual([[0xffff, 1, 0xffff]]);
});
