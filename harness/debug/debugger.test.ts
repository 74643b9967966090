import { describe, expect, test, vi } from "vitest";
import { finish } from "../slices.ts";
import { Debugger } from "./debugger.ts";
import { parseBreakpoint } from "./parse-breakpoint.ts";
import { debugging, PROGRAMS, startGame } from "./testing/programs.ts";

describe.each(Object.keys(PROGRAMS))("on %s", (machine) => {
  const { counter } = PROGRAMS[machine];

  test("a line's breakpoint stops at each pass, forwards and backwards", async () => {
    const { debug, emulator, line, here } = await debugging(machine);
    const breakpoint = debug.addBreakpoint({ line: line("add") });
    for (const count of [0, 1, 2]) {
      expect(debug.continue()).toMatchObject({ reason: "breakpoint", breakpoint });
      expect([here(), emulator.register(counter)]).toEqual(["add", count]);
    }
    expect(debug.continue().reason).toBe("halted");
    for (const count of [2, 1, 0]) {
      expect(debug.reverseContinue()).toMatchObject({ reason: "breakpoint", breakpoint });
      expect([here(), emulator.register(counter)]).toEqual(["add", count]);
    }
    expect([debug.reverseContinue().reason, emulator.cycles]).toEqual(["start", 0]);
    debug.removeBreakpoint(breakpoint);
    expect(debug.continue().reason).toBe("halted");
  });

  test("no breakpoint is lost at the end of a budget", async () => {
    const { debug } = await debugging(machine);
    debug.addBreakpoint({ address: "main" });
    debug.addBreakpoint({ address: "bump" });
    debug.addBreakpoint({ write: "total" });
    let stops = 0;
    for (let pause; pause?.reason !== "halted"; ) {
      pause = debug.continue({ cycles: 1 });
      if (pause.reason === "breakpoint") stops++;
    }
    expect(stops).toBe(1 + 3 + 3);
  });

  test("conditions", async () => {
    const { debug, emulator, here } = await debugging(machine);
    debug.addBreakpoint({ address: "store", condition: `${counter} == 2` });
    debug.addBreakpoint({ condition: "[total] > 2" });
    debug.addBreakpoint({ condition: "1 / [total] == 7" });
    debug.continue();
    expect([here(), emulator.register(counter), debug.evaluate("[total]")]).toEqual(["store", 2, 1]);
    expect(debug.continue().breakpoint).toEqual({ condition: "[total] > 2" });
    expect(debug.evaluate("[total]")).toBe(3);
    expect(debug.continue().reason).toBe("halted");
  });

  test.each([
    [{ write: "total" }, "store", 1, 2],
    [{ write: "total", condition: "[total] == 2" }, "store", 2, 1],
    [{ change: "[total] & 2" }, "store", 2, 1],
    [{ read: "total" }, "load", 3, 3],
  ])("%j stops after its instruction, and going back, before it", async (breakpoint, mark, first, last) => {
    const { debug, markOf, here } = await debugging(machine);
    debug.addBreakpoint(breakpoint);
    expect(markOf(debug.continue().cause.address)).toBe(mark);
    expect(debug.evaluate("[total]")).toBe(first);
    while (debug.continue().reason === "breakpoint");
    debug.reverseContinue();
    expect([here(), debug.evaluate("[total]")]).toEqual([mark, last]);
  });

  test("steps into, over and out, and back", async () => {
    const { debug, emulator, line, here } = await debugging(machine);
    const visited = [
      () => debug.stepInto("line"),
      () => debug.stepOver(),
      () => debug.stepBackOver("line"),
      () => debug.stepInto(),
      () => debug.runTo({ line: line("store") }),
      () => debug.stepOut(),
      () => debug.stepOut(),
      () => debug.stepBack("line"),
    ].map((move) => `${move().reason} ${here()}`);
    expect(visited).toEqual(
      ["call", "after", "call", "add", "store", "return", "after", "return"].map((mark) => `done ${mark}`),
    );
    debug.seek(0);
    expect(debug.stepBack().reason).toBe("start");
    expect(() => debug.stepOut()).toThrow("no call to step out of");
    expect(emulator.instructions).toBe(0);
  });

  test("a breakpoint inside a call stops a step over it", async () => {
    const { debug, line, here } = await debugging(machine);
    debug.runTo({ line: line("call") });
    debug.addBreakpoint({ line: line("store") });
    expect([debug.stepOver().reason, here()]).toEqual(["breakpoint", "store"]);
  });

  test("finds the last write without moving, and tells an edit from an instruction", async () => {
    const { debug, emulator, markOf } = await debugging(machine);
    expect(debug.lastWrite({ address: "total" })).toBeUndefined();
    debug.continue();
    debug.continue({ frames: 20 });
    const before = emulator.machine.snapshot();
    const store = debug.lastWrite({ address: "total" });
    expect(markOf(store.address)).toBe("store");
    expect(markOf(debug.lastWrite({ register: counter }).address)).toBe("add");
    expect(emulator.machine.snapshot()).toEqual(before);

    debug.seek(store.cycle);
    expect(debug.evaluate("[total]")).toBe(2);
    emulator.write("total", [9]);
    emulator.setRegister(counter, 3 + 4);
    expect(debug.lastWrite({ address: "total" })).toEqual({ cycle: store.cycle });
    debug.stepOut();
    expect(debug.lastWrite({ register: counter })).toEqual({ cycle: store.cycle });
  });

  test("profiles each moment once, and maps what is touched", async () => {
    const { debug, emulator, line } = await debugging(machine);
    const [profile, map] = [debug.startProfile(), debug.startMap()];
    debug.runTo({ line: line("return") });
    debug.seek(0);
    debug.continue();
    const countOf = (mark) => profile.lines().find((each) => each.line === line(mark)).count;
    expect(["first", "add", "store", "load"].map(countOf)).toEqual([1, 3, 3, 1]);
    expect(Object.fromEntries(profile.routines().map(({ name, calls }) => [name, calls]))).toEqual({
      "(top level)": 0,
      bump: 3,
      store: 3,
    });
    for (const costs of [profile.lines(), profile.routines()])
      expect(costs.reduce((total, { cycles }) => total + cycles, 0)).toBe(emulator.cycles);

    const { readAt, writtenAt, executedAt } = map.at(emulator.addressOf("total"));
    expect([readAt > writtenAt, executedAt]).toEqual([true, undefined]);
    expect(map.at(emulator.addressOf("main"))).toEqual({ executedAt: 0 });

    const later = debug.startProfile();
    finish(debug.sliced.review(0, later, () => later.charge()));
    expect(later.lines()).toEqual(profile.lines());
  });

  test("runs with no probe unless something needs one", async () => {
    const { debug, emulator } = await debugging(machine);
    debug.removeBreakpoint(debug.addBreakpoint({ address: "bump" }));
    debug.startProfile();
    debug.stopProfile();
    debug.stepInto();
    const attach = vi.spyOn(emulator.cpu, "attach");
    emulator.observe({});
    debug.continue();
    expect(attach.mock.calls).toEqual([[undefined]]);
  });

  test.each([
    [{ line: 99 }, "no instruction at line 99"],
    [{ line: 1, file: "other.s" }, "no file other.s"],
    [{ address: "bmup" }, "bump"],
    [{ write: "total", size: 0 }, "a size is a whole number"],
    [{ condition: "1 +" }, "in `1 +`"],
    [{}, "needs one of"],
  ])("refuses %j", async (breakpoint, message) => {
    const { debug } = await debugging(machine);
    expect(() => debug.addBreakpoint(breakpoint)).toThrow(message);
    expect(debug.breakpoints).toEqual([]);
  });
});

