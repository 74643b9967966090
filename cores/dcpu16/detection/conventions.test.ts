import { describe, expect, it } from "vitest";
import { build, start } from "../../testing/start.ts";
import { dcpu16 } from "../backend.ts";
import { registers, tap } from "../testing/run.ts";

const picked = (source, options = {}) => build(dcpu16, source, { options }).picked;

async function played(source, keys = [], options = {}) {
  const machine = await start(dcpu16, source, { options });
  for (const key of [...keys, undefined]) {
    machine.runUntil(machine.cycles + 20_000);
    if (key) tap(machine, key);
  }
  return machine;
}

const firstRow = (machine) => machine.display.text()[0].trim();

describe("the screen", () => {
  const clearing = (end) => `SET I, 0x8000\n:clear SET [I], 0x0720\nADD I, 1\nIFG ${end}, I\nSET PC, clear
    SET [0x8000], 0xf737\nIFE [0x9000], 1\nSET A, 1\nSUB PC, 1`;

  it("has 16 rows, and a font that they do not wipe out, for a program that fills them", async () => {
    const { display } = await played(clearing(0x8200));
    display.update();
    const colours = new Set(new Uint32Array(display.pixels.buffer).subarray(8 * display.width, 16 * display.width));
    expect([display.grid.rows, colours.size]).toEqual([16, 3]);
    expect([picked(clearing(0x81ff)).rows, picked(clearing(0x8200), { rows: 12 }).rows]).toEqual(["12", "12"]);
  });

  it("shows text with no colours, but not beside coloured cells or after an HWI", async () => {
    const text = "SET [0x8000], 'H'\nSET [0x8001], 'i'\n";
    const rows = [`${text}BRK`, `${text}SET [0x8002], 0xf021\nBRK`, `${text}SET A, 3\nHWI 0\nBRK`];
    expect(await Promise.all(rows.map(async (source) => firstRow(await played(source))))).toEqual(["Hi", "!", ""]);
    expect(build(dcpu16, rows[0]).notes[1]).toContain("picked whiteOnBlack: true");
    expect((await played(rows[2])).blankScreenClues()).toEqual([expect.stringContaining("black on black")]);
  });

  it.each([
    ["standard", "┌─┐█"],
    ["earlier", "╔╟╩▀"],
  ])("has the pieces of the %s font", async (font, row) => {
    const source = "SET [0x8000], 0xf009\nSET [0x8001], 0xf007\nSET [0x8002], 0xf00a\nSET [0x8003], 0xf01f\nBRK";
    expect(firstRow(await played(source, [], { font }))).toBe(row);
  });

  it("draws single lines along column 1 and row 3", async () => {
    const { cpu } = await played("SET A, 4\nSET B, 0x1000\nHWI 0\nBRK");
    const glyph = (code) => [cpu.peek(0x1000 + 2 * code), cpu.peek(0x1001 + 2 * code)];
    expect([0, 7, 8, 9, 0x1f].flatMap(glyph)).toEqual([
      0, 0, 0x0808, 0x0808, 0x00ff, 0, 0x00f8, 0x0808, 0xffff, 0xffff,
    ]);
  });
});

