import { describe, expect, it } from "vitest";
import { boot, FRAME, runFrames } from "./testing/spectrum.ts";

const [BLACK, BLUE, RED, BRIGHT_YELLOW] = ["0,0,0", "0,0,192", "192,0,0", "255,255,0"];

function colourAt({ display }, x, y) {
  const at = (y * display.width + x) * 4;
  return display.pixels.subarray(at, at + 3).join();
}

/** Statements that take exactly `t` T-states, from 100 up, and change only B, C and A. */
function delay(t) {
  const sevens = [0, 1, 2, 3].find((count) => (t - 31 - count * 7) % 4 === 0);
  const loops = Math.floor((t - 31 - sevens * 7) / 52);
  const nops = (t - 31 - sevens * 7 - loops * 52) / 4;
  return `ld bc,${loops * 2 + 1} : dec bc : ld a,b : or c : jr nz,$-3${" : ld a,0".repeat(sevens)}${" : nop".repeat(nops)}`;
}

async function firstFrame(statements) {
  const machine = await boot(`${statements} : jr $`);
  machine.runUntil(FRAME);
  machine.display.update();
  return machine;
}

describe("the picture", () => {
  it("puts pixels, ink, paper and BRIGHT where the hardware does", async () => {
    // Pixel (9, 65) is bit 6 of 0x4901, in cell (1, 8).
    const machine = await firstFrame("ld a,40h : ld (4901h),a : ld a,%01000110 : ld (5901h),a : ld a,2 : out (0feh),a");
    expect([40, 41, 42].map((x) => colourAt(machine, x, 89))).toEqual([BLACK, BRIGHT_YELLOW, BLACK]);
    expect([colourAt(machine, 31, 24), colourAt(machine, 32, 24), colourAt(machine, 319, 239)]).toEqual([
      RED,
      BLACK,
      RED,
    ]);
    expect(machine.display.grid.cell(1, 8)).toBe(0x46);
    expect(machine.display.inspect(41, 89)).toMatchObject({
      facts: { pixel: "9, 65", ink: "yellow", bright: "on" },
      memory: [{ address: 0x4901 }, { address: 0x5901 }],
    });
    expect(machine.display.inspect(0, 0).facts).toEqual({ border: "red" });
  });

  it("swaps ink and paper every 16 frames, even when halted", async () => {
    const machine = await boot("ld a,%10010001 : ld (5800h),a : halt");
    const seen = [15, 1, 15, 1].map((frames) => {
      runFrames(machine, frames);
      machine.display.update();
      return colourAt(machine, 32, 24);
    });
    expect(seen).toEqual([RED, BLUE, BLUE, RED]);
  });

  it("changes the border in the middle of a line", async () => {
    // The write lands 15 T after the delay, when the beam is 10 lines above the picture and 40 T along.
    const machine = await firstFrame(`${delay(14336 - 10 * 224 + 40 - 15)} : ld a,2 : out (0feh),a`);
    const points = [
      [319, 13],
      [111, 14],
      [112, 14],
      [0, 15],
    ];
    expect(points.map(([x, y]) => colourAt(machine, x, y))).toEqual([BLACK, BLACK, RED, RED]);
  });

  it("reads attributes afresh on every line", async () => {
    const machine = await firstFrame(`ld hl,5800h : ld (hl),8 : ${delay(14336 + 2 * 224 + 150 - 20)} : ld (hl),16`);
    expect([24, 26, 27, 31].map((y) => colourAt(machine, 32, y))).toEqual([BLUE, BLUE, RED, RED]);
  });

  it("shows the last whole frame, unless asked for this instant", async () => {
    const machine = await boot(`${delay(FRAME + 1000)} : ld a,16 : ld (5800h),a : jr $`);
    machine.runUntil(2 * FRAME - 100);
    const seen = [false, true, false].map((instant) => {
      machine.display.update(instant);
      return colourAt(machine, 32, 24);
    });
    expect(seen).toEqual([BLACK, RED, BLACK]);
  });
});

describe("screen text", () => {
  it("reads what the ROM prints, inverse or not", async () => {
    const print = [22, 2, 3, 72, 105, 20, 1, 33, 96].map((code) => `ld a,${code} : rst 10h`).join(" : ");
    const machine = await boot(`ld a,2 : call 1601h : ${print} : di : halt`, { start: "usr" });
    runFrames(machine, 2);
    expect(machine.display.text()[2]).toBe("   Hi!£".padEnd(32));
  });

  it("follows the program's own font, and marks other shapes", async () => {
    const font = "ld hl,9000h-256 : ld (5c36h),hl : ld a,5ah : ld (9000h+33*8),a";
    const machine = await boot(`${font} : ld (4000h),a : ld (4101h),a : halt`);
    runFrames(machine, 1);
    expect(machine.display.text()[0]).toBe("A▒".padEnd(32));
  });
});
