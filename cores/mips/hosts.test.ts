import { describe, expect, it } from "vitest";
import { readBitmapComments } from "../mars/devices/bitmap-comments.ts";
import { LAYOUTS } from "../mars/memory-map.ts";
import { build } from "../testing/start.ts";
import { mips } from "./backend.ts";
import { boot, registers, run, warnings } from "./testing/run.ts";
import { squaresOf } from "./tetris/state.ts";

const call = (number, ...args) =>
  [...args.map((value, at) => `li $a${at}, ${value}`), `li $v0, ${number}; syscall`].join("; ");
const tetris = (blocks, ...calls) => run(calls.join("; "), { options: { host: "tetris", blocks } });
const rowOf = ({ display: { grid } }, row) =>
  Array.from({ length: grid.columns }, (_, column) => grid.cell(column, row));
const pixelAt = ({ display }, x, y) => {
  display.update();
  return [...display.pixels.slice(4 * (y * display.width + x)).slice(0, 3)];
};

describe("the Tetris host", () => {
  it("has the course's shapes", () => {
    const course = [
      "-1,0 0,0 1,0 2,0|0,1 0,0 0,-1 0,-2|-1,0 0,0 1,0 2,0|0,1 0,0 0,-1 0,-2",
      "-1,-1 -1,0 0,0 1,0|-1,0 0,0 0,-1 0,-2|-1,-1 0,-1 1,-1 1,0|0,-2 0,-1 0,0 1,-2",
      "-1,0 0,0 1,0 1,-1|-1,-2 0,-2 0,-1 0,0|-1,-1 -1,0 0,-1 1,-1|0,-2 0,-1 0,0 1,0",
      "0,-1 0,0 1,-1 1,0|0,-1 0,0 1,-1 1,0|0,-1 0,0 1,-1 1,0|0,-1 0,0 1,-1 1,0",
      "-1,0 0,0 0,-1 1,-1|-1,-2 -1,-1 0,-1 0,0|-1,0 0,0 0,-1 1,-1|-1,-2 -1,-1 0,-1 0,0",
      "-1,0 0,-1 0,0 1,0|-1,-1 0,-2 0,-1 0,0|-1,-1 0,-1 1,-1 0,0|0,-2 0,-1 0,0 1,-1",
      "-1,-1 0,-1 0,0 1,0|1,-2 1,-1 0,-1 0,0|-1,-1 0,-1 0,0 1,0|1,-2 1,-1 0,-1 0,0",
    ];
    for (const [id, modes] of course.entries()) {
      for (const [mode, squares] of modes.split("|").entries()) {
        expect(
          squaresOf(id, mode)
            .map(({ x, y }) => `${x},${y}`)
            .sort(),
        ).toEqual(squares.split(" ").sort());
      }
    }
  });

  it("deals the scripted blocks, shows the first at once, and changes only $v0", async () => {
    const machine = await tetris([0, 5], call(100, 7, 8, 9));
    expect(registers(machine, "v0 a0 a1 a2")).toEqual([0, 7, 8, 9]);
    expect(rowOf(machine, 1)).toEqual([0, 0, 0, 16, 16, 16, 16, 0, 0, 0]);
    expect(rowOf(machine, 22)).toEqual(Array(10).fill(8));
    expect(machine.display.text()).toEqual(["SCORE 0", "NEXT T"]);
  });

  it("deals every block once the script is spent", async () => {
    const machine = await tetris(
      [3],
      call(100),
      `more: ${call(103)}; move $a0, $v0; ${call(1)}; addi $t0, $t0, 1; blt $t0, 99, more`,
    );
    expect([...new Set(machine.console.text)].sort().join("")).toBe("0123456");
  });

  it("fixes blocks, removes rows, and remembers which call drew a square", async () => {
    const machine = await tetris([2, 6, 1], call(100), call(105, 1, 21, 0), call(103), call(107, 21), call(106));
    expect([rowOf(machine, 20), rowOf(machine, 21)]).toEqual([Array(10).fill(0), [0, 0, 3, 0, 0, 0, 0, 0, 0, 0]]);
    expect(machine.display.text()).toEqual(["SCORE 1", "NEXT J", "GAME OVER"]);
    const { left, top } = machine.display.grid;
    expect(machine.display.inspect(left + 25, top + 215)).toMatchObject({ facts: { block: "L" }, drawnAt: 6 });
    expect(pixelAt(machine, left + 25, top + 215)).not.toEqual(pixelAt(machine, left + 35, top + 215));
  });

  it("warns of calls out of range and skips what does not fit", async () => {
    const bad = [call(105, 0, 5, 0), call(104, 4, 4, 4), call(107, 22), call(102, 21, 10), call(102, 1, 10)];
    const machine = await tetris([0], call(104), call(100), ...bad);
    const expected = ["before syscall 100", "1 of its squares outside", "mode 4", "row 22", "sound 21", "action 10"];
    expect(warnings(machine)).toEqual(expected.map((text) => expect.stringContaining(text)));
    expect([rowOf(machine, 4)[9], ...rowOf(machine, 5).slice(0, 4)]).toEqual([0, 1, 1, 1, 0]);
  });

  it("plays and stops its four sounds", async () => {
    const machine = await tetris(
      [],
      call(102, 0, 1),
      call(102, 1, 0),
      call(102, 2, 0),
      call(102, 3, 0),
      call(102, 0, 2),
    );
    const sounds = machine.events.filter(({ kind }) => kind !== "call");
    expect(sounds.map(({ kind, name, loop }) => `${kind} ${name}${loop ? " loop" : ""}`)).toEqual([
      "play music loop",
      "play key",
      "play row",
      "play loss",
      "stop music",
    ]);
    for (const { tune } of sounds.slice(0, 4)) {
      expect(tune.notes.every(({ atMs, ms, hz }) => atMs + ms <= tune.ms && hz > 60 && hz < 2000)).toBe(true);
    }
  });
});