test("a pseudo-instruction is one line and several instructions", async () => {
  const { debug, emulator } = await debugging("mips", "li $t0, 0x12345678\nli $t1, 0x12345678\nnop");
  debug.stepInto("line");
  expect(emulator.instructions).toBe(2);
  debug.stepInto();
  expect(emulator.instructions).toBe(3);
  debug.stepInto();
  debug.stepBack("line");
  expect(emulator.instructions).toBe(2);
});

test("stepping over a block move finishes it", async () => {
  const { debug, emulator } = await debugging("spectrum", " ld de,0x9000\n ld bc,100\n ldir\n halt");
  debug.runTo({ line: 3 });
  debug.stepOver();
  expect(emulator.register("bc")).toBe(0);
});

test("a cost includes contention", async () => {
  // Of a 7 T-state store, the write begins after 4. From T-state 14335 the ULA holds it for 6, 5, 4, 3, 2, 1, 0, 0.
  const { debug, emulator } = await debugging("spectrum", " ld hl,0x4000\nloop: ld (hl),a\n jp loop");
  debug.addBreakpoint({ address: "loop" });
  debug.continue();
  expect(debug.nextCost()).toEqual({ address: 0x8003, cycles: 7 });
  while (emulator.cycles + 4 < 14335) debug.continue();
  const cycles = 7 + [6, 5, 4, 3, 2, 1, 0, 0][(emulator.cycles + 4 - 14335) % 8];
  expect(cycles).toBeGreaterThan(7);
  expect(debug.nextCost().cycles).toBe(cycles);
  debug.stepInto();
  expect(debug.lastCost()).toEqual({ address: 0x8003, cycles });
});

