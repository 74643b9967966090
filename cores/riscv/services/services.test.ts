import { describe, expect, it } from "vitest";
import { build, start } from "../../testing/start.ts";
import { riscv } from "../backend.ts";

const lines = (source) => source.replaceAll("; ", "\n");

async function run(source, { stdin = "", ...setup } = {}) {
  const machine = await start(riscv, lines(source), setup);
  machine.console.feed(stdin);
  machine.console.closed = true;
  machine.runUntil(1_000_000);
  return machine;
}

const written = (machine, name) => Buffer.from(machine.writtenFiles().get(name)).toString();
const DATA = '.data; name: .string "a.txt"; text: .string "XY"; buffer: .space 16; .text';
const files = { "a.txt": "abcdef" };

describe("RARS", () => {
  const open = (mode) => `la a0, name; li a1, ${mode}; li a7, 1024; ecall; mv s0, a0`;
  const PRINT = "li a7, 1; ecall";

  it.each([
    [2, 0, "2cd"],
    [1, 1, "1bc"],
    [-1, 2, "5f"],
    [-7, 2, "-1ab"],
  ])("seeks by %i from %i, and reads", async (offset, from, expected) => {
    const source = `${DATA}; ${open(0)}; li a1, ${offset}; li a2, ${from}; li a7, 62; ecall; ${PRINT}
      mv a0, s0; la a1, buffer; li a2, 2; li a7, 63; ecall; la a0, buffer; li a7, 4; ecall`;
    expect((await run(source, { files })).console.text).toBe(expected);
  });

  it.each([
    [1, "XY"],
    [9, "abcdefXY"],
  ])("writes in mode %i, where it cannot seek", async (mode, expected) => {
    const source = `${DATA}; ${open(mode)}; la a1, text; li a2, 2; li a7, 64; ecall
      mv a0, s0; li a1, 0; li a2, 0; li a7, 62; ecall; ${PRINT}; mv a0, s0; li a7, 57; ecall`;
    const machine = await run(source, { files });
    expect([machine.console.text, written(machine, "a.txt")]).toEqual(["-1", expected]);
  });

  it.each([
    ["li a7, 51; ecall; li a7, 1; ecall", "7\n", "XY 7"],
    ["li a7, 51; ecall; mv a0, a1; li a7, 1; ecall", "seven\n", "XY -1"],
    ["li a7, 52; ecall; fmv.s fa1, f0; li a7, 60; ecall", "1.5\n", "XY XY1.5\n"],
    ["li a7, 53; ecall; li a7, 58; ecall", "2.25\n", "XY XY2.25\n"],
    ["la a1, buffer; li a2, 16; li a7, 54; ecall; la a0, buffer; li a7, 4; ecall", "né\n", "XY né\n"],
  ])("holds a dialog: %s", async (source, stdin, expected) => {
    expect((await run(`${DATA}; la a0, text; ${source}`, { stdin })).console.text).toBe(expected);
  });

  it("passes arguments, without the program's name", async () => {
    const source = `${PRINT}; lw a0, 4(a1); li a7, 4; ecall`;
    expect((await run(source, { options: { arguments: ["one", "two"] } })).console.text).toBe("2two");
  });

  it.each([
    ["li a7, 1024; ecall", "rars", true],
    ["li a7, 1; ecall", "rars", false],
    ["li a0, 13; ecall", "venus", true],
    ["li a0, 1; ecall", "venus", false],
  ])("knows whether `%s` in %s opens files", (source, dialect, opens) => {
    expect(build(riscv, lines(source), { options: { dialect } }).opensFiles).toBe(opens);
  });

  it.each([
    ["main: ret", "bad-pc", "`li a7, 10`"],
    ["lw t0, (t1)", "address-load", "null pointer: `t1`"],
    [".data; n: .word 5; .text; lw a0, n; li a7, 4; ecall", "syscall", "takes an address"],
    ["f: addi sp, sp, -2048; sw ra, (sp); jal f", "address-store", "stack overflow"],
    [".data; .byte 1; b: .space 8; .text; lw t0, b", "address-load", "`.align 2`"],
    ["li a7, 13; ecall", "syscall", "open is 1024"],
    ["li a7, 104; ecall", "syscall", "SYSTEMv21.s"],
    ["li t0, 0x10010000; jr t0", "bad-pc", "`t0` must hold"],
    ["f: ret; main: nop", "bad-pc", "`startAtMain`"],
  ])("explains the fault of `%s`", async (source, kind, hint) => {
    expect((await run(source)).fault).toMatchObject({ kind, hint: expect.stringContaining(hint) });
  });

  it("exports the text segment as bytes", () => {
    const image = build(riscv, lines(".data; .word 1; .text; nop; ecall")).exporters.bin();
    expect([...image]).toEqual([0x13, 0, 0, 0, 0x73, 0, 0, 0]);
  });
});

