import { describe, expect, it } from "vitest";
import { describeDivergence, reportsToCsv, showTime } from "./figures.ts";
import { measure } from "./measure.ts";
import { describeArchitectures, instructionsAt } from "./reference.ts";
import { ContenderRun } from "./run.ts";
import { Stepper } from "./stepper.ts";
import { shipped, written } from "./testing/comparisons.ts";

/** A comparison of these files, with more YAML at the top level. */
function comparing(files, more = "") {
  const contenders = Object.keys(files).map((name) => `  - program: ${name}\n`);
  return written(`version: 1\ncontenders:\n${contenders.join("")}${more}`, files);
}

async function measured(files, more) {
  return (await measure(comparing(files, more))).contenders;
}

describe("figures, against the CPUs' published timings", () => {
  it("counts a Z80 program", async () => {
    const source = `main: ld b,3\nloop: call store\n djnz loop\n halt\nstore: push bc\n ld (cell),bc\n pop bc\n ret\ncell: dw 0`;
    const [main, loop, store] = [7, 3 * 17 + 2 * 13 + 8 + 4, 3 * (11 + 20 + 10 + 10)];
    expect((await measured({ "a.z80": source }))[0]).toMatchObject({
      codeBytes: 15,
      dataBytes: 2,
      instructions: 20,
      cycles: main + loop + store,
      microseconds: 71.14,
      reads: 12,
      writes: 18,
      bytesWritten: 18,
      stackBytes: 4,
      mix: { move: 1, call: 6, branch: 3, store: 6, load: 3, system: 1 },
      routines: [
        { name: "store", cycles: store },
        { name: "loop", cycles: loop },
        { name: "main", cycles: main },
      ],
    });
  });

  it("counts DCPU-16 words as two bytes, and no skipped instruction", async () => {
    const source = "SET PUSH, 0x100\nIFL PEEK, 1\nSET A, 1\nADD A, POP\nSUB PC, 1";
    expect((await measured({ "a.dasm16": source }))[0]).toMatchObject({
      codeBytes: 12,
      instructions: 4,
      cycles: 2 + 3 + 2 + 2,
      microseconds: 90,
      reads: 2,
      bytesRead: 4,
      writes: 1,
      stackBytes: 2,
    });
  });

  it("counts what MIPS pseudo-instructions expand to", async () => {
    const source = ".data\nx: .word 5\n.text\nlw $t0, x\naddiu $sp, $sp, -24\nsb $t0, 0($sp)\nli $v0, 10\nsyscall";
    expect((await measured({ "a.s": source }))[0]).toMatchObject({
      codeBytes: 24,
      dataBytes: 4,
      instructions: 6,
      cycles: 6,
      microseconds: 3,
      bytesRead: 4,
      bytesWritten: 1,
      stackBytes: 24,
    });
  });

  it("measures only from the end of `setup` to `until`", async () => {
    const more = "setup: [{ run: { until: work } }]\nrun: { until: rest }\nresult: { registers: { a: 2 } }";
    const [z80] = await measured({ "a.z80": " ld a,1\nwork: inc a\n nop\nrest: jr rest" }, more);
    expect(z80).toMatchObject({ instructions: 2, cycles: 8, problems: [] });
  });

  it("gives the mean of a game's moves, without the wait between them", async () => {
    const source = "turn: inc a\n and 1\n jr z,rest\n nop\nrest: ld b,99\nwait: djnz wait\n jr turn";
    const [z80] = await measured({ "a.z80": source }, "move: { from: turn, to: rest }\nmoves: 4");
    expect(z80).toMatchObject({ instructions: 3.5, cycles: 22.5, moveCycles: { least: 22, most: 23 } });
  });

  it("can time a move of each shipped game, with no waiting in it", async () => {
    const report = await measure({ ...shipped("shipped-games"), moves: new Array(4) });
    expect(report).toMatchObject({ passed: true, checked: false, moves: 4 });
    expect(report.contenders.map(({ routines }) => routines.map(({ name }) => name))).toEqual([
      expect.arrayContaining(["fits", "paint"]),
      expect.arrayContaining(["check_movement_valid"]),
      expect.arrayContaining(["age"]),
      expect.arrayContaining(["step_down", "draw_square"]),
    ]);
    for (const { microseconds } of report.contenders) expect(microseconds).toBeLessThan(20_000);
  });

  it("rounds a time to three figures", () => {
    expect([4.5, 999.7, 58_130, 1e7].map(showTime)).toEqual(["4.5 µs", "1 ms", "58.1 ms", "10 s"]);
  });
});

