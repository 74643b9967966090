import { expect, test } from "vitest";
import { HANDHELD_PANEL as PANEL } from "../../cores/micropython/wiring/wired.ts";
import { Debugger } from "./debugger.ts";
import { debugging, GAMES, startGame } from "./testing/programs.ts";

function pixelOf({ machine: { display } }, x, y) {
  display.update(true);
  return new Uint32Array(display.pixels.buffer)[y * display.width + x];
}

/** One pixel of each colour in the grid, but for the commonest, which is the background. */
function colouredPixels(emulator) {
  const { grid } = emulator.machine.display;
  const byColour = new Map();
  emulator.machine.display.update(true);
  const words = new Uint32Array(emulator.machine.display.pixels.buffer);
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) {
      const x = grid.left + column * grid.cellWidth + (grid.cellWidth >> 1);
      const y = grid.top + row * grid.cellHeight + (grid.cellHeight >> 1);
      // MIPS Tetris's well is there before the program starts.
      if (/floor|empty/.test(emulator.machine.display.inspect(x, y).facts.shows)) continue;
      const colour = words[y * emulator.machine.display.width + x];
      byColour.set(colour, { x, y, colour, count: (byColour.get(colour)?.count ?? 0) + 1 });
    }
  }
  return [...byColour.values()].sort((a, b) => b.count - a.count).slice(byColour.size > 1 ? 1 : 0, 4);
}

test.each([...GAMES, "esp32-tetris", "riscv-tetris"])(
  "in %s, a coloured pixel gets its colour at the moment that is named",
  async (name) => {
    const { emulator } = await startGame(name, true);
    const debug = new Debugger(emulator);
    const pixelsAsked = [];
    debug.continue({ ms: name === "snake" ? 400 : 2000 });
    for (let frame = 0; frame < 4; frame++) {
      debug.continue({ frames: 3 });
      const now = emulator.cycles;
      for (const { x, y, colour } of colouredPixels(emulator)) {
        const { cycle, address, lines } = debug.lastWrite({ x, y });
        const { drawnAt } = emulator.machine.display.inspect(x, y);
        const { text } = lines ? emulator.source.line(lines[0].file, lines[0].line) : emulator.source.lineAt(address);
        pixelsAsked.push(text);
        // A host call is the answer even where the block that it moves had that square already.
        if (drawnAt !== undefined) expect(text).toContain("syscall");
        else {
          if (lines) expect(text).toMatch(/\.(fill|fill_rect|rect|text|pixel|[hv]line|blit_buffer)\(/);
          debug.seek(lines ? cycle - 1000 : cycle);
          const before = pixelOf(emulator, x, y);
          debug.seek(cycle + 1);
          const after = pixelOf(emulator, x, y);
          // The DCPU-16's monitor shows nothing of its memory while it warms up.
          if (emulator.ms > 1000 || name !== "dcpu-tetris") expect([before === colour, after]).toEqual([false, colour]);
        }
        debug.seek(now);
      }
    }
    expect(pixelsAsked.length).toBeGreaterThanOrEqual(4);
  },
);

test.each([
  ["spectrum", " ld a,16\n ld (0x5800),a ; gives\n xor a\n ld (0x4000),a\n ld a,17\n ld (0x5800),a\n halt"],
  [
    "dcpu16",
    "SET [0x8000], 0x0220 ; gives\nSET [0x8000], 0x0220\nSET [0x8000], 0xf220\nend: SET PC, end",
    { version: "1.1" },
  ],
  ["mips", "li $t0, 255\nsw $t0, 0x10010000 # gives\nsw $t0, 0x10010000\nsb $t0, 0x10010003", { host: "bitmap" }],
])("on %s, later writes that leave the colour as it is do not count", async (machine, source, options) => {
  const { debug, emulator, markOf } = await debugging(machine, source, { options });
  debug.continue({ ms: 10 });
  const { left, top } = emulator.machine.display.grid;
  expect(markOf(debug.lastWrite({ x: left, y: top }).address)).toBe("gives");
});

test("the Spectrum's border is drawn by an `out`", async () => {
  const { debug, markOf } = await debugging("spectrum", " ld a,2\n out (254),a ; gives\n out (254),a\n halt");
  debug.continue();
  expect(markOf(debug.lastWrite({ x: 0, y: 0 }).address)).toBe("gives");
});

test("on the board the answer is the Python line that sent the colour, and the lines that called it", async () => {
  const source = `from machine import Pin, SPI
spi, dc = SPI(2, sck=Pin(${PANEL.sck}), mosi=Pin(${PANEL.mosi})), Pin(${PANEL.dc}, Pin.OUT)
Pin(${PANEL.cs}, Pin.OUT, value=0), Pin(${PANEL.reset}, Pin.OUT, value=1)
def send(a, b, c, d, command, *, data=b""):
    dc(0)
    try:
        (lambda: spi.write(bytes([command])))()
        dc(1)${"\n".repeat(300)}
        spi.write(data) # sends
    finally:
        pass
def paint(colour):
    send(0, 0, 0, 0, 0x2c, data=colour) # paints
paint(b"\\x00\\xff\\x00")
paint(b"\\xff\\x00\\x00") # red
paint(b"\\xff\\x00\\x00")
`;
  const { debug, line } = await debugging("micropython", source);
  expect(debug.continue().reason).toBe("exited");
  expect(debug.lastWrite({ x: 159, y: 0 }).lines.map((each) => each.line)).toEqual(
    ["sends", "paints", "red"].map(line),
  );
  expect(debug.lastWrite({ x: 0, y: 0 })).toBeUndefined();
});
