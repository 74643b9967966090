/** The University of Brasília's two frames of 320 x 240 and its keyboard, as in its RARS and in FPGRARS. */
import { type CellGrid, type Display, type PixelOrigin, packPixel } from "../../display.ts";
import type { Memory } from "../../mars/cpu/memory.ts";
import { PAGE_BYTES } from "../../mars/cpu/pages.ts";
import { Canvas } from "../../mars/devices/canvas.ts";
import { characterOf, Keyboard } from "../../mars/devices/keyboard.ts";
import type { Tool } from "../../mars/devices/tool.ts";
import { contains } from "../../mars/memory-map.ts";
import type { Guest } from "../../mars/services/guest.ts";
import type { Surroundings } from "../../mars/surroundings.ts";
import { hex } from "../../support/numerals.ts";

const [WIDTH, HEIGHT] = [320, 240];
const FRAMES = { start: 0xff000000, end: 0xff200000 };
const FRAME_DISTANCE = 0x100000;
const FRAME_SELECT = 0xff200604;
const KEYBOARD = 0xff200000;
/** 1 while a key is down, and then its character. */
const HELD_KEY = 0xff210000;
const TRANSPARENT = 0xc7;

/** A byte is BBGGGRRR. */
const PALETTE = Uint32Array.from({ length: 256 }, (_, byte) =>
  packPixel((((byte & 7) * 36) << 16) | ((((byte >> 3) & 7) * 36) << 8) | ((byte >> 6) * 85)),
);

class FrameDisplay implements Display {
  readonly width = WIDTH;
  readonly height = HEIGHT;
  readonly grid: CellGrid;
  private readonly memory: Memory;
  private readonly canvas = new Canvas(WIDTH, HEIGHT);
  private changes = 0;

  constructor(memory: Memory) {
    this.memory = memory;
    const cell = (x: number, y: number): number => memory.peek(this.addressOf(x, y), 1);
    this.grid = { columns: WIDTH, rows: HEIGHT, left: 0, top: 0, cellWidth: 1, cellHeight: 1, cell };
  }

  get pixels(): Uint8ClampedArray {
    return this.canvas.pixels;
  }

  update(): number {
    const { pages } = this.memory;
    const { words } = this.canvas;
    const base = this.addressOf(0, 0);
    let changed = false;
    for (let at = 0, index = 0; at < words.length; at++, index++) {
      if (at % PAGE_BYTES === 0) index = pages.forReading(base + at);
      const pixel = PALETTE[pages.bytes[index]];
      changed ||= words[at] !== pixel;
      words[at] = pixel;
    }
    return changed ? ++this.changes : this.changes;
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    if (x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT) return undefined;
    return {
      facts: { x: `${x}`, y: `${y}`, colour: hex(this.grid.cell(x, y), 2) },
      memory: [{ name: "pixel", address: this.addressOf(x, y), size: 1 }],
    };
  }

  private addressOf(x: number, y: number): number {
    return FRAMES.start + (this.memory.peek(FRAME_SELECT, 1) & 1) * FRAME_DISTANCE + y * WIDTH + x;
  }
}

export function brasiliaSurroundings({ memory }: Guest): Surroundings {
  const transparency: Tool = {
    name: "frames",
    watches: FRAMES,
    filter(address, size, value) {
      if (!contains(FRAMES, address >>> 0)) return value;
      let kept = value;
      for (let at = 0, shift = 0; at < size; at++, shift += 8) {
        if (((value >> shift) & 0xff) === TRANSPARENT) kept ^= (TRANSPARENT ^ memory.peek(address + at, 1)) << shift;
      }
      return kept;
    },
  };
  const heldKey: Tool = {
    name: "held key",
    setKey(key, down) {
      const character = characterOf(key) ?? 0;
      if (down) memory.poke(HELD_KEY + 4, 4, character);
      if (memory.peek(HELD_KEY + 4, 4) === character) memory.poke(HELD_KEY, 4, down ? 1 : 0);
    },
  };
  return { display: new FrameDisplay(memory), tools: [new Keyboard(memory, KEYBOARD), heldKey, transparency] };
}