describe("what goes wrong", () => {
  it.each([
    ["a wrong result", "li $t0, 6", "result: { registers: { t0: 7 } }", "$t0 is 6, not 7"],
    ["a fault", "nop\nlw $t0, 1($zero)", "", "the run did not finish: the program faulted at a.s:2"],
    ["waiting for input", "li $v0, 5\nsyscall", "", "add `stdin`"],
    [
      "never ending",
      "l: li $v0, 32\nli $a0, 500\nsyscall\nj l",
      "",
      "the run did not finish: the time limit was reached",
    ],
    ["missing `until`", "li $v0, 10\nsyscall\nx: nop", "run: { until: x }", "`x` was not reached: the program exited"],
    ["a game that stops", "turn: nop\nnop", "move: { from: turn }", "move 1 did not end: the program exited"],
  ])("reports %s", async (_, source, more, message) => {
    const report = await measure(comparing({ "a.s": source }, more));
    expect(report.passed).toBe(false);
    expect(report.contenders[0].problems).toEqual([expect.stringContaining(message)]);
    expect(reportsToCsv([report])).toContain(",wrong,");
  });

  it("lets a program run out of a budget that it was given", async () => {
    const [mips] = await measured({ "a.s": "l: nop\nj l" }, "run: { cycles: 50001 }");
    expect(mips).toMatchObject({ cycles: 50001, problems: [] });
  });

  it("stops a game at the first move after which `same` differs", async () => {
    const game = (mask) => `turn: ld a,(n)\n inc a\n and ${mask}\n ld (n),a\n jr turn\nn: db 0`;
    const report = await measure(
      comparing({ "a.z80": game(7), "b.z80": game(3) }, "move: { from: turn }\nsame: { n: 1 }"),
    );
    expect(report.moves).toBe(4);
    expect(report.contenders[1].problems).toEqual(["after move 4, n+0 is 0, but 4 on a.z80"]);
  });

  it.each([
    ["mark: {}", "mine.yaml:4:1: ", "did you mean `marks`?"],
    ["marks: { top: mian }", "mine.yaml:4:15: ", "did you mean `main`?"],
    ["input: { memory: { nowhere: 1 } }", "mine.yaml:4:1: ", "no label or register `nowhere`"],
    ["result: { registers: { hl: 1 } }", "mine.yaml:4:1: ", 'no register "hl"'],
    ["moves: 3", "mine.yaml:3:5: ", "needs a `move`"],
    ["move: { from: main }\nmoves: [sideways]", "mine.yaml:5:1: ", 'no key "sideways"'],
    ["move: { from: main }\nmoves: [100000, 1]", "mine.yaml:5:1: ", "from 1 to 100000 moves"],
    ["  - program: b.s", "mine.yaml:4:14: ", 'cannot find the file "b.s"'],
    ["  - { spec: snek }", "mine.yaml:4:13: ", "cannot find the spec"],
    ["  - { name: empty }", "mine.yaml:4:5: ", "one of the keys `program`, `source` or `spec`"],
    ["  - { program: a.s, machine: mops }", "mine.yaml:4:30: ", "did you mean `mips`?"],
    ["  - { program: a.s, options: { clok: 1 } }", "mine.yaml:4:21: ", "did you mean `clock`?"],
    ["  - machine: mips\n    source: |\n      nop\n      frob", "mine.yaml:7:", "frob"],
  ])("points at the mistake in %j", async (more, place, message) => {
    const error = await measured({ "a.s": "main: nop\nj main" }, `${more}\nrun: { cycles: 9 }`).catch(
      (thrown) => thrown,
    );
    expect(error.name).toBe("SourceErrors");
    expect(error.message).toContain(place);
    expect(error.message).toContain(message);
  });
});

