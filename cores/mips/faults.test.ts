import { expect, it } from "vitest";
import { run } from "./testing/run.ts";

it.each([
  ["main: nop; jr $ra", "bad-pc", "0x00000000", "nowhere to return"],
  ["jal f; f: lw $ra, ($sp); jr $ra", "bad-pc", "0x00000000", "restored from the stack"],
  ["jr $gp", "bad-pc", "holds data", "`$gp` must hold"],
  ["lw $t0, 8($t1)", "address-load", "0x00000008", "null pointer: `$t1`"],
  ["li $t1, 44; sw $t0, ($t1)", "address-store", "0x0000002c", "`$t1` holds 44"],
  ["f: addi $sp, $sp, -8; sw $ra, ($sp); jal f", "address-store", "0x7fbffffc", "stack overflow, 523775 calls deep"],
  [
    '.data; .asciiz "ab"; list: .space 8; .text; sw $t0, list+4',
    "address-store",
    "multiple of 4",
    "`list` is at 0x10010003",
  ],
  [".data; list: .word 1, 2; .text; lw $t0, list+1", "address-load", "0x10010001", "multiply an index by 4"],
  ["s.d $f0, ($sp)", "address-store", "multiple of 8", "`$sp` does not start at a multiple of 8"],
  ["next: sw $t0, ($gp); addi $gp, $gp, 4; j next", "address-store", "0x10400000", "never stops"],
  ["here: sw $t0, here", "address-store", "text segment", "`.data`"],
  ["li $a0, 65; li $v0, 4; syscall", "address-load", "0x00000041", "syscall 1 prints a number"],
  ["li $v0, 104; syscall", "syscall", "no syscall 104", "`tetris`"],
  ["li $v0, 200; syscall", "syscall", "no syscall 200", "another course's"],
  [
    "helper: sw $zero, ($s7); jr $ra; .globl main; main: nop",
    "address-store",
    "0x00000000",
    ": set the option `startAtMain`",
  ],
  ["helper: jr $ra; main: jal helper", "bad-pc", "0x00000000", "add `.globl main` and set the option `startAtMain`"],
  ["j main; helper: sw $zero, ($s7); main: jal helper", "address-store", "0x00000000", "null pointer"],
  ["li $v0, 5; syscall", "syscall", "no more input", "more lines"],
  ["li $a0, -1; li $v0, 32; syscall", "syscall", "-1 ms", "deadline"],
  ["rem $t0, $sp, $t2", "break", "division by zero: $t2 is 0", "test it first"],
  ["mulo $t0, $sp, $sp", "break", "does not fit", "`mul`"],
  ["addi $t0, $sp, 5000", "overflow", "2147479548 + 5000 = 2147484548", "`addiu`"],
  ["mov.d $f2, $f5", "odd-register", "$f5", "$f4 or $f6"],
])("teaches about %s", async (source, kind, message, hint) => {
  const { fault } = await run(source);
  expect(fault).toMatchObject({ kind, message: expect.stringContaining(message), hint: expect.stringContaining(hint) });
});

it("lays a bad program counter at the jump that led there", async () => {
  expect((await run("nop; nop; jr $ra")).fault.address).toBe(0x400008);
});

it.each([
  ["main: move $s0, $ra; jal f; move $ra, $s0; jr $ra; f: jr $ra", "exited"],
  ["jal f; f: li $ra, 0; jr $ra", "faulted"],
  ["jr $t0", "faulted"],
])("lets only main return in the extended dialect, as SPIM does: %s", async (source, status) => {
  expect((await run(source, { options: { dialect: "extended" } })).status).toBe(status);
});

it("reads one character with syscall 12 in the extended dialect, as SPIM does", async () => {
  const echo = "li $v0, 12; syscall; move $a0, $v0; li $v0, 11; syscall; ";
  const machine = await run(echo.repeat(4), { stdin: "ab\nc", options: { dialect: "extended" } });
  expect([machine.status, machine.console.text]).toEqual(["exited", "ab\nc"]);
});
