import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { productHigh, unsignedProductHigh } from "../mars/cpu/arithmetic.ts";
import { describeContract, fingerprint } from "../testing/contract.ts";
import { INSTRUCTIONS, placeField } from "./isa/instructions.ts";
import { REGISTER_NAMES } from "./isa/registers.ts";
import { boot, registers, run } from "./testing/run.ts";

const POLL = "lui $t9, 0xffff; lw $t0, ($t9); beqz $t0, idle; lw $s0, 4($t9)";
const NAP = "li $a0, 7; li $v0, 32; syscall; j turn";

describeContract("the Tetris host", {
  create: () =>
    boot(
      `li $v0, 100; syscall; turn: ${POLL}; andi $a0, $s0, 7; li $a1, 9; li $a2, 1; li $v0, 105; syscall; ` +
        `li $v0, 103; syscall; li $a0, 12; li $v0, 107; syscall; idle: ${NAP}`,
    ),
  keys: ["a", "d", "s"],
});

describeContract("the bitmap host", {
  create: () =>
    boot(
      `# Bitmap Display: unit width 2, display 128x128, base $gp; turn: ${POLL}; sw $s0, 12($t9); ` +
        "idle: li $s1, 50; dot: li $a0, 0; li $a1, 4096; li $v0, 42; syscall; sll $a0, $a0, 2; addu $a0, $a0, $gp; " +
        `jal paint; addi $s1, $s1, -1; bnez $s1, dot; ${NAP}; paint: mul $t1, $s0, $a0; sw $t1, ($a0); jr $ra`,
    ),
  keys: ["a", "space"],
  frames: 40,
});

function watch(machine, execute = () => false) {
  const seen = [];
  const note = (kind) => (address, size) => seen.push(`${kind} ${address.toString(16)} ${size}`);
  machine.cpu.attach({ execute, read: note("read"), write: note("write") });
  return seen;
}

