/** The University of Brasília's two frames of 320 x 240 and its keyboard, as in its RARS and in FPGRARS. */

import { CanvasDisplay } from "../../canvas.ts";
import { type CellGrid, hasPixel, type PixelOrigin, packPixel } from "../../display.ts";
import type { Memory } from "../../mars/cpu/memory.ts";
import { PAGE_BYTES } from "../../mars/cpu/pages.ts";
import { Keyboard } from "../../mars/devices/keyboard.ts";
import type { Tool } from "../../mars/devices/tool.ts";
import { contains } from "../../mars/memory-map.ts";
import type { Guest } from "../../mars/services/guest.ts";
import type { Surroundings } from "../../mars/surroundings.ts";
import { hex } from "../../support/numerals.ts";
import { heldKeys } from "./brasilia-keys.ts";

const [WIDTH, HEIGHT] = [320, 240];
const FRAMES = { start: 0xff000000, end: 0xff200000 };
const FRAME_DISTANCE = 0x100000;
const FRAME_SELECT = 0xff200604;
const KEYBOARD = 0xff200000;
const TRANSPARENT = 0xc7;

/** A pixel is a byte of BBGGGRRR. In the general build of FPGRARS it is a word of 0x00RRGGBB. */
export type PixelBytes = 1 | 4;

const PALETTE = Uint32Array.from({ length: 256 }, (_, byte) =>
  packPixel((((byte & 7) * 36) << 16) | ((((byte >> 3) & 7) * 36) << 8) | ((byte >> 6) * 85)),
);

function frameAddress(frame: number): number {
  return FRAMES.start + (frame & 1) * FRAME_DISTANCE;
}

class FrameDisplay extends CanvasDisplay {
  readonly grid: CellGrid;
  private readonly memory: Memory;
  private readonly pixelBytes: PixelBytes;

  constructor(memory: Memory, pixelBytes: PixelBytes) {
    super(WIDTH, HEIGHT);
    this.memory = memory;
    this.pixelBytes = pixelBytes;
    const cell = (x: number, y: number): number => memory.peek(this.addressOf(x, y), pixelBytes) & 0xffffff;
    this.grid = { columns: WIDTH, rows: HEIGHT, left: 0, top: 0, cellWidth: 1, cellHeight: 1, cell };
  }

  /** The one that is shown. */
  get frame(): number {
    return this.memory.peek(FRAME_SELECT, 1) & 1;
  }

  protected repaint(): boolean {
    const { pixelBytes, words } = this;
    const base = this.addressOf(0, 0);
    const inPage = PAGE_BYTES / pixelBytes;
    let changed = false;
    for (let at = 0; at < words.length; at += inPage)
      changed = this.repaintPage(words.subarray(at, at + inPage), base + at * pixelBytes) || changed;
    return changed;
  }

  private repaintPage(shown: Uint32Array, address: number): boolean {
    const { pages } = this.memory;
    const [first, { bytes, words }] = [pages.forReading(address), pages];
    const [colours, isWord] = [PALETTE, this.pixelBytes === 4];
    let differences = 0;
    for (let at = 0; at < shown.length; at++) {
      const pixel = isWord ? packPixel(words[(first >> 2) + at] & 0xffffff) : colours[bytes[first + at]];
      differences |= shown[at] ^ pixel;
      shown[at] = pixel;
    }
    return differences !== 0;
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    if (!hasPixel(this, x, y)) return undefined;
    const { memory, pixelBytes: size } = this;
    // It stays with this frame, so that showing the other one does not count as drawing.
    const address = this.addressOf(x, y);
    return {
      facts: { x: `${x}`, y: `${y}`, frame: `${this.frame}`, colour: hex(this.grid.cell(x, y), size === 1 ? 2 : 6) },
      memory: [{ name: "pixel", address, size }],
      colour: () => memory.peek(address, size),
    };
  }

  blankScreenClues(): string[] {
    const { frame } = this;
    const isDrawn = (each: number): boolean =>
      this.memory.pages.holdsAnything(frameAddress(each), WIDTH * HEIGHT * this.pixelBytes);
    if (isDrawn(frame) || !isDrawn(1 - frame)) return [];
    const cure = `storing ${1 - frame} at ${hex(FRAME_SELECT, 8)} shows it`;
    return [`frame ${frame} is shown, but the program has drawn only in frame ${1 - frame}; ${cure}`];
  }

  private addressOf(x: number, y: number): number {
    return frameAddress(this.frame) + (y * WIDTH + x) * this.pixelBytes;
  }
}

/** FPGRARS has this built in. In Brasília's RARS it is part of the trap handler that a game includes. */
export function fillFrame(guest: Guest, pixelBytes: PixelBytes, colour: number, frame: number): void {
  const words = new Int32Array((WIDTH * HEIGHT * pixelBytes) / 4);
  words.fill(pixelBytes === 1 ? Math.imul(colour & 0xff, 0x01010101) : colour);
  guest.write(frameAddress(frame), new Uint8Array(words.buffer));
}

export function brasiliaSurroundings({ memory }: Guest, pixelBytes: PixelBytes): Surroundings {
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
  const display = new FrameDisplay(memory, pixelBytes);
  return {
    display,
    tools: [new Keyboard(memory, KEYBOARD), heldKeys(memory), ...(pixelBytes === 1 ? [transparency] : [])],
    devices: () => [
      { name: "Frames", values: { shown: `${display.frame}, at ${hex(frameAddress(display.frame), 8)}` } },
    ],
    blankScreenClues: () => display.blankScreenClues(),
  };
}
