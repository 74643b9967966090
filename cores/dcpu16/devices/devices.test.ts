import { describe, expect, it } from "vitest";
import { boot, memory, registers, run, tap } from "../testing/run.ts";

const OLD = { version: "1.1" };
const command = (device, a, b = 0) => `SET A, ${a}\nSET B, ${b}\nHWI ${device}\n`;

/** Counted from the first cell's corner, so the border is at negative places. */
function pixel({ display }, x, y) {
  display.update();
  const at = ((y + display.grid.top) * display.width + x + display.grid.left) * 4;
  return Buffer.from(display.pixels.subarray(at, at + 3)).toString("hex");
}

describe("the 1.1 display", () => {
  it("draws a redefined glyph a byte a column, with bit 0 on top", async () => {
    const machine = await run("SET [0x8182], 0x0100\nSET [0x8183], 0x0080\nSET [0x8000], 0xe601\nBRK", OLD);
    const corners = [pixel(machine, 0, 0), pixel(machine, 3, 0), pixel(machine, 0, 7), pixel(machine, 3, 7)];
    expect(corners).toEqual(["ffff55", "aa5500", "aa5500", "ffff55"]);
  });

  it("takes the border from the low bits of 0x8280", async () => {
    expect(pixel(await run("SET [0x8280], 0xfff4\nBRK", OLD), -1, -1)).toBe("aa0000");
  });

  it("blinks every 32,000 cycles, visible first, even when halted", async () => {
    const machine = await run("SET [0x8180], 0xffff\nSET [0x8000], 0xf180\nBRK", OLD);
    const seen = [31_999, 32_000, 63_999, 64_000].map((cycle) => {
      machine.runUntil(cycle);
      return pixel(machine, 0, 0);
    });
    expect(seen).toEqual(["ffffff", "0000aa", "0000aa", "ffffff"]);
  });

  it("keeps the font when an ORG leaps over it", async () => {
    const [plain, leaping] = [await boot("BRK", OLD), await boot("BRK\nORG 0x9100\nDAT 1", OLD)];
    expect(memory(leaping, 0x8180, 256)).toEqual(memory(plain, 0x8180, 256));
    const shapes = Array.from({ length: 95 }, (_, index) => memory(plain, 0x8180 + 2 * (0x20 + index), 2).join());
    expect(new Set(shapes).size).toBe(95);
  });

  it("shows uncoloured text unless whiteOnBlack is off", async () => {
    const source = "SET [0x8000], 'H'\nSET [0x8001], 0xf0e9\nBRK";
    const [dark, lit] = [
      await run(source, { ...OLD, whiteOnBlack: false }),
      await run(source, { ...OLD, whiteOnBlack: true }),
    ];
    expect([dark.display.text()[0].trimEnd(), pixel(dark, 0, 3)]).toEqual([" i", "000000"]);
    expect([lit.display.text()[0].trimEnd(), pixel(lit, 0, 3)]).toEqual(["Hi", "ffffff"]);
  });

  it("tells what lies behind a pixel", async () => {
    const { display } = await run("SET [0x8021], 0xe4c1\nBRK", OLD);
    expect(display.grid.cell(1, 1)).toBe(0xe4c1);
    expect(display.inspect(display.grid.left + 5, display.grid.top + 9)).toMatchObject({
      facts: { foreground: "14 (yellow)", background: "4 (red)", blink: "on" },
      memory: [{ address: 0x8021 }, { address: 0x8180 + 2 * 0x41, size: 2 }],
    });
    expect(display.inspect(0, 0).memory[0].address).toBe(0x8280);
  });
});

describe("the key ring", () => {
  it("loses a key whose slot is taken, and wraps round", async () => {
    const machine = await boot("BRK", OLD);
    tap(machine, ..."abcdefghijklmnopq");
    machine.cpu.poke(0x9000, 0);
    tap(machine, "R");
    expect(String.fromCharCode(...memory(machine, 0x9000, 17))).toBe("Rbcdefghijklmnop\0");
  });

  it.each([
    ["denull", [1, 2, 3, 4, 0x0a, 0x08, 0x20, 0]],
    ["notch", [0x82, 0x182, 0x83, 0x183, 0x80, 0x180, 0x81, 0x181, 0x0a, 0x08, 0x20, 0]],
  ])("gives %s's codes", async (arrows, codes) => {
    const machine = await boot("BRK", { ...OLD, arrows });
    tap(machine, "left", "right", "up", "down", "shift", "enter", "backspace", "space");
    expect(memory(machine, 0x9000, codes.length)).toEqual(codes);
  });
});