describe("the keyboard", () => {
  const ENABLE = "lui $t9, 0xffff; li $t0, 2; sw $t0, ($t9)";
  const HANDLER = ".ktext 0x80000180; mfc0 $s0, $13; mfc0 $s1, $14; lw $s2, 4($t9); addi $s3, $s3, 1; eret";

  it("keeps only the last key, until it is read", async () => {
    const machine = await boot("lui $t9, 0xffff; wait: lw $t0, ($t9); beqz $t0, wait; lw $s0, 4($t9); lw $s1, ($t9)");
    machine.runUntil(100);
    machine.setKey("a", true);
    machine.setKey("enter", true);
    machine.runUntil(200);
    expect([machine.status, ...registers(machine, "s0 s1")]).toEqual(["exited", 10, 0]);
  });

  it("interrupts a program that only waits", async () => {
    const machine = await boot(`${ENABLE}; idle: j idle; ${HANDLER}`);
    for (const key of ["x", "A"]) {
      machine.runUntil(machine.cycles + 50);
      machine.setKey(key, true);
    }
    machine.runUntil(200);
    expect([machine.status, ...registers(machine, "s0 s1 s2 s3 status")]).toEqual([
      "running",
      0x100,
      0x40000c,
      65,
      2,
      0xff11,
    ]);
  });

  it("holds an interrupt while they are off, and faults without a handler", async () => {
    const machine = await boot(`mtc0 $zero, $12; ${ENABLE}; nop; li $t0, 1; mtc0 $t0, $12; nop`);
    machine.runUntil(4);
    machine.setKey("a", true);
    machine.runUntil(100);
    expect(machine.fault).toMatchObject({ kind: "interrupt", address: 0x40001c });
  });
});

describe("the text display", () => {
  const send = (word) => `li $a0, ${word}; jal send`;
  const SEND = "send: lw $t0, 0xffff0008; beqz $t0, send; sw $a0, 0xffff000c; jr $ra";

  it("prints, clears and moves the cursor", async () => {
    const machine = await run(`${[120, 12, 72, 0x00300107, 105].map(send).join("; ")}; ${call(10)}; ${SEND}`);
    expect(machine.display.text().slice(0, 3)).toEqual(["H", "   i", ""]);
    expect(machine.console.text).toBe("xHi");
  });

  it("is busy for five instructions, then interrupts", async () => {
    const source = `lui $t9, 0xffff; li $t0, 66; sw $t0, 8($t9); sw $t0, 12($t9); sw $t0, 12($t9); ${"nop; ".repeat(9)}`;
    const machine = await run(`${source}.ktext 0x80000180; mfc0 $s0, $13; mfc0 $s1, $14; lw $s2, 8($t9)`);
    expect(registers(machine, "s0 s1 s2")).toEqual([0x200, 0x400024, 3]);
    expect([machine.console.text, warnings(machine).length]).toEqual(["B", 1]);
  });
});

it("pictures the console's last lines", async () => {
  const machine = await boot("");
  machine.console.write(`${Array.from({ length: 30 }, (_, line) => line).join("\n")}\n${"x".repeat(81)}\ty`);
  const rows = machine.display.text();
  expect([rows[0], ...rows.slice(-3)]).toEqual(["8", "29", "x".repeat(80), "x       y"]);
});