describe("Venus", () => {
  const venus = { options: { dialect: "venus" }, files };
  const open = (mode) => `la a1, name; li a2, ${mode}; li a0, 13; ecall; mv s0, a0`;
  const READ_TWO = "mv a1, s0; la a2, buffer; li a3, 2; li a0, 14; ecall";
  const WRITE = "mv a1, s0; la a2, text; li a3, 2; li a4, 1; li a0, 15; ecall";

  it.each([
    ["r", 0, "cd", undefined],
    ["w", 1, "", "XY"],
    ["a", 2, "", "abcdefXY"],
    ["r+", 3, "ef", "abXYef"],
    ["w+", 4, "", "XY"],
    ["a+", 5, "ab", "abcdefXY"],
  ])("reads, writes and reads again in C's mode %s", async (_, mode, read, contents) => {
    const source = `${DATA}; ${open(mode)}; ${READ_TWO}; ${WRITE}; ${READ_TWO}; la a1, buffer; li a0, 4; ecall`;
    const machine = await run(source, venus);
    expect(machine.console.text).toBe(read);
    expect(machine.writtenFiles().has("a.txt") ? written(machine, "a.txt") : undefined).toBe(contents);
  });

  it("leaves a file in a snapshot as it was, when its bytes are written over", async () => {
    const source = `${DATA}; ${open(4)}; ${WRITE}; ${open(3)}; nop; nop; nop; nop; sb s0, text, t0; ${WRITE}`;
    const machine = await start(riscv, lines(source), venus);
    machine.runUntil(20);
    const saved = machine.snapshot();
    machine.runUntil(100);
    expect(written(machine, "a.txt")).toBe("\x04Y");
    machine.restore(saved);
    expect(written(machine, "a.txt")).toBe("XY");
  });

  describe("a project of several files", () => {
    const library = `#define c_open 13
      #define c_exit 17
      .globl fopen, malloc, exit
      fopen: mv a2, a1; mv a1, a0; li a0 c_open; ecall; ret
      malloc: mv a1 a0; li a0 0x3CC; addi a6 x0 1; ecall; ret
      exit: mv a1 a0; li a0 c_exit; ecall`;
    const main = `.import ../src/utils.s
      .globl main
      .text
      main: li t0 3; bne a0 t0 usage; mv s1 a1
        lw a0 4(s1); li a1 0; jal fopen; bltz a0 missing; mv s0 a0
        li a0 8; jal malloc; mv s2 a0
        mv a1 s0; mv a2 s2; li a3 8; li a0 14; ecall
        lw t0 0(s2); lw t1 4(s2); mul t0 t0 t1; sw t0 0(s2)
        lw a0 8(s1); li a1 1; jal fopen
        mv a1 a0; mv a2 s2; li a3 1; li a4 4; li a0 15; ecall
        mv a1 a0; li a0 1; ecall
        mv a1 s2; li a6 4; li a0 0x3cc; ecall; li a6 5; li a0 0x3cc; ecall; mv a1 a0; li a0 1; ecall
        li a0 10; ecall
      usage: li a0 31; j exit
      missing: li a0 27; j exit`;
    const project = {
      "../src/utils.s": lines(library),
      "m.bin": Uint8Array.of(6, 0, 0, 0, 7, 0, 0, 0),
    };
    const runWith = (...given) => run(main, { files: project, options: { arguments: given } });

    it("reads a file into the heap, and writes its answer", async () => {
      const machine = await runWith("m.bin", "out.bin");
      expect([machine.console.text, machine.exitCode]).toEqual(["10", 0]);
      expect([...machine.writtenFiles().get("out.bin")]).toEqual([42, 0, 0, 0]);
    });

    it("exits with its error codes", async () => {
      expect((await runWith("m.bin")).exitCode).toBe(31);
      expect((await runWith("none.bin", "out.bin")).exitCode).toBe(27);
    });
  });
});

describe("Ripes", () => {
  const ripes = { options: { dialect: "ripes" }, files };

  it.each([
    [0x002, "XYcdef"],
    [0x202, "XYcdef"],
    [0x402, "XY"],
    [0x009, "abcdefXY"],
  ])("opens a file with the flags %i", async (flags, contents) => {
    const source = `${DATA}; la a0, name; li a1, ${flags}; li a7, 1024; ecall; la a1, text; li a2, 2; li a7, 64; ecall`;
    expect(written(await run(source, ripes), "a.txt")).toBe(contents);
  });

  it.each([
    [1, "0"],
    [3, "-1"],
  ])("gives the status of descriptor %i", async (descriptor, expected) => {
    expect((await run(`li a0, ${descriptor}; li a7, 80; ecall; li a7, 1; ecall`, ripes)).console.text).toBe(expected);
  });
});
