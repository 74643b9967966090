import { describe, expect, it } from "vitest";
import { build } from "../testing/start.ts";
import { mips } from "./backend.ts";
import { boot, registers, run } from "./testing/run.ts";

const HANDLER = ".ktext 0x80000180; mfc0 $s0, $13; addi $s1, $s1, 1; mtc0 $zero, $13; eret";

describe("the Digital Lab Sim", () => {
  const SCAN = `lui $t9, 0xffff; again: li $t0, 1; row: sb $t0, 0x12($t9); lbu $a0, 0x14($t9); beqz $a0, next
    li $v0, 1; syscall; li $a0, 50; li $v0, 32; syscall; next: sll $t0, $t0, 1; ble $t0, 8, row; j again`;

  it("shows two digits, and says which byte lit a segment", async () => {
    const { display } = await run("li $t0, 0xffff0010; li $t1, 0x3f; sb $t1, ($t0); li $t1, 0x86; sb $t1, 1($t0)");
    expect([display.text(), display.grid.cell(0, 0), display.grid.cell(1, 0)]).toEqual([["1.0"], 0x86, 0x3f]);
    display.update();
    const red = (x, y) => display.pixels[4 * (y * display.width + x)];
    expect([red(132, 32) > 200, red(132, 79) > 200, red(52, 32) > 200]).toEqual([true, false, false]);
    expect(display.inspect(132, 32)).toEqual({
      facts: { digit: "right", segment: "a (bit 0)" },
      memory: [{ name: "segments", address: 0xffff0010, size: 1 }],
      colour: expect.any(Function),
    });
    expect([32, 79].map((y) => display.inspect(132, y).colour())).toEqual([1, 0]);
  });

  it.each([
    ["0", 0x11],
    ["6", 0x42],
    ["f", 0x88],
  ])("gives a quick tap of %s to one scan, as %i", async (key, code) => {
    const machine = await boot(SCAN);
    machine.runUntil(100);
    machine.setKey(key, true);
    machine.setKey(key, false);
    machine.runUntil(1_000_000);
    expect(machine.console.text).toBe(`${code}`);
  });

  it("interrupts once for a key that is held", async () => {
    const machine = await boot(`li $t0, 0x80; sb $t0, 0xffff0012; idle: j idle; ${HANDLER}`);
    for (let repeats = 1; repeats < 4; repeats++) {
      machine.runUntil(50 * repeats);
      machine.setKey("a", true);
    }
    expect([machine.status, ...registers(machine, "s0 s1")]).toEqual(["running", 0x800, 1]);
  });

  it("counts 30 instructions between interrupts", async () => {
    const machine = await boot(`li $t0, 1; sb $t0, 0xffff0013; idle: j idle; ${HANDLER}`);
    machine.runUntil(3 + 30 * 10 + 5);
    expect(registers(machine, "s0 s1")).toEqual([0x400, 10]);
  });

  it("is attached beside a bitmap, unless an option says no", () => {
    const source = "# Bitmap Display\nsb $t0, 0xffff0012";
    expect(build(mips, source).notes).toContain("attached the Digital Lab Sim, because the source uses 0xffff0012");
    expect(build(mips, source, { options: { digitalLab: false } }).notes).toHaveLength(2);
  });
});

describe("the timer", () => {
  it("tells the time to a loop that polls it", async () => {
    const machine = await run("lui $t9, 0xffff; wait: lw $t0, 0x18($t9); blt $t0, 7, wait");
    expect([machine.status, Math.floor(machine.cycles / 2000)]).toEqual(["exited", 7]);
  });

  it("tells a probe of its interrupt, between the last instruction before it and the handler's first", async () => {
    const machine = await boot(`li $t0, 1; sw $t0, 0xffff0020; idle: nop; j idle; ${HANDLER}`);
    const heard = [];
    const execute = (address) => void heard.push(address >= 0x80000180 ? "handler" : "program");
    machine.cpu.attach({
      execute,
      read() {},
      write() {},
      interrupt: () => heard.push(`interrupt at ${machine.cycles}`),
    });
    machine.runUntil(4000);
    const stages = heard.filter((each, index) => each !== heard[index - 1]);
    expect(stages).toEqual(["program", "interrupt at 2000", "handler", "program"]);
  });

  it("interrupts once, at the time that was written", async () => {
    const machine = await boot(`li $t0, 3; sw $t0, 0xffff0020; idle: j idle; ${HANDLER}`);
    machine.runUntil(6000);
    expect(registers(machine, "s1")).toEqual([0]);
    machine.runUntil(6002);
    expect(registers(machine, "s0 s1")).toEqual([0x8000, 1]);
    machine.runUntil(20_000);
    expect([machine.status, ...registers(machine, "s1")]).toEqual(["halted", 1]);
  });
});