describe("keys", () => {
  const ONE_CELL = ":wait IFE [0x9000], 0\nSET PC, wait\nSET Y, [0x9000]\nSET [0x9000], 0\nADD X, 1\nSET PC, wait";
  const RING = ":wait IFE [0x9000+I], 0\nSET PC, wait\nSET [0x9000+I], 0\nADD I, 1\nAND I, 15\nSET PC, wait";

  it("all go to one cell for a program that looks nowhere else", async () => {
    expect(registers(await played(ONE_CELL, ["a", "b", "c"]), "x y")).toEqual([3, 0x63]);
    expect(registers(await played(ONE_CELL, ["a", "b", "c"], { keyRing: "ring" }), "x")).toEqual([1]);
    expect(picked(RING).keyRing).toBe("ring");
  });

  it("have a browser's arrow codes for such a program, if it has them", async () => {
    expect(registers(await played(`${ONE_CELL}\nDAT 0x25, 0x26, 0x27`, ["up"]), "y")).toEqual([0x26]);
  });

  it("go to the ring on 1.7 too, unless the program keeps data there or uses the keyboard", async () => {
    expect(registers(await played(`IAS 0\n${RING}`, ["a", "b"]), "i")).toEqual([2]);
    const others = ["IAS 0\nSET [0x9005], 7\n", "HWI 1\n"].map((start) => picked(start + RING).keyRing);
    expect(others).toEqual(["off", "off"]);
  });

  it("leave their address at 0x9010 for a program that waits for it", async () => {
    const source = "IAS 0\n:wait SET A, [0x9010]\nIFE A, 0\nSET PC, wait\nSET X, [A]\nBRK";
    expect(registers(await played(source, ["a"]), "a x")).toEqual([0x9000, 0x61]);
  });
});

describe("the order of devices", () => {
  const display = (index) => `SET A, 0\nSET B, 0x7000\nHWI ${index}\n`;
  const clock = (index) => `SET A, 0\nSET B, 6\nHWI ${index}\nSET A, 2\nSET B, 1\nHWI ${index}\n`;
  const keyboard = (index) => `SET A, 1\nHWI ${index}\nSET Z, C\nSET J, J\nSET J, J\nSET J, J\n`;
  const vectors = (index) => `SET A, 1\nSET X, 0x100\nSET Y, 8\nHWI ${index}\n`;

  it.each([
    [display(0) + keyboard(1) + clock(2), "display,keyboard,clock"],
    ["SET A, 0\nSET B, 1\nHWI 2\n", "display,keyboard,clock"],
    ["SET A, 1\nSET B, 0x8180\nHWI 0\nSET A, 3\nHWI 0\n", "display,keyboard,clock"],
    [`SET X, 3\nSET Y, 4\n${keyboard(1)}`, "display,keyboard,clock"],
    [`SET A, 2\nSET B, 1\nHWI 0\n${display(1)}`, "clock,display,keyboard"],
    [clock(0) + keyboard(1) + display(2), "clock,keyboard,display"],
    [keyboard(0) + display(1), "keyboard,display,clock"],
    [clock(0) + display(1) + vectors(2), "clock,display,sped3,keyboard"],
    [vectors(0), "sped3,display,keyboard,clock"],
    [vectors(4), "display,keyboard,clock,none,sped3"],
  ])("follows the commands of %j", (source, order) => expect(picked(`${source}BRK`).deviceOrder).toBe(order));

  const searching = (test) => `HWN I\n:next SUB I, 1\nHWQ I\n${test}\nIFN I, 0\nSET PC, next\n`;

  it("has the display last for a program that takes index 0 for none", () => {
    const source = `${searching("IFE A, 0xf615\nSET Z, I")}IFE Z, 0\nBRK\n${display("Z")}BRK`;
    expect(picked(source).deviceOrder).toBe("clock,keyboard,display");
  });

  it("gains the devices whose ids the program has, but not those that a picture has by chance", () => {
    const found = (rest) =>
      picked(`${searching("SET J, J")}BRK\n${rest}`)
        .deviceOrder.split(",")
        .slice(3);
    expect(found("IFE B, 0x4fd5\nDAT 0xbf3c\nDAT 0x0206, 1")).toEqual(["m35fd", "sped3", "speaker"]);
    expect(found("DAT 1, 2, 3, 0x4fd5, 5, 6")).toEqual([]);
  });

  it("is left alone where the option gives it, and refused where that is wrong", () => {
    expect(picked(`${vectors(0)}BRK`, { deviceOrder: "clock,display" }).deviceOrder).toBe("clock,display");
    const { diagnostics } = build(dcpu16, "BRK", { options: { deviceOrder: "display,floppy" } });
    expect(diagnostics[0].message).toContain('has "floppy"');
  });
});