describe("random machine code", () => {
  const instruction = fc
    .tuple(fc.constantFrom(...INSTRUCTIONS), fc.integer(), fc.integer({ min: -9, max: 9 }))
    .map(([form, bits, near]) => {
      const word = form.encoding | (bits & ~form.mask);
      if (form.fields.includes("branch")) return (word & ~0xffff) | placeField("branch", near);
      return form.fields.includes("target") ? form.encoding | (0x100010 + near) : word;
    });
  const value = fc.oneof(
    fc.integer(),
    fc.integer({ min: 0, max: 110 }),
    fc.constantFrom(0x10010000, 0x10010ffc, 0x7fffeff8, 0xffff0000, 0x400010),
  );
  const scene = fc.record({
    words: fc.array(fc.oneof({ weight: 30, arbitrary: instruction }, fc.constant(12), fc.integer()), {
      minLength: 40,
      maxLength: 60,
    }),
    values: fc.array(value, { minLength: 32, maxLength: 32 }),
    options: fc.record({
      delaySlots: fc.boolean(),
      selfModifying: fc.boolean(),
      host: fc.constantFrom("tetris", "terminal"),
    }),
  });
  const SKIP = ".ktext 0x80000180; mfc0 $k0, $14; addiu $k0, $k0, 4; mtc0 $k0, $14; eret";

  it("never throws, and the fast, probed and restored runs agree", async () => {
    let instructions = 0;
    const property = fc.asyncProperty(scene, async ({ words, values, options }) => {
      const create = async () => {
        const machine = await boot(`${"nop; ".repeat(64)}${SKIP}`, { options });
        new Uint8Array(Int32Array.from(words).buffer).forEach((byte, at) => void machine.cpu.poke(0x400000 + at, byte));
        values.forEach((each, number) => void machine.cpu.setRegister(REGISTER_NAMES[number], each));
        machine.console.feed("12\n1.5\nword\n");
        return machine;
      };
      const [fast, probed, restored] = [await create(), await create(), await create()];
      watch(probed, () => probed.cpu.explain().includes("undefined") && expect.fail(probed.cpu.explain()));
      // Random code soon jumps away or faults, so it is entered at several places.
      for (let entry = 0x400000; entry < 0x4000a0; entry += 0x20) {
        const end = fast.cycles + 100;
        for (const machine of [fast, probed]) machine.cpu.setRegister("pc", entry);
        fast.runUntil(end);
        probed.runUntil(end - 95);
        restored.restore(probed.snapshot());
        for (const machine of [probed, restored]) {
          if (machine.status === "running") machine.runUntil(end);
          expect(fingerprint(machine.snapshot())).toBe(fingerprint(fast.snapshot()));
        }
      }
      instructions += fast.instructions;
    });
    await fc.assert(property, { seed: 2611, numRuns: 120 });
    expect(instructions).toBeGreaterThan(10_000);
  }, 60_000);

  it("multiplies exactly", () => {
    const property = fc.property(fc.integer(), fc.integer(), (a, b) => {
      expect(productHigh(a, b)).toBe(Number((BigInt(a) * BigInt(b)) >> 32n));
      expect(unsignedProductHigh(a, b) >>> 0).toBe(Number((BigInt(a >>> 0) * BigInt(b >>> 0)) >> 32n));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("time", () => {
  it("sleeps in virtual time, and may be cut at any cycle", async () => {
    const machine = await boot("li $a0, 30; li $v0, 32; syscall; li $v0, 30; syscall", { options: { clock: 1000 } });
    machine.runUntil(17);
    expect([machine.cycles, machine.instructions, machine.status]).toEqual([17, 3, "running"]);
    machine.runUntil(100);
    expect([machine.cycles, ...registers(machine, "a0 a1")]).toEqual([35, 34, 0]);
  });

  it("waits for a whole line without passing time or asking the probe twice", async () => {
    const machine = await boot("li $v0, 5; syscall");
    let asked = 0;
    watch(machine, () => ++asked < 0);
    for (const text of ["", "4"]) {
      machine.console.feed(text);
      machine.runUntil(100);
      expect([machine.status, machine.cycles, machine.instructions]).toEqual(["input", 1, 1]);
    }
    machine.console.feed("2\n");
    machine.runUntil(100);
    expect([machine.status, machine.instructions, asked, machine.cpu.register("v0")]).toEqual(["exited", 2, 2, 42]);
  });

  it.each([false, true])("halts at a jump to itself (delay slots: %s), then only passes time", async (delaySlots) => {
    const machine = await run("nop; end: j end; nop", { options: { delaySlots } });
    expect([machine.status, machine.cycles]).toEqual(["halted", 2]);
    machine.runUntil(500);
    expect([machine.cycles, machine.instructions]).toEqual([500, 2]);
  });

  it("charges for a syscall that moves a great deal", async () => {
    const machine = await run("li $a0, 1; move $a1, $gp; li $a2, 5000; li $v0, 15; syscall");
    expect(machine.cycles).toBe(5 + 5000 - 1024);
  });
});

it("charges for a long transfer that ends in a fault", async () => {
  const machine = await run("lui $a1, 0x1000; lui $a2, 0x7000; li $v0, 15; syscall; .ktext 0x80000180; eret");
  expect(machine.instructions).toBeLessThan(20);
});

describe("options", () => {
  it("runs delay slots, and links past them", async () => {
    const source = "jal f; li $t0, 1; beqz $t0, f; addi $t1, $t1, 1; li $v0, 10; syscall; f: jr $ra; move $t2, $t0";
    const machine = await run(source, { options: { delaySlots: true } });
    expect(registers(machine, "t0 t1 t2 ra")).toEqual([1, 1, 1, 0x400008]);
  });

  it("runs code that was changed, and code in data, only when allowed", async () => {
    const patch = "la $t0, here; lw $t1, ($t0); addi $t1, $t1, 4; sw $t1, ($t0); here: li $s0, 1";
    const source = `.data; code: .word 0x24110007, 0x03e00008; .text; ${patch}; la $t0, code; jalr $t0`;
    const machine = await boot(source, { options: { selfModifying: true } });
    const atStart = machine.snapshot();
    for (let round = 0; round < 2; round++) {
      machine.runUntil(100);
      expect(registers(machine, "s0 s1")).toEqual([5, 7]);
      machine.restore(atStart);
    }
    expect((await run(source)).fault.kind).toBe("address-load");
  });

  it("passes arguments on the stack", async () => {
    const source = "lw $s0, ($sp); lw $s1, 8($a1); move $s2, $a0; lw $a0, 4($a1); move $s3, $a0; li $v0, 4; syscall";
    const machine = await run(source, { options: { arguments: ["ab", "cde"] } });
    expect(machine.console.text).toBe("cde");
    expect(registers(machine, "s0 s1 s2 s3 sp")).toEqual([2, 0, 2, 0x7ffffff6, 0x7fffeff0]);
  });

  it.each([
    ["compactData", 0, 0x2000],
    ["compactText", 0x2000, 0x3000],
  ])("has the %s layout", async (memoryLayout, data, heap) => {
    const source = ".data; x: .word 9; .text; la $s0, x; lw $s1, x; li $a0, 4; li $v0, 9; syscall; sw $s1, 0x8000";
    const machine = await run(source, { options: { memoryLayout } });
    expect(registers(machine, "s0 s1 v0")).toEqual([data, 9, heap]);
    expect(machine.fault.kind).toBe("address-store");
  });
});

describe("the debugger's view", () => {
  it("reports accesses, a syscall's too", async () => {
    const machine = await boot(
      "sw $t0, ($gp); lh $t0, 2($gp); move $a0, $gp; li $a1, 9; li $v0, 8; syscall; li $v0, 4; syscall",
    );
    machine.console.feed("hi\n");
    const seen = watch(machine);
    machine.runUntil(100);
    expect(seen).toEqual(["write 10008000 4", "read 10008002 2", "write 10008000 4", "read 10008000 4"]);
  });

  it("calls a procedure in a finished program, and asks the probe where it returns", async () => {
    const machine = await run("li $v0, 10; syscall; double: add $v0, $a0, $a0; jr $ra");
    const { returnAddress } = machine.cpu.architecture.convention;
    machine.cpu.setRegister("a0", 21);
    machine.cpu.call(0x400008, returnAddress);
    watch(machine, (address) => address === returnAddress);
    machine.runUntil(100);
    expect([machine.status, machine.cpu.pc, machine.cpu.calls.depth]).toEqual(["running", returnAddress, 0]);
    expect(machine.cpu.register("v0")).toBe(42);
  });

  it("keeps the call stack through a handler", async () => {
    const handler = ".ktext 0x80000180; mfc0 $k0, $14; addi $k0, $k0, 4; mtc0 $k0, $14; eret";
    const machine = await run(`jal f; f: break; end: j end; ${handler}`);
    expect(machine.cpu.calls.frames()).toEqual([{ site: 0x400000, target: 0x400004, returnTo: 0x400004 }]);
  });

  it("saves only pages that were written, and shares those that have not changed", async () => {
    const machine = await boot("lw $t0, ($gp); sw $sp, ($sp); nop; sw $gp, ($gp); sw $gp, ($sp)");
    const pagesAt = (cycle) => {
      machine.runUntil(cycle);
      return machine.snapshot().memory.pages;
    };
    const [first, second, third] = [pagesAt(2), pagesAt(4), pagesAt(5)];
    expect(first.map(({ address }) => address)).toEqual([0x7fffe000]);
    expect(second[1]).toBe(first[0]);
    expect([first[0].words[1023], third[1].words[1023]]).toEqual([0x7fffeffc, 0x10008000]);
  });

  it.each([
    ["add $t0, $t1, $t2", "$t0 = 5 + 3 = 8"],
    ["addi $t0, $t1, -7", "$t0 = 5 + -7 = -2"],
    ["slt $t0, $t2, $t1", "$t0 = (3 < 5) = 1"],
    ["andi $t0, $t1, 4", "$t0 = 0x5 AND 0x4 = 0x4"],
    ["sll $t0, $t1, 2", "$t0 = 5 << 2 = 20"],
    ["li $t0, 9", "$t0 = 9"],
    ["move $t0, $t1", "$t0 = 5"],
    ["div $t1, $t2", "5 / 3: lo = 1, hi = 2"],
    ["lw $t0, ($sp)", "$t0 = the word at 0x7fffeffc = 5"],
    ["sb $t2, 1($sp)", "the byte at 0x7fffeffd = $t2 = 3"],
    ["bne $t1, $t2, top", "5 != 3 is true, so jump to 0x00400000"],
    ["bltz $t1, top", "5 < 0 is false, so go on"],
    ["jal top", "call 0x00400000, with $ra = 0x00400018"],
    ["mul.s $f2, $f0, $f0", "$f2 = 5.0 * 5.0 = 25.0"],
    ["lw $t0, ($t1)", "faults: cannot load a word from 0x00000005: the address is not a multiple of 4"],
  ])("explains %s, and changes nothing", async (line, text) => {
    const machine = await boot(`top: li $t1, 5; li $t2, 3; sw $t1, ($sp); mtc1 $t1, $f0; cvt.s.w $f0, $f0; ${line}`);
    machine.runUntil(5);
    const before = fingerprint(machine.snapshot());
    expect(machine.cpu.explain()).toBe(text);
    expect(fingerprint(machine.snapshot())).toBe(before);
  });
});