describe("the first divergence", () => {
  const diverge = async (files, more) => (await measure(comparing(files, more))).divergences;

  it("is where the two sieves begin to cross out", async () => {
    const [{ kind, instructions, sides }] = (await measure(shipped("two-sieves"))).divergences;
    // Seven instructions before the loop, five to test 2, and one to count it.
    expect([kind, instructions]).toEqual(["path", 13]);
    expect(sides.map(({ text, cycle }) => [text, cycle])).toEqual([
      ["addu $t1, $t1, $t0", 13],
      ["mul $t1, $t0, $t0", 13],
    ]);
  });

  it("is not fooled by code and data that have only moved, or by a renamed label", async () => {
    const program = (loop, padding, last) =>
      `main: ld hl,table+1\n ld b,2\n${loop}: call fetch\n djnz ${loop}\n ld (table),hl\n ${last}\n halt\n${padding}\nfetch: push hl\n ld a,(hl)\n pop hl\n ret\ntable: db 1,2,3`;
    const [found] = await diverge({
      "a.z80": program("loop", "", "inc a"),
      "b.z80": program("again", " ds 300", "dec a"),
    });
    expect(found).toMatchObject({ kind: "path", instructions: 15, sides: [{ line: 6 }, { text: "dec a" }] });
  });

  it("finds the same instruction giving different values, in a register or in memory", async () => {
    const loads = (value) => `.data\nx: .word ${value}\n.text\nnop\nlw $t0, x`;
    expect(await diverge({ "a.s": loads(1), "b.s": loads(2) })).toMatchObject([
      { kind: "data", instructions: 2, sides: [{ effect: "$t0 = 1" }, { effect: "$t0 = 2" }] },
    ]);
    const copies = (value) => `SET [0x100], [cell]\nSUB PC, 1\n:cell DAT ${value}`;
    expect(await diverge({ "a.dasm16": copies(1), "b.dasm16": copies(2) })).toMatchObject([
      { kind: "data", instructions: 0, sides: [{ effect: "[0x0100] = 1" }, { effect: "[0x0100] = 2" }] },
    ]);
  });

  it("says when one ends first, when there is none, and when it gave up", async () => {
    expect(await diverge({ "a.s": "nop", "b.s": "nop\nnop\nnop" })).toMatchObject([{ kind: "path", instructions: 1 }]);
    const [same] = await diverge({ "a.z80": " nop\n halt", "b.z80": " nop ; the same\n halt" });
    expect(describeDivergence(same)).toBe("a.z80 and b.z80 do the same in all 2 instructions");
    const [endless] = await diverge({ "a.s": "l: nop\nj l", "b.s": "l: nop\nj l" }, "run: { cycles: 500 }");
    expect(describeDivergence(endless)).toBe("a.s and b.s do the same in their first 500 instructions");
  });

  it("is not looked for across CPUs", async () => {
    expect(await diverge({ "a.s": "nop", "b.z80": " halt" })).toEqual([]);
  });
});

describe("stepping together", () => {
  it("shows each CPU's registers at a mark, and goes back", async () => {
    const stepper = new Stepper(shipped("gcd"));
    const pairs = (positions) =>
      positions.map(({ run }, index) =>
        [
          ["a", "b"],
          ["t0", "t1"],
          ["hl", "de"],
          ["t0", "t1"],
        ][index].map((name) => run.emulator.register(name)),
      );
    expect(pairs(await stepper.goTo(["mark", "mark"]))).toEqual(new Array(4).fill([36519, 59089 - 36519]));
    const back = await stepper.goTo(["mark"]);
    expect(pairs(back)).toEqual(new Array(4).fill([59089, 36519]));
    const next = await stepper.goTo(["mark", "instruction"]);
    expect(next.map(({ stride }) => stride.instructions)).toEqual([1, 1, 1, 1]);
    expect((await stepper.goTo(["end"])).map(({ ended }) => ended)).toEqual([true, true, true, true]);
  });

  it("takes the Snakes from their first move through the same routines", async () => {
    const positions = await new Stepper(shipped("trio-snake")).goTo(new Array(9).fill("mark"));
    for (const { mark } of positions) expect(mark).toEqual({ name: "read a key", visit: 2 });
  });
});

describe("the reference", () => {
  it("describes each CPU", async () => {
    const { cpus, rows } = await describeArchitectures();
    expect(cpus).toEqual(["DCPU-16 1.7", "MIPS32", "Z80", "RV32"]);
    expect(Object.fromEntries(rows.map(({ name, values }) => [name, values]))).toMatchObject({
      Clock: ["100 kHz", "2 MHz", "3.5 MHz", "2 MHz"],
      "Working registers": ["16 bits", "32 bits", "8 and 16 bits", "32 bits"],
      "Address space": ["16 bits: 128 KB", "32 bits: 4 GB", "16 bits: 64 KB", "32 bits: 4 GB"],
      "Return address": ["on the stack", "in $ra", "on the stack", "in ra"],
    });
  });

  it("spells an operation in each CPU's bits", async () => {
    const runs = await ContenderRun.startAll(shipped("operations"));
    const spelt = (mark) =>
      runs.map((run) =>
        instructionsAt(run, mark).map(({ fields }) => Number.parseInt(fields.map(({ bits }) => bits).join(""), 2)),
      );
    expect(spelt("add two registers")).toEqual([[0x0402], [0x01094021], [0x19], [0x006282b3]]);
    expect(spelt("multiply by four")).toEqual([[0x8c0f], [0x00088080], [0x29, 0x29], [0x00229413]]);
  });
});
