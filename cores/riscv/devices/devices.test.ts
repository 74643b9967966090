import { describe, expect, it } from "vitest";
import { describeContract } from "../../testing/contract.ts";
import { start } from "../../testing/start.ts";
import { riscv } from "../backend.ts";

const lines = (source) => source.replaceAll("; ", "\n");
const boot = (source, options, files) => start(riscv, lines(source), { options, files });
const pass = (machine, cycles) => machine.runUntil(machine.cycles + cycles);
const bytesAt = ({ cpu }, address, count) => Array.from({ length: count }, (_, at) => cpu.peek(address + at));

function colourAt({ display }, x, y) {
  display.update();
  return Buffer.from(display.pixels).readUIntBE(4 * (y * display.width + x), 3);
}

describe("the interrupts of RARS's tools", () => {
  /** The handler prints `ucause` and `utval`, and then does `then`. */
  const waiting = (enabled, arm, wait = "wfi", then = "li a7, 10; ecall") =>
    boot(`la t0, handler; csrw t0, utvec; li t0, ${enabled}; csrw t0, uie; csrsi ustatus, 1; ${arm}
      idle: ${wait}; j idle
      handler: li a7, 34; csrr a0, ucause; ecall; csrr a0, utval; ecall; ${then}`);
  const KEYBOARD = "li s0, 0xffff0000; li t0, 2; sw t0, (s0)";

  it.each(["wfi", "nop", "j idle"])("takes each key while it waits with `%s`", async (wait) => {
    const machine = await waiting(0x100, KEYBOARD, wait, "lw a0, 4(s0); li a7, 11; ecall; uret");
    for (const key of "ab") {
      pass(machine, 1000);
      machine.setKey(key, true);
    }
    pass(machine, 1000);
    expect(machine.console.text).toBe("0x800000080x00000040a0x800000080x00000040b");
  });

  it("takes no key while its bit of `uie` is clear", async () => {
    const machine = await waiting(0x10, KEYBOARD);
    pass(machine, 1000);
    machine.setKey("a", true);
    pass(machine, 1000);
    expect(machine.console.text).toBe("");
  });

  it("takes the timer's at the time asked for", async () => {
    const machine = await waiting(0x10, "li s0, 0xffff0020; li t0, 5; sw t0, (s0); sw zero, 4(s0)");
    machine.runUntil(9999);
    expect(machine.console.text).toBe("");
    pass(machine, 100);
    expect(machine.console.text).toBe("0x800000040x00000010");
  });

  it.each([
    ["text display", "li s0, 0xffff0008; li t0, 2; sw t0, (s0); li t0, '!'; sw t0, 4(s0)", "!0x800000080x00000080"],
    ["lab counter", "li s0, 0xffff0013; li t0, 1; sb t0, (s0)", "0x800000080x00000100"],
    ["lab keypad", "li s0, 0xffff0012; li t0, 0x81; sb t0, (s0)", "0x800000080x00000200"],
  ])("takes the %s's", async (_, arm, expected) => {
    const machine = await waiting(0x100, arm);
    pass(machine, 1000);
    machine.setKey("2", true);
    pass(machine, 1000);
    expect(machine.console.text).toBe(expected);
  });

  it("says so when there is no handler", async () => {
    const machine = await boot(`li t0, 0x100; csrw t0, uie; csrsi ustatus, 1; ${KEYBOARD}; idle: j idle`);
    pass(machine, 100);
    machine.setKey("a", true);
    pass(machine, 100);
    expect(machine.fault).toMatchObject({ kind: "no-handler", hint: expect.stringContaining("`utvec`") });
  });
});