test("a step back from a fault comes to the instruction that made it, and the timeline's end has it again", async () => {
  const { debug, emulator } = await debugging("mips", "li $t0, 1\nlw $t1, ($t0)\nnop");
  expect(debug.continue()).toMatchObject({ reason: "faulted", fault: { line: 2 } });
  debug.stepBack();
  expect([emulator.status, emulator.cpu.pc]).toEqual(["running", 0x400004]);
  debug.seek(0);
  expect(debug.seek(emulator.timeline.end).reason).toBe("faulted");
  expect(emulator.stepBack()).toBe(true);
  expect([emulator.status, emulator.cpu.pc]).toEqual(["running", 0x400004]);
});

test("console input comes again, until different input is given", async () => {
  const source = "li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall";
  const { debug, emulator } = await debugging("mips", source);
  expect(debug.continue().reason).toBe("input");
  const asked = emulator.cycles;
  emulator.input("21\n");
  debug.continue();
  debug.seek(0);
  expect([debug.continue().reason, emulator.console]).toEqual(["exited", "42"]);
  debug.seek(asked);
  emulator.input("4\n");
  debug.continue();
  expect(emulator.console).toBe("8");
});

test("who drew a pixel: a store, or a syscall", async () => {
  const { debug, emulator } = await debugging("spectrum", " ld a,16\n ld (0x5800),a\n ld (0x5801),a\n halt");
  debug.continue();
  const { left, top } = emulator.machine.display.grid;
  const lineOf = (x) => emulator.source.lineAt(debug.lastWrite({ x: left + x, y: top }).address).line;
  expect([lineOf(7), lineOf(8)]).toEqual([2, 3]);
  expect(debug.lastWrite({ x: left + 16, y: top })).toBeUndefined();
  expect(() => debug.lastWrite({ x: -1, y: 0 })).toThrow("no pixel");

  const tetris = new Debugger((await startGame("mips-tetris", true)).emulator);
  tetris.continue({ ms: 1000 });
  const { grid } = tetris.emulator.machine.display;
  const falling = [...Array(grid.columns * grid.rows).keys()].find((at) => grid.cell(at % 10, Math.floor(at / 10)));
  const pixel = {
    x: grid.left + (falling % 10) * grid.cellWidth,
    y: grid.top + Math.floor(falling / 10) * grid.cellHeight,
  };
  expect(tetris.emulator.source.lineAt(tetris.lastWrite(pixel).address).text).toContain("syscall");
});

test("a cancelled search leaves the machine where it was", async () => {
  const { debug, emulator } = await debugging("dcpu16", "loop: ADD A, 1\nSET PC, loop");
  debug.continue({ cycles: 500_000 });
  debug.addBreakpoint({ write: 0x1000 });
  const before = [emulator.cycles, emulator.register("a")];
  for (const search of [debug.sliced.reverseContinue(), debug.sliced.lastWrite({ address: 0x1000 })]) {
    for (let slice = 0; slice < 20; slice++) expect(search.next().done).toBe(false);
    search.return();
    expect([emulator.cycles, emulator.register("a")]).toEqual(before);
  }
});

