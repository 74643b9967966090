import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { readCases } from "../../../cores/testing/start.ts";
import { retrobench } from "../../testing/command.ts";

let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "retrobench-mars-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

function file(name, source) {
  writeFileSync(join(folder, name), source.replaceAll("; ", "\n"));
  return join(folder, name);
}

/** "@" in the options is the program's path, and "%" its folder. */
async function command(options, source, stdin = "", standIn = "mars") {
  const path = file("main.s", source);
  const args = options.split(" ").map((word) => word.replace("@", path).replace("%", folder));
  const { status, stdout, stderr } = await retrobench([standIn, ...args], { input: stdin });
  return { code: status, stdout: stdout.replaceAll(path, "@"), stderr: stderr.replaceAll(path, "@") };
}

const PRINT_7 = "li $a0, 7; li $v0, 1; syscall";
const EXIT = "li $v0, 10; syscall";

describe("retrobench mars", () => {
  it("prints the banner, the output and a closing newline", async () => {
    const banner = "MARS 4.5  Copyright 2003-2014 Pete Sanderson and Kenneth Vollmar\n\n";
    expect(await command("@", PRINT_7)).toEqual({ stdout: `${banner}7\n`, stderr: "", code: 0 });
    expect(await command("NC me @", PRINT_7)).toEqual({ stdout: "7", stderr: "\n", code: 0 });
    expect(await command("nc a @", PRINT_7)).toEqual({ stdout: "", stderr: "", code: 0 });
  });

  it("reads standard input and passes on the exit code", async () => {
    const source = "li $v0, 5; syscall; move $a0, $v0; li $v0, 17; syscall";
    expect((await command("nc @", source, "42\n")).code).toBe(42);
    expect((await command("nc 1000 @", source, "-1")).code).toBe(255);
  });

  it("exits with 0 on errors unless told otherwise", async () => {
    expect((await command("nc @", "frob")).code).toBe(0);
    expect((await command("nc ae3 @", "break")).code).toBe(0);
    expect((await command("nc ae3 se4 @", "break")).code).toBe(4);
    const { stdout, code } = await command("nc ae3 se4 @", "nop; frob");
    expect(code).toBe(3);
    expect(stdout).toMatch(/^Error in @ line 2 column 1: .*\n\nProcessing terminated due to errors.\n$/);
  });

  it.each([
    ["lw $t0, 0($zero)", "address out of range 0x00000000"],
    ["lw $t0, 1($sp)", "fetch address not aligned on word boundary 0x7fffeffd"],
    ["sh $t0, 1($sp)", "store address not aligned on halfword boundary 0x7fffeffd"],
    ["ldc1 $f0, 0($sp)", "address not aligned on doubleword boundary 0x7fffeffc"],
    ["sw $t0, 0($t1)", "Cannot write directly to text segment!0x00400000"],
    ["add $t0, $sp, $sp", "arithmetic overflow"],
    ["break 3", "break instruction executed; code = 3."],
    ["add.d $f0, $f1, $f2", "all registers must be even-numbered"],
    ["syscall", "invalid or unimplemented syscall service: 0 "],
  ])("words the fault of %s as MARS does", async (line, text) => {
    expect((await command("nc @", `lui $t1, 0x40; ${line}`)).stdout).toBe(
      `Error in @ line 2: Runtime exception at 0x00400004: ${text}\n\nProcessing terminated due to errors.\n\n`,
    );
  });

  it("words bad input and a bad program counter as MARS does", async () => {
    expect((await command("nc @", "li $v0, 5; syscall", "x\n")).stdout).toContain("invalid integer input (syscall 5)");
    expect((await command("nc @", "jr $ra")).stdout).toMatch(/^Error in : invalid program counter value: 0x00000000\n/);
  });

  it("gives both lines of a fault in a macro", async () => {
    const { stdout } = await command("nc @", ".macro fetch(%r); lw $t0, (%r); .end_macro; fetch($zero)");
    expect(stdout).toMatch(/^Error in @ line 4->2: Runtime exception at 0x00400000: address out of range/);
  });

  it("still calls a warning a warning under `we`", async () => {
    const { stdout, code } = await command("nc we ae1 @", ".set noat; nop");
    expect(stdout).toMatch(/^Warning in @ line 1 column 1: .*\n\nProcessing terminated due to errors.\n$/);
    expect(code).toBe(1);
  });

  it("stops at exactly the step limit, sleeping or not", async () => {
    const limit = (steps) => `\nProgram terminated when maximum step limit ${steps} reached.\n\n`;
    const count = "loop: addiu $t0, $t0, 1; j loop";
    expect((await command("nc dec t0 100001 se9 @", count)).stdout).toBe(`${limit(100001)}$t0\t50001\n`);
    expect((await command("nc dec t0 80000 @", count)).stdout).toBe(`${limit(80000)}$t0\t40000\n`);
    const sleepy = "li $a0, 30; li $v0, 32; loop: syscall; addiu $t0, $t0, 1; j loop";
    expect((await command("nc dec t0 302 @", sleepy)).stdout).toBe(`${limit(302)}$t0\t100\n`);
    expect(await command("nc 100 se9 @", "end: j end")).toEqual({ stdout: limit(100), stderr: "", code: 0 });
  });

  it("counts instructions as MARS does", async () => {
    expect((await command("nc ic @", `${PRINT_7}; ${EXIT}`)).stdout).toBe("7\n5\n\n");
    expect((await command("nc ic @", PRINT_7)).stdout).toBe("7\n4\n\n");
    const handler = ".ktext 0x80000180; mfc0 $k0, $14; addi $k0, $k0, 4; mtc0 $k0, $14; eret";
    expect((await command("nc ic @", `break; ${EXIT}; ${handler}`)).stdout).toBe("\n3\n\n");
  });

  it("prints registers and memory", async () => {
    const source = '.data; x: .float 1.5; .ascii "Hi\\n"; .text; li $t0, -2; l.s $f1, x';
    expect((await command("nc t0 $8 f0 f1 0x10010000-0x10010010 @", source)).stdout).toBe(
      "\n$t0\t0xfffffffe\n$8\t0xfffffffe\n$f0\t0x00000000\t0x3fc0000000000000\n$f1\t0x3fc00000\n" +
        "Mem[0x10010000]\t0x3fc00000\t0x000a6948\t0x00000000\t0x00000000\t\nMem[0x10010010]\t0x00000000\t\n",
    );
    expect((await command("nc b dec t0 f0 0-0 @", source)).stdout).toBe("\n-2\n0.0\t0.125\nInvalid address: 0\t\n");
    expect((await command("nc b ascii 0x10010004-0x10010004 @", source)).stdout).toBe("\n \\0 \\n  i  H\t\n");
  });

  it("dumps segments", async () => {
    const dumps = "dump .text HexText %/t dump .data BinaryText %/d dump .text HEX %/h dump .text Binary %/b";
    await command(`nc a ${dumps} @`, ".data; .word 5; .text; li $v0, 10; syscall");
    const read = (name, encoding = "utf8") => readFileSync(join(folder, name), encoding);
    expect(read("t")).toBe("2402000a\n0000000c\n");
    expect(read("b", "hex")).toBe("0a0002240c000000");
    expect(read("h")).toBe(":040000002402000ACC\n:040004000000000CEC\n:00000001FF\n");
    expect(read("d")).toBe(`${"101".padStart(32, "0")}\n${`${"0".repeat(32)}\n`.repeat(1023)}`);
    expect((await command("nc a dump .data HexText %/e @", "nop")).stdout).toMatch(
      /^This segment has not been written/,
    );
  });

  it("links a folder or a list, starts at main and passes arguments", async () => {
    file("lib.asm", ".globl show; show: li $v0, 4; syscall; jr $ra");
    const source = `break; .globl main; main: lw $a0, 4($a1); jal show; ${EXIT}`;
    expect((await command("nc p sm @ pa one two", source)).stdout).toBe("two\n");
    expect((await command("nc sm @ %/lib.asm pa one t0", source)).stdout).toBe("t0\n");
  });

  it("takes the assembler's and the machine's switches", async () => {
    expect((await command("nc np ae1 @", "li $t0, 1")).code).toBe(1);
    expect((await command("nc we ae1 @", ".data; .byte 300")).code).toBe(1);
    expect((await command("nc @", ".data; .byte 300")).stdout).toMatch(/^Warning in @ line 2 column 7: /);
    expect((await command("nc @", ".data; add $t0, $t0, $t0")).stdout).toBe("\n");
    expect((await command("nc db b dec t0 @", "j end; li $t0, 1; end: nop")).stdout).toBe("\n1\n");
    expect((await command("nc mc CompactDataAtZero b sp @", "nop")).stdout).toBe("\n0x00002ffc\n");
    expect((await command("nc smc se1 @", "lui $t0, 0x40; lw $t1, ($t0)")).code).toBe(0);
  });

  it("complains of bad arguments and runs nothing", async () => {
    expect((await command("nc what 2-4 @", PRINT_7)).stdout).toBe(
      "Invalid Command Argument: what\nInvalid/unaligned address or invalid range: 2-4\n",
    );
  });

  it("lets the program write only inside --dir", async () => {
    const writer = (name) =>
      `.data; name: .asciiz "${name}"; .text; la $a0, name; li $a1, 1; li $v0, 13; syscall; ` +
      "move $a0, $v0; la $a1, name; li $a2, 3; li $v0, 15; syscall";
    mkdirSync(join(folder, "box"));
    expect((await command("nc @", writer("out.txt"))).stderr).toContain("--dir");
    await command("nc --dir %/box @", writer("out.txt"));
    await command("nc --dir %/box @", writer("../out.txt"));
    expect(readFileSync(join(folder, "box/out.txt"), "utf8")).toBe("out");
    expect(existsSync(join(folder, "out.txt"))).toBe(false);
  });
});