describe("the LEM1802", () => {
  it("reads a mapped screen, font and palette live, wrapping at the end of memory", async () => {
    const maps = command(0, 0, 0xffff) + command(0, 1, 0x2000) + command(0, 2, 0x3000) + command(0, 3, 0x12);
    const machine = await run(`${maps}SET [0xffff], 0x1200\nSET [0x2000], 0x0100\nBRK\nORG 0x3001\nDAT 0x123, 0xfabc`);
    expect([pixel(machine, 0, 0), pixel(machine, 1, 0), pixel(machine, -1, 0)]).toEqual(["112233", "aabbcc", "aabbcc"]);
    expect(machine.display.grid.cell(1, 0)).toBe(machine.cpu.peek(0));
  });

  it("starts at 0x8000, and goes dark when unmapped", async () => {
    const draw = `SET [0x8000], 0x4400\n${command(0, 3, 1)}`;
    expect(pixel(await run(`${draw}BRK`), 0, 0)).toBe("aa0000");
    const off = await run(`${draw}${command(0, 0, 0)}BRK`);
    expect([pixel(off, 0, 0), pixel(off, -1, -1)]).toEqual(["000000", "000000"]);
  });

  it("dumps its font and palette at a cycle a word", async () => {
    const font = await run(`${command(0, 4, 0x100)}BRK`);
    const palette = await run(`${command(0, 5, 0x100)}BRK`);
    expect([font.cycles, palette.cycles]).toEqual([9 + 256, 9 + 16]);
    expect(memory(font, 0x100, 256)).toEqual(memory(await boot("BRK", OLD), 0x8180, 256));
    expect(memory(palette, 0x105, 4)).toEqual([0xa0a, 0xa50, 0xaaa, 0x555]);
  });

  it("has a font at 0x8180 only with liveFont", async () => {
    const source = "SET [0x8180], 0x0100\nSET [0x8000], 0xf000\nBRK";
    expect(pixel(await run(source), 0, 0)).toBe("000000");
    expect(pixel(await run(source, { liveFont: true }), 0, 0)).toBe("ffffff");
  });
});

describe("the 1.7 keyboard", () => {
  const DRAIN = `SET I, 0x100\n:more ${command(1, 1)}STI [I], C\nIFN C, 0\nSET PC, more\nBRK`;

  it("buffers typed keys, arrows included and modifiers not", async () => {
    const machine = await boot(DRAIN);
    tap(machine, "shift", "A", "a", "enter", "backspace", "insert", "delete", "up", "down", "left", "right", "control");
    machine.runUntil(10_000);
    expect(memory(machine, 0x100, 11)).toEqual([0x41, 0x61, 0x11, 0x10, 0x12, 0x13, 0x80, 0x81, 0x82, 0x83, 0]);
  });

  it("drops keys after the 64th, and can be emptied", async () => {
    for (const [before, kept] of [
      ["", 64],
      [command(1, 0), 0],
    ]) {
      const machine = await boot(before + DRAIN);
      tap(machine, ..."x".repeat(70));
      machine.runUntil(10_000);
      expect(machine.cpu.register("i")).toBe(0x100 + kept + 1);
    }
  });

  it("says which keys are held, in either case", async () => {
    const asks = ["'w'", "'W'", 0x90, "'s'"].map((code) => `${command(1, 2, code)}STI [0x100+I], C\n`);
    const machine = await boot(`${asks.join("")}BRK`);
    machine.setKey("w", true);
    machine.setKey("shift", true);
    tap(machine, "s");
    machine.runUntil(1000);
    expect(memory(machine, 0x100, 4)).toEqual([1, 1, 1, 0]);
  });

  it("interrupts on press and on release", async () => {
    const machine = await run(`IAS handler\n${command(1, 3, 21)}BRK\n:handler ADD X, A\nRFI`, {}, 100);
    tap(machine, "k");
    machine.runUntil(200);
    expect(machine.cpu.register("x")).toBe(42);
  });
});

describe("the clock", () => {
  it("counts tick n at n * B * 100000 / 60 cycles, rounded down", async () => {
    const machine = await run(`${command(2, 0, 1)}BRK`);
    const startedAt = 6;
    const ticks = [1665, 1666, 3332, 3333, 4999, 5000].map((cycles) => {
      machine.runUntil(startedAt + cycles);
      return machine.devices()[2].values.ticks;
    });
    expect(ticks.join(" ")).toBe("0 1 1 2 2 3");
  });

  it("interrupts at its rate, agrees with its count, and stops", async () => {
    const machine = await run(`
      IAS handler
      ${command(2, 0, 30)}${command(2, 2, 5)}BRK
      :handler ADD X, A
      ${command(2, 1)}
      SET A, 0
      IFE C, 4
        HWI 2
      RFI`);
    expect([machine.status, Math.floor(machine.cycles / 100), ...registers(machine, "x c")]).toEqual([
      "halted",
      2000,
      20,
      4,
    ]);
  });
});

describe("the bus", () => {
  it("orders the devices as asked", async () => {
    const machine = await run("HWQ 2\nBRK", { deviceOrder: "display,clock,keyboard" });
    expect(registers(machine, "b a c")).toEqual([0x30cf, 0x7406, 1]);
  });

  it("reports commands, and warns of a missing device", async () => {
    const machine = await boot(`${command(0, 3, 4)}HWQ 9\nHWI 9\nBRK`);
    const events = [];
    machine.listener = (event) => events.push(event);
    machine.runUntil(100);
    expect(events).toMatchObject([
      { kind: "call", number: 3, args: [4] },
      { kind: "warning", address: 4 },
    ]);
    expect([machine.cycles, ...registers(machine, "a b")]).toEqual([16, 3, 4]);
  });
});