describe("Brasília", () => {
  const brasilia = { host: "brasilia" };
  const files = {
    "MACROSv21.s": lines(`.macro DE1(%r, %to); li %r, 0x10008000; bne gp, %r, %to; .end_macro
      .text; la tp, system; csrw tp, utvec; csrsi ustatus, 1`),
    // Its ecall 148 colours one pixel of the frame, at `a2`.
    "SYSTEMv21.s": lines(`.text; system: csrr t0, ucause; li t1, 8; bne t0, t1, stop; DE1(t0, stop)
      csrr t0, misa; slli t0, a1, 20; li t1, 0xff000000; add t0, t0, t1; add t0, t0, a2; sb a0, (t0)
      csrr t0, uepc; addi t0, t0, 4; csrw t0, uepc; uret
      stop: li a7, 10; ecall`),
  };
  const GAME = `.include "MACROSv21.s"
    li s0, 0xff200000; li a2, 0
    poll: lw t0, (s0); andi t0, t0, 1; beqz t0, poll; lw t0, 4(s0); li t1, 'd'; bne t0, t1, poll
    addi a2, a2, 1; li a0, 0x38; li a1, 0; li a7, 148; ecall; j poll
    .include "SYSTEMv21.s"`;

  it("runs a game that draws through its own trap handler", async () => {
    const machine = await boot(GAME, {}, files);
    for (const key of "dad") {
      machine.setKey(key, true);
      pass(machine, 500);
    }
    expect([0, 1, 2, 3].map((x) => colourAt(machine, x, 0))).toEqual([0, 0x00fc00, 0x00fc00, 0]);
    expect(machine.display.inspect(1, 0).colour()).toBe(0x38);
  });

  describeContract("RISC-V with Brasília's devices", {
    create: () => boot(GAME, { clock: 5000 }, files),
    keys: ["d"],
  });

  it.each([
    [48, false, 0xc0, 0x0000ff],
    [148, true, 0x123456, 0x123456],
  ])("fills a frame with ecall %i if there is no handler", async (number, wordPixels, value, colour) => {
    const source = `li a0, ${value}; li a1, 1; li a7, ${number}; ecall; li t0, 0xff200604; sw a1, (t0)`;
    const machine = await boot(source, { ...brasilia, wordPixels });
    pass(machine, 1_000_000);
    expect([colourAt(machine, 0, 0), colourAt(machine, 319, 239)]).toEqual([colour, colour]);
  });

  it("takes a word of pixels at any column", async () => {
    const machine = await boot("li t0, 0xff000001; li t1, 0x07c70707; sw t1, (t0)", brasilia);
    pass(machine, 100);
    expect(bytesAt(machine, 0xff000000, 6)).toEqual([0, 7, 7, 0, 7, 0]);
  });

  it("gives the held key, the key map and the last scan codes", async () => {
    const machine = await boot("nop", brasilia);
    machine.setKey("w", true);
    machine.setKey("A", true);
    machine.setKey("space", true);
    machine.setKey("w", false);
    expect(bytesAt(machine, 0xff210000, 5)).toEqual([1, 0, 0, 0, 32]);
    expect(bytesAt(machine, 0xff200100, 6)).toEqual([0x1d, 0xf0, 0x29, 0x1c, 0x1d, 0]);
    expect(bytesAt(machine, 0xff200520, 6)).toEqual([0, 0, 0, 0x10, 0, 0x02]);
  });
});

it("lights Ripes's LEDs from the D-pad and the switches", async () => {
  const machine = await boot(`li s0, LED_MATRIX_0_BASE; li s1, D_PAD_0_LEFT; li s2, SWITCHES_0_BASE
    li s3, LED_MATRIX_0_WIDTH; slli s3, s3, 2; add s3, s3, s0
    loop: lw t0, (s1); slli t0, t0, 23; sw t0, 4(s0); lw t0, (s2); sw t0, (s3); j loop`);
  const shownAfter = (key, down) => {
    machine.setKey(key, down);
    pass(machine, 100);
    return [colourAt(machine, 12, 4), colourAt(machine, 4, 12)];
  };
  expect(shownAfter("left", true)).toEqual([0x800000, 0]);
  expect(shownAfter("7", true)).toEqual([0x800000, 0x80]);
  expect(shownAfter("7", false)).toEqual([0x800000, 0x80]);
  expect(shownAfter("left", false)).toEqual([0, 0x80]);
});

describe("clues to a blank screen", () => {
  const paint = (address, colour = 0xff0000) =>
    `li t0, ${address}; li t1, ${colour}; addi t2, t0, 80; dot: sw t1, (t0); addi t0, t0, 4; bne t0, t2, dot`;
  const small = { unitWidth: 8, unitHeight: 8, displayWidth: 64, displayHeight: 64 };

  it.each([
    [paint(0x10008000), { host: "bitmap" }, "set the option `baseAddress` to `0x10008000`"],
    [paint(0x10010100), small, "past the end of the Bitmap Display's 8 x 8 units"],
    [paint(0x10040000), {}, "there is no Bitmap Display"],
    ["li t0, 0xffff000c; li t1, 'a'; sw t1, (t0)", { host: "console" }, "there is no text display"],
    ["li t0, 0xffff0010; li t1, 0x3f; sb t1, (t0)", { host: "console" }, "set the option `host` to `lab`"],
    ["li t0, 0xff100000; sb sp, 9(t0)", { host: "brasilia" }, "drawn only in frame 1"],
    [paint(0x10010000), small, undefined],
    [paint(0x10010000, 999999), {}, undefined],
    [paint(0x10040000, 7), {}, undefined],
    [".data; .word 0xff0000:20; .text; nop", { baseAddress: 0x10040000 }, undefined],
  ])("%s with %o", async (source, options, clue) => {
    const machine = await boot(source, options);
    pass(machine, 1000);
    expect(machine.blankScreenClues()).toEqual(clue ? [expect.stringContaining(clue)] : []);
  });
});