describe("the bitmap display", () => {
  it("finds the base in a constant when no comment gives it", () => {
    const { notes } = build(mips, "# Bitmap Display\n.data\ndisplayAddress:\n  .word 0x10008000");
    expect(notes[1]).toContain("512 x 256 pixels in units of 1 x 1 at 0x10008000");
  });

  it("finds the base among the code's numbers, but only those that MARS's menu offers", () => {
    const { notes } = build(mips, "# Connect the Bitmap Display\nli $t0, 0x10010100\n.eqv MEM 0x10040000");
    expect(notes[1]).toContain("at 0x10040000");
  });

  it.each([
    [
      "# bitmap display, 256*256; .data; frameBuffer: .word 0:256",
      "256 x 256 pixels in units of 16 x 16 at 0x10010000",
    ],
    [".data; display: .word 0:65536", "256 x 256 pixels in units of 1 x 1"],
    [".data; frameBuffer: .space 0x80000", "512 x 256 pixels in units of 1 x 1"],
    [".data; .word 1; screen: .space 8192", "512 x 256 pixels in units of 8 x 8 at 0x10010004"],
    ["# unit width 4; .data; frameBuffer: .space 0x80000", "512 x 256 pixels in units of 4 x 4"],
  ])("fits the picture to the room in %j", (source, shape) => {
    expect(build(mips, source.replaceAll("; ", "\n")).notes[1]).toContain(shape);
  });

  it("shows words as units, with options ahead of comments", async () => {
    const source = "# Unit width in pixels: 8; # Display width: 256; # Base: $gp; li $t0, 0x7f123456; sw $t0, 36($gp)";
    const machine = await run(source, { options: { displayWidth: 64 } });
    expect([machine.display.width, machine.display.height, machine.display.grid.cell(1, 1)]).toEqual([
      64, 256, 0x123456,
    ]);
    expect([pixelAt(machine, 15, 15), pixelAt(machine, 16, 15)]).toEqual([
      [0x12, 0x34, 0x56],
      [0, 0, 0],
    ]);
    expect(machine.display.inspect(8, 8).memory).toEqual([{ name: "unit", address: 0x10008024, size: 4 }]);
  });

  it.each([
    [
      "- Unit width in pixels: 8\n- Unit height in pixels: 4\n- Display width in pixels: 256\n- Display height in pixels: 512\n- Base Address for Display: 0x10008000 ($gp)",
      [8, 4, 256, 512, 0x10008000],
    ],
    [
      "Unit Width: 16 Unit Height: 16\nDisplay Width = 512px\nDisplay Height = 256px\nBase address: heap",
      [16, 16, 512, 256, 0x10040000],
    ],
    ["Set the Bitmap Display to 512x512, unit size 8x8, base address $gp", [8, 8, 512, 512, 0x10008000]],
    ["set pixel dim to 4x4\nset display dim to 256x256\nuse $gp as base address", [4, 4, 256, 256, 0x10008000]],
    [
      "Unit width and height: 2\nDisplay width/height (pixels): 128\nBase address for display: static data",
      [2, 2, 128, 128, 0x10010000],
    ],
    [
      "Bitmap settings: unit width 8, height 16; display width 1024, height 512; base 0x10000000 (global data)",
      [8, 16, 1024, 512, 0x10000000],
    ],
    ["Bitmap display with 8x8 units on a 256 by 128 display\nkeyboard base is 0xffff0000", [8, 8, 256, 128, undefined]],
    [
      "UNIT_WIDTH ..... 32\nSCREEN_WIDTH .... 512\nscreen height should be 64\nbase address -> 10040000",
      [32, 32, 512, 64, 0x10040000],
    ],
    [
      "Unit width in pixels: 8 (update this as needed)\nDisplay width in pixels: TODO",
      [8, 8, undefined, undefined, undefined],
    ],
  ])("reads the settings in %j", (comments, expected) => {
    const { unitWidth, unitHeight, displayWidth, displayHeight, baseAddress } = readBitmapComments(
      comments,
      LAYOUTS.default,
    );
    expect([unitWidth, unitHeight, displayWidth, displayHeight, baseAddress]).toEqual(expected);
  });
});

it.each([
  [`${call(100)}; addi $v0, $zero, 104; syscall`, "tetris"],
  [`.eqv OPEN 100; .macro sys(%n); li $v0, %n; syscall; .end_macro; sys(OPEN); sys(101)`, "tetris"],
  ["# Connect the Bitmap Display; nop", "bitmap"],
  ["wait: lw $t0, 0xffff0000; beqz $t0, wait", "terminal"],
  [".data; port: .word 0xffff0008; .text; wait: beqz $t0, wait", "terminal"],
  [".data; frameBuffer: .space 0x80000", "bitmap"],
  [".data; display: .word 0:65536", "bitmap"],
  [".data; screen: .space 256; .text; display: jr $ra", undefined],
  ["li $t0, 0xffff0010; sb $t1, ($t0)", "lab"],
  ["sb $t1, 0xffff0011", "lab"],
  ["lui $t0, 0xffff; sw $t1, 16($t0); sw $t1, 64($t0)", undefined],
  [`${call(100, 800, 600)}; ${call(103, 7)}`, undefined],
  [`${call(100)}; ${call(101)}; ${call(110)}`, undefined],
  [`# Tetris; ${call(100, 1, 2)}; ${call(103)}`, "tetris"],
  ["li $v0, 100; li $v0, 101; li $v0, 1; syscall", undefined],
  ["# display 100 numbers, base case first; top: li $t0, -40000; bnez $t0, top", undefined],
])("picks the host for %j", (source, host) => {
  const { ok, notes } = build(mips, source.replaceAll("; ", "\n"));
  expect([ok, notes[0]?.match(/^picked host: (\w+), because /)[1]]).toEqual([true, host]);
});