describe("retrobench rars", () => {
  const run = (options, source, stdin) => command(options, source, stdin, "rars");
  const EXITED = "\nProgram terminated by calling exit\n";
  const DROPPED = "\nProgram terminated by dropping off the bottom.\n";

  it("prints the banner and how the program ended", async () => {
    const banner = "RARS 1.6  Copyright 2003-2019 Pete Sanderson and Kenneth Vollmar\n\n";
    expect(await run("@", "li a0, 3; li a7, 93; ecall")).toEqual({ stdout: banner + EXITED, stderr: "", code: 3 });
    expect((await run("nc @", "nop")).stdout).toBe(DROPPED);
    expect((await run("nc dec 5 t0 @", "loop: addi t0, t0, 1; j loop")).stdout).toBe(
      "\nProgram terminated when maximum step limit 5 reached.\nt0\t3\n",
    );
  });

  it("loses its messages after a print ecall, unless they go to standard error", async () => {
    const source = "li a0, 7; li a7, 1; ecall; li a7, 10; ecall";
    expect(await run("nc ic a0 @", source)).toEqual({ stdout: "7", stderr: "", code: 0 });
    expect(await run("nc me ic a0 @", source)).toEqual({
      stdout: "7",
      stderr: `${EXITED}\n4\na0\t0x00000007\n`,
      code: 0,
    });
    const write = '.data; a: .ascii "hi"; .text; li a0, 1; la a1, a; li a2, 2; li a7, 64; ecall';
    expect((await run("nc @", write)).stdout).toBe(`hi${DROPPED}`);
  });

  it("prints registers and memory, at each `ebreak` too", async () => {
    const source = ".data; x: .float 1.5; .text; flw fa0, x, t1; li t0, -2";
    expect((await run("nc dec x5 f10 ucause @", source)).stdout).toBe(`${DROPPED}x5\t-2\nf10\t1.5\nucause\t0\n`);
    expect((await run("nc b t0 fa0 0x10010000-0x10010000 @", source)).stdout).toBe(
      `${DROPPED}0x3fc00000\n0x3fc00000\t\n`,
    );
    const pausing = "li a7, 5; ecall; ebreak; ecall";
    expect((await run("nc dec a0 @", pausing, "1\n2\n")).stdout).toBe(`a0\t1\n${DROPPED}a0\t2\n`);
  });

  it("refuses what RARS refuses, and says that there is no RV64", async () => {
    const { stdout, code } = await run("nc ae3 @", "nop; li a0, 0b1");
    expect(stdout).toMatch(/^Error in @ line 2 column \d+: .*\n\nProcessing terminated due to errors.\n$/);
    expect(code).toBe(3);
    expect((await run("nc db @", "nop")).stdout).toBe("Invalid Command Argument: db\n");
    expect(await run("nc rv64 @", "nop")).toMatchObject({ code: 2, stderr: expect.stringContaining("32 bits") });
  });

  it("dumps the text", async () => {
    await run("nc a dump .text HexText %/t dump .text SegmentWindow %/w @", "li a7, 10; ecall");
    expect(readFileSync(join(folder, "t"), "utf8")).toBe("00a00893\n00000073\n");
    expect(readFileSync(join(folder, "w"), "utf8")).toContain("0x00400004  0x00000073  ecall");
  });

  const recorded = readCases(new URL("../../../cores/riscv/conformance/run.jsonl", import.meta.url));
  it.each(recorded.filter(({ name, fault }) => fault && !name.startsWith("quirk/")))(
    "words the fault of $name as RARS does",
    async ({ source, stdin, message }) => {
      const { stderr, code } = await run("nc me se4 @", source, stdin);
      expect(stderr.replace(/^Error in (@ line [\d>-]+)?: /, "")).toBe(
        `${message}\n\nSimulation terminated due to errors.\n`,
      );
      expect(code).toBe(4);
    },
  );
});