test("a step over a call that never returns gives up after a virtual minute", async () => {
  const { debug, emulator } = await debugging("mips", "jal nap\nnap: li $v0, 32\nli $a0, 500\nsyscall\nj nap");
  expect([debug.stepOver().reason, Math.round(emulator.ms)]).toEqual(["budget", 60_000]);
});

test("a profile counts a sleep apart, and begins again with a new future", async () => {
  const { debug, emulator } = await debugging("mips", "li $v0, 32\nli $a0, 100\nsyscall\nnop\nnop");
  const profile = debug.startProfile();
  debug.continue();
  expect(profile.lines().map(({ cycles }) => cycles)).toEqual([1, 1, 1, 1, 1]);
  expect(profile.waitCycles).toBe(emulator.cycles - 5);
  debug.stepBack();
  emulator.setRegister("t0", 1);
  debug.continue();
  expect(profile.lines().map(({ line }) => line)).toEqual([5]);
});

test("a step back from a long halt does not replay the halt", async () => {
  const { debug, emulator, here } = await debugging("dcpu16", "SET A, 1\nend: SET PC, end ; end");
  debug.continue();
  debug.continue({ ms: 60_000 });
  const runs = vi.spyOn(emulator.machine, "runUntil");
  debug.stepBack();
  expect([here(), emulator.status, emulator.instructions]).toEqual(["end", "running", 1]);
  expect(runs.mock.calls.length).toBeLessThan(20);
});

test("what is printed again in a replay is not echoed again", async () => {
  const { debug, emulator } = await debugging("mips", "li $v0, 1\nsyscall\nnop");
  const echo = vi.fn();
  emulator.machine.console.echo = echo;
  debug.stepInto();
  debug.nextCost();
  debug.continue();
  debug.stepBack();
  expect(echo.mock.calls).toEqual([["0"]]);
});

test("a machine with no CPU steps by the millisecond, and has its own expressions", async () => {
  const source = "import time\nn = 0\nwhile True:\n    time.sleep_ms(100)\n    n += 1\n";
  const { debug, emulator } = await debugging("micropython", source);
  debug.continue({ ms: 350 });
  const later = emulator.cycles;
  expect(debug.evaluate("[n]")).toBe("[3]");
  debug.seek(later / 2);
  debug.stepInto();
  debug.stepInto();
  debug.stepBack();
  expect([Math.round(emulator.ms), debug.evaluate("n")]).toEqual([176, "1"]);
  expect(() => debug.addBreakpoint({ address: 5 })).toThrow("a breakpoint is a line");
});

test("going back needs history", async () => {
  const { debug } = await debugging("mips", undefined, { history: false });
  debug.stepInto();
  expect(() => debug.stepBack()).toThrow("history: true");
});

test.each([
  ["42", { file: "a.s", line: 42 }],
  ["lib.s:7 if $t0 > 1", { file: "lib.s", line: 7, condition: "$t0 > 1" }],
  ["0x8000", { address: "0x8000" }],
  ["iffy", { address: "iffy" }],
  ["if a", { condition: "a" }],
  ["a == 3", { condition: "a == 3" }],
  ["1 << 4", { address: "1 << 4" }],
  ["write board + 4, 200", { write: "board + 4", size: 200 }],
  ["read x if a", { read: "x", condition: "a" }],
  ["change [score]", { change: "[score]" }],
])("the typed breakpoint %s", (text, breakpoint) => {
  expect(parseBreakpoint(text, "a.s")).toEqual(breakpoint);
});

test("a profile charges deep recursion to its routine on the way out too", async () => {
  const source = `
main:   li $a0, 5000
        jal down
end:    j end
down:   addiu $sp, $sp, -4
        sw $ra, 0($sp)
        addiu $a0, $a0, -1
        beqz $a0, up
        jal down
up:     lw $ra, 0($sp)
        addiu $sp, $sp, 4
        jr $ra`;
  const { debug } = await debugging("mips", source);
  const profile = debug.startProfile();
  debug.runTo({ address: "end" });
  // Eight instructions of one cycle for each call, and the innermost leaves out its `jal`.
  expect(profile.routines()[0]).toMatchObject({ name: "down", calls: 5000, cycles: 8 * 5000 - 1 });
});
