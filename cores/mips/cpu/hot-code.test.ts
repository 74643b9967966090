import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { RARE } from "../../mars/cpu/decoded.ts";
import { POINTERS, pairOf, runAlike, testAgreement } from "../../mars/testing/agreement.ts";
import { translateEagerly, withoutWebAssembly } from "../../mars/testing/translated.ts";
import { mips } from "../backend.ts";
import { INSTRUCTIONS, placeField } from "../isa/instructions.ts";
import { REGISTER_NAMES, Register } from "../isa/registers.ts";
import { boot, registers } from "../testing/run.ts";
import { decode } from "./decode.ts";

describe("translated code", () => {
  const common = INSTRUCTIONS.filter((form) => decode(form, form.encoding, 0, 0) !== RARE);
  const pointers = [...Object.keys(POINTERS), "sp"].map((name) => Register[name]);
  const few = fc.integer({ min: 0, max: 9 });
  // Most random instructions on doubles name an odd register, which ends the run.
  const others = common.filter(({ name }) => !name.includes("."));
  const words = common.filter(({ name }) => name === "lw" || name === "sw");
  const form = fc.oneof(
    ...[others, others, others, others, common, common, words].map((forms) => fc.constantFrom(...forms)),
  );
  const instruction = fc
    .tuple(form, fc.integer(), fc.integer({ min: -9, max: 9 }), few, few, few)
    .map(([form, bits, near, rs, rt, rd]) => {
      if (form.fields.includes("target")) return form.encoding | (0x100010 + near);
      const accesses = /^([ls](b|h|w|bu|hu|wl|wr|[wd]x?c1)|ll|sc)$/.test(form.name);
      const base = accesses ? pointers[rs % 5] : form.name === "jr" && rs > 4 ? 31 : rs;
      const low = accesses ? near * (rd < 8 ? 4 : 1) : form.fields.includes("branch") ? near : bits;
      const third = form.fields.includes("rd") ? placeField("rd", rd) | (bits & 0x7ff) : low & 0xffff;
      return form.encoding | ((placeField("rs", base) | placeField("rt", rt) | third) & ~form.mask);
    });
  const SKIP = ".ktext 0x80000180; mfc0 $k0, $14; addiu $k0, $k0, 4; mtc0 $k0, $14; eret";

  testAgreement({
    backend: mips,
    instruction,
    options: fc.record({
      selfModifying: fc.boolean(),
      delaySlots: fc.boolean(),
      dialect: fc.constantFrom("mars", "extended"),
    }),
    handler: SKIP,
    integers: REGISTER_NAMES.slice(0, 10),
    floats: REGISTER_NAMES.map((_, number) => `f${number}`),
  });

  it("works out what the fast loop does, for every pair of awkward operands", async () => {
    const translated = translateEagerly();
    const operations = "add addu sub subu slt sltu and or xor nor mul sllv srlv srav".split(" ");
    const body = [
      ...operations.map((name) => `${name} $t0, $a0, $a1`),
      ...["addi", "addiu", "slti", "sltiu"].flatMap((name) => [`${name} $t0, $a0, -1`, `${name} $t0, $a1, 1`]),
      ...["div", "madd", "maddu", "msub", "msubu"].map((name) => `${name} $a0, $a1`),
      ...[0, 1, 2, 3].flatMap((offset) => [
        ...["swl", "swr"].map((name) => `sw $a0, ($gp); ${name} $a1, ${offset}($gp); lw $t0, ($gp)`),
        ...["lwl", "lwr"].map((name) => `sw $a0, ($gp); move $t0, $a1; ${name} $t0, ${offset}($gp)`),
      ]),
      ...["sb", "sh", "sw"].flatMap((store) =>
        ["lb", "lbu", "lh", "lhu", "lw"].map((load) => `${store} $a0, ($gp); ${load} $t0, ($gp)`),
      ),
    ];
    const fold =
      "mfhi $t1; mflo $t2; xor $t1, $t1, $t2; addu $t0, $t0, $t1; sll $t1, $s7, 5; subu $s7, $t1, $s7; addu $s7, $s7, $t0";
    const pair = await pairOf(
      mips,
      `${body.map((line, n) => `b at${n}; at${n}: ${line}; ${fold}`).join("; ")}; ${SKIP}`,
    );
    const awkward = [0, 1, -1, 33, 0x8080, -77, 2 ** 31 - 1, -(2 ** 31)];
    for (const a0 of awkward) {
      for (const a1 of awkward) {
        for (const { cpu } of pair)
          for (const [name, each] of Object.entries({ a0, a1, pc: 0x400000 })) cpu.setRegister(name, each);
        runAlike(pair, 1000);
      }
    }
    expect(translated.instructions).toBeGreaterThan(10_000);
  });

  it("works out what the FPU does, for every pair of awkward operands", async () => {
    const translated = translateEagerly();
    const floats = common.filter(({ fields }) => fields.includes("fs") && !fields.includes("rs"));
    const operand = { fd: "$f4", fs: "$f0", ft: "$f2", fr: "$f2", rt: "$t0", flag: "1", resultFlag: "1" };
    const lines = floats.map(({ name, fields }) => `${name} ${fields.map((field) => operand[field]).join(", ")}`);
    const fold =
      "mfc1 $t0, $f4; mfc1 $t1, $f5; movt $t1, $s7, 1; sll $t2, $s7, 5; subu $s7, $t2, $s7; addu $s7, $s7, $t0; xor $s7, $s7, $t1";
    const pair = await pairOf(mips, lines.map((line, n) => `b at${n}; at${n}: ${line}; ${fold}`).join("; "), {
      dialect: "extended",
    });
    const awkward = [0, 1 << 31, 1, 0x3fc00000, 0xc0091eb8, 0x41e00000, 0x4f000000, 0x7f800000, 0x7ff00000, -1];
    for (const a of awkward) {
      for (const b of awkward) {
        for (const { cpu } of pair)
          for (const [name, each] of Object.entries({ f0: a, f1: a, f2: b, f3: b, pc: 0x400000 }))
            cpu.setRegister(name, each);
        runAlike(pair, 1000);
      }
    }
    expect(translated.instructions).toBeGreaterThan(30_000);
  });

  it("makes jumps with delay slots, and can stop in a slot", async () => {
    const translated = translateEagerly();
    const pair = await pairOf(
      mips,
      `lui $s0, 0x1001
       again: jal add; addiu $a0, $a0, 3; andi $t0, $a0, 1; beqz $t0, again; addiu $s0, $s0, 512; b again; lw $t1, -512($s0)
       add: addu $v1, $v1, $a0; jr $ra; sw $v1, ($s0)`,
      { delaySlots: true },
    );
    for (let budget = 1; budget < 150; budget++) runAlike(pair, budget);
    expect(translated.instructions).toBeGreaterThan(8000);
  });

  it("keeps the call stack, through recursion deeper than it remembers and returns that skip frames", async () => {
    const translated = translateEagerly();
    const pair = await pairOf(
      mips,
      `again: li $a0, 600; jal down; li $a0, 250; jal down; li $a0, 9; jal down; jal outer; b again
       down: addiu $sp, $sp, -4; sw $ra, ($sp); addiu $a0, $a0, -1; beqz $a0, up; jal down
       up: lw $ra, ($sp); addiu $sp, $sp, 4; jr $ra
       outer: move $s0, $ra; la $t9, inner; jalr $t9; inner: jr $s0`,
    );
    for (const budget of [1, 997, 4999, 2500, 313, 5000, 1777, 4321, 3456, 20_000]) runAlike(pair, budget);
    expect(translated.instructions).toBeGreaterThan(30_000);
  });

  const PATCHER = `li $t1, 50; la $s0, patched
    outer: li $t2, 20; patched: addiu $v1, $v1, 1; addiu $t2, $t2, -1; bnez $t2, patched
    lw $t0, ($s0); addiu $t0, $t0, 1; sw $t0, ($s0); addiu $t1, $t1, -1; bnez $t1, outer`;

  it("follows a program that rewrites its own loop, and a restore that undoes that", async () => {
    const translated = translateEagerly();
    const machine = await boot(PATCHER, { options: { selfModifying: true } });
    const start = machine.snapshot();
    for (let round = 0; round < 2; round++) {
      machine.runUntil(10_000);
      expect(registers(machine, "v1")).toEqual([(20 * 50 * 51) / 2]);
      machine.restore(start);
    }
    expect(translated.instructions).toBeGreaterThan(4000);
  });

  it("goes on while memory grows under it", async () => {
    translateEagerly();
    const machine = await boot(
      `lui $t0, 0x1001; li $t1, 100
       fill: sw $t1, ($t0); addiu $t0, $t0, 4096; addiu $t1, $t1, -1; bnez $t1, fill
       li $t1, 100; sum: addiu $t0, $t0, -4096; lw $t2, ($t0); addu $v1, $v1, $t2; addiu $t1, $t1, -1; bnez $t1, sum`,
    );
    machine.runUntil(10_000);
    expect(registers(machine, "v1")).toEqual([5050]);
  });

  it("leaves everything to the fast loop on a host without WebAssembly", async () => {
    translateEagerly();
    await withoutWebAssembly(async () => {
      const machine = await boot(PATCHER, { options: { selfModifying: true } });
      machine.runUntil(10_000);
      expect(registers(machine, "v1")).toEqual([(20 * 50 * 51) / 2]);
    });
  });
});
