import fc from "fast-check";
import { expect, test } from "vitest";
import { mips } from "../../mips/backend.ts";
import { riscv } from "../../riscv/backend.ts";
import { build, start } from "../../testing/start.ts";
import { routineNumbers } from "./contents.ts";
import { libraryRoutines } from "./services.ts";

/** `main` is made of the lines, which are parted by `|`. */
const programOf = (lines, data = "") =>
  `.section .text\n.globl main\nmain: addi sp,sp,-16|sw ra,12(sp)|${lines}|lw ra,12(sp)|addi sp,sp,16|ret|.data|${data}`.replaceAll(
    "|",
    "\n",
  );

async function run(lines, data, stdin = "") {
  const machine = await start(riscv, programOf(lines, data));
  machine.console.feed(stdin);
  machine.console.closed = true;
  machine.runUntil(1_000_000);
  expect(machine.fault).toBeUndefined();
  return [machine.console.text, machine.exitCode];
}

const words = (...values) => values.map((value, at) => `li a${at + 1},${value}`).join("|");
const double = (value) => words(0, ...new Int32Array(Float64Array.of(value).buffer));

test.each([
  ["%d %i %u 100%%", words(-2147483648, 0, -1), "-2147483648 0 4294967295 100%"],
  ["[%5d][%-5d][%05d][%+d][%.3d]", words(-42, 42, -42, 7, 7), "[  -42][42   ][-0042][+7][007]"],
  ["%x %08X %o %p %c %ld", words(0xbeef, 0xabc, 8, 0x10, 65, 5), "beef 00000ABC 10 0x10 A 5"],
  ["%lld %llx", words(0, 0, -256, 1, 2), "-1099511627776 200000001"],
  ["%d%d%d%d%d%d%d%d%d", `${words(1, 2, 3, 4, 5, 6, 7)}|sw a1,0(sp)|sw a2,4(sp)`, "123456712"],
  ["[%.2s][%6s][%*d]", `${words(0, 0, 3, 1)}|la a1,text|la a2,text`, "[he][ hello][  1]"],
  ["%f", double(-Math.PI), "-3.141593"],
  ["%6.2lf", double(0.999), "  1.00"],
  ["%.2f", double(0.125), "0.12"],
  ["%.2f", double(2.675), "2.67"],
  ["%.0f", double(2.5), "2"],
  ["%.12f", double(1 / 3), "0.333333333333"],
])("printf of %s (%#)", async (format, setUp, printed) => {
  const data = `format: .string "${format}"|text: .string "hello"`;
  expect(await run(`${setUp}|la a0,format|call printf`, data)).toEqual([printed, printed.length]);
});

test("scanf reads numbers, characters and words, and finds the end of the input", async () => {
  const scan = "la a0,in|la a1,n|la a2,c|la a3,word|call scanf";
  const show = "mv a4,a0|la a0,out|lw a1,n|lbu a2,c|la a3,word|call printf";
  const data = 'n: .word 0|c: .word 0|word: .zero 8|in: .string "%d, %c%s"|out: .string "%d %c %s %d"';
  expect(await run(`${scan}|${show}|${scan}`, data, " -12,\n x yes\n")).toEqual(["-12 x yes 3", -1]);
});

test("copies and compares strings on the heap", async () => {
  const copy = "li a0,8|call malloc|mv s0,a0|la a1,text|call strcpy|li a1,'j'|li a2,1|call memset";
  const lines = `${copy}|addi a0,s0,1|la a1,text|li a2,2|call memcpy|mv a0,s0|call puts|mv a0,s0|la a1,text|call strcmp|call exit`;
  expect(await run(lines, 'text: .string "hello"')).toEqual(["jhelo\n", 2]);
});

test("leaves a program its own routine, and is no part of its source", async () => {
  const [lines, own] = ["call strlen|call putchar", ".text|.globl strlen|strlen: li a0,65|ret"];
  expect(await run(lines, own)).toEqual(["A", 65]);
  const { sources, notes } = build(riscv, programOf(lines, own));
  expect(Object.keys(sources)).toEqual(["test.s"]);
  expect(notes).toContain("linked the built-in C library for putchar");
});

test("has a routine for each of its names", () => {
  expect([...routineNumbers().keys()].filter((name) => !libraryRoutines()[name])).toEqual([]);
});

test.each([
  ["MIPS", mips, "jal"],
  ["RISC-V", riscv, "call"],
])("a routine with wrong arguments gives a result or a fault on %s", async (_, backend, call) => {
  const names = [...routineNumbers().keys()];
  const data = '.data\ntext: .string "%d%*s %99999999999.999999999f%[^%lld %s%n"\n.space 64';
  const source = `.globl main\nmain: ${names.map((name) => `${call} ${name}`).join("\n")}\n${data}`;
  const program = build(backend, source, { options: { dialect: "gnu" } });
  const machine = await program.start({ seed: 1, disk: { read() {} } });
  machine.console.closed = true;
  const fresh = machine.snapshot();
  const { text, __c_library: variables } = program.symbols;
  // The first `FILE` comes after five words and the table of characters.
  const stdin = variables + 280;
  const argument = fc.constantFrom(0, 1, 37, -1, 2 ** 31 - 1, -(2 ** 31), text, text + 3, stdin);
  const lists = fc.sample(fc.array(argument, { minLength: 4, maxLength: 4 }), { seed: 15, numRuns: 8 * names.length });
  for (const [index, values] of lists.entries()) {
    machine.restore(fresh);
    for (const [at, value] of values.entries()) machine.cpu.setRegister(`a${at}`, value);
    machine.cpu.setRegister("pc", program.symbols[names[index % names.length]]);
    expect(() => machine.runUntil(6), `${names[index % names.length]}(${values})`).not.toThrow();
  }
});
