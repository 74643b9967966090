import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { POINTERS, pairOf, runAlike, TEXT, testAgreement, WORDS } from "../../mars/testing/agreement.ts";
import { translateEagerly } from "../../mars/testing/translated.ts";
import { riscv } from "../backend.ts";
import { encode, INSTRUCTIONS } from "../isa/instructions.ts";
import { FLOAT_REGISTER_NAMES, Register } from "../isa/registers.ts";

describe("translated code", () => {
  const integers = ["zero", "ra", "t0", "t1", "t2", "a0", "a1", "a2", "a3", "a4"];
  const pointers = [...Object.keys(POINTERS), "sp"];
  const common = INSTRUCTIONS.filter(({ category }) => category !== "system");
  const plain = common.filter(({ name }) => !name.includes("."));
  const words = common.filter(({ name }) => name === "lw" || name === "sw");
  const form = fc.oneof(
    ...[plain, plain, plain, plain, common, common, words].map((forms) => fc.constantFrom(...forms)),
  );
  const few = fc.nat(9);
  const long = fc
    .tuple(form, fc.integer(), fc.integer({ min: -9, max: 9 }), few, few, few)
    .map(([form, bits, near, d, s, t]) => {
      const accesses = form.category === "load" || form.category === "store";
      const offset = near * (t < 8 ? 4 : 1);
      // biome-ignore format: one family to a line
      const values = {
      rd: Register[integers[d]], rs1: Register[accesses ? pointers[s % 5] : integers[s]], rs2: Register[integers[t]],
      fd: d, fs1: s, fs2: t, rounding: bits & 1 ? 7 : 0,
      immediate: accesses || form.name === "jalr" ? offset : bits, storeOffset: offset,
      branch: near * (d < 9 ? 4 : 2), jump: near * 4,
    };
      return encode(
        form,
        form.fields.map((field) => values[field] ?? bits),
      );
    });
  // Both are in the quadrant of compressed arithmetic and jumps.
  const twoShort = fc.integer().map((bits) => (bits & ~0x30003) | 0x10001);

  testAgreement({
    backend: riscv,
    instruction: fc.oneof({ weight: 12, arbitrary: long }, twoShort),
    options: fc.record({ selfModifying: fc.boolean(), dialect: fc.constantFrom("rars", "gnu") }),
    handler: "csrr t6, uepc; addi t6, t6, 4; csrrw zero, uepc, t6; uret",
    arm: { utvec: TEXT + 4 * WORDS, ustatus: 1 },
    integers,
    floats: FLOAT_REGISTER_NAMES,
  });

  it.each([1, 2, 100])("runs compressed code from data, %i instructions at a time", async (budget) => {
    translateEagerly();
    // From GNU as: c.li a0,0; c.li a1,5; c.nop; 1: addi a0,a0,100; c.addi a1,-1; c.bnez a1,1b; c.jr ra
    const routine = ".half 0x4501, 0x4595, 0x0001, 0x0513, 0x0645, 0x15fd, 0xfded, 0x8082";
    const source = `la t0, f; jalr t0; end: j end; .data; f: ${routine}`;
    const pair = await pairOf(riscv, source, { selfModifying: true, dialect: "gnu" });
    const runs = new Map();
    pair[0].cpu.count({ ran: (address, times) => runs.set(address, (runs.get(address) ?? 0) + times) });
    while (pair[0].status === "running") runAlike(pair, budget);
    pair[0].cpu.count(undefined);
    expect([pair[0].status, pair[0].cpu.register("a0")]).toEqual(["halted", 500]);
    expect([...runs].flatMap(([address, times]) => (address >= POINTERS.s1 ? times : []))).toEqual([
      1, 1, 1, 5, 5, 5, 1,
    ]);
  });
});
