/** The ULA's picture: 256 by 192 pixels in a border, drawn eight pixels (4 T) at a time as the beam passed them. */
import { type CellGrid, type Display, hasPixel, type PixelOrigin, packPixel } from "../display.ts";
import { hex } from "../support/numerals.ts";
import { isDead } from "../z80/cpu/run.ts";
import { BORDER_BITS, type Board } from "./board.ts";
import { attributeAddress, bitmapAddress, RAM_START, SCREEN_SIZE, TOP_SLOT } from "./memory-map.ts";
import { BORDER_OFFSET, MOST_CHANGES, SHADOW_OFFSET, SHOWN_OFFSET } from "./screen-history.ts";
import { screenText } from "./screen-text.ts";

export const COLOUR_NAMES = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];

const WIDTH = 320;
const HEIGHT = 240;
/** The border's width at the left, and its height at the top. */
const LEFT = 32;
const TOP = 24;
/** An attribute has the ink's colour in bits 0-2, the paper's in bits 3-5, and then these two. */
const BRIGHT = 0x40;
const FLASH = 0x80;
const FLASH_FRAMES = 16;

/** Eight colours, then their bright forms. Bit 0 of a colour is blue, bit 1 red and bit 2 green. */
const PALETTE = Uint32Array.from({ length: 16 }, (_, colour) => {
  const channels = (colour & 2 ? 0x010000 : 0) | (colour & 4 ? 0x0100 : 0) | (colour & 1);
  return packPixel(channels * (colour & 8 ? 255 : 192));
});

export class SpectrumDisplay implements Display {
  readonly width = WIDTH;
  readonly height = HEIGHT;
  readonly pixels = new Uint8ClampedArray(WIDTH * HEIGHT * 4);
  readonly margin = { x: 30, y: 22 };
  readonly grid: CellGrid;

  private readonly board: Board;
  private readonly words = new Uint32Array(this.pixels.buffer).fill(PALETTE[0]);
  /** The pattern and colours now in each strip of eight pixels, so that only changed strips are painted. */
  private readonly strips = new Uint16Array((WIDTH / 8) * HEIGHT);
  /** Video memory and the border, at the moment being drawn. */
  private readonly screen = new Uint8Array(SHADOW_OFFSET + SCREEN_SIZE);
  /** The byte that each change of the last frame wrote. The history keeps only the byte that was there before. */
  private readonly written = new Uint8Array(MOST_CHANGES);
  /** How many times the pixels have changed. */
  private changes = 0;
  private drawnRevision: number | undefined;

  constructor(board: Board) {
    this.board = board;
    const cell = (column: number, row: number): number => board.shownByte(attributeAddress(column, row * 8));
    this.grid = { columns: 32, rows: 24, left: LEFT, top: TOP, cellWidth: 8, cellHeight: 8, cell };
  }

  /** Draws the last whole frame. With `instant`, or once the CPU has stopped for good, it draws memory as it is now. */
  update(instant = false): number {
    const { history, memory, latch, cpu, frameStart, model, screens, shown } = this.board;
    const revision = instant || isDead(cpu) ? undefined : history.revision;
    if (revision !== undefined && revision === this.drawnRevision) return this.changes;
    this.drawnRevision = revision;

    const frame = Math.ceil(frameStart / model.timing.frameT);
    for (const [index, start] of screens.entries())
      this.screen.set(memory.subarray(start, start + SCREEN_SIZE), index * SHADOW_OFFSET);
    this.screen[SHOWN_OFFSET] = shown;
    this.screen[BORDER_OFFSET] = latch & BORDER_BITS;
    if (revision === undefined) {
      this.draw(frame, 0);
    } else {
      // Back to the start of the last whole frame, so that its changes can be made again as the beam moves.
      history.current.undo(this.screen, this.written);
      history.previous.undo(this.screen, this.written);
      this.draw(Math.max(0, frame - 1), history.previous.count);
    }
    return this.changes;
  }

  text(): string[] {
    const { board } = this;
    const isScreen = (address: number): boolean => address >= RAM_START && address < RAM_START + SCREEN_SIZE;
    return screenText((address) => (isScreen(address) ? board.shownByte(address) : board.peek(address)));
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    if (!hasPixel(this, x, y)) return undefined;
    const { board } = this;
    const { latch, shown } = board;
    const [column, line] = [(x - LEFT) >> 3, Math.floor(y) - TOP];
    if (!isPicture(column, line)) {
      const colour = (): number => board.latch & BORDER_BITS;
      return { facts: { border: COLOUR_NAMES[latch & BORDER_BITS] }, memory: [], colour };
    }
    const [bitmapAt, attributeAt] = [bitmapAddress(column, line), attributeAddress(column, line)];
    const [pattern, attribute] = [board.shownByte(bitmapAt), board.shownByte(attributeAt)];
    // The CPU reaches the second screen only by paging bank 7 in at the top.
    const place = (address: number) => (shown ? { address: address - RAM_START + TOP_SLOT, bank: 7 } : { address });
    const bit = 7 - (x & 7);
    return {
      facts: {
        pixel: `${Math.floor(x) - LEFT}, ${line}`,
        cell: `${column}, ${line >> 3}`,
        shows: `${(pattern >> bit) & 1 ? "ink" : "paper"} (bit ${bit} of ${hex(pattern, 2)})`,
        ink: COLOUR_NAMES[attribute & 7],
        paper: COLOUR_NAMES[(attribute >> 3) & 7],
        bright: attribute & BRIGHT ? "on" : "off",
        flash: attribute & FLASH ? "on" : "off",
        ...(shown ? { screen: "bank 7" } : {}),
      },
      memory: [
        { name: "bitmap", ...place(bitmapAt), size: 1 },
        { name: "attribute", ...place(attributeAt), size: 1 },
      ],
      colour: () => colourOf((board.shownByte(bitmapAt) >> bit) & 1, board.shownByte(attributeAt)),
    };
  }

  /** Sweeps the beam over `screen`, replaying the first `count` changes of the last frame as it reaches them. */
  private draw(frame: number, count: number): void {
    const { screen, written, strips } = this;
    const { previous } = this.board.history;
    const { pictureT, lineT } = this.board.model.timing;
    const flashMask = frame & FLASH_FRAMES ? FLASH : 0;
    let next = 0;
    let strip = 0;
    let changed = false;
    for (let line = -TOP; line < HEIGHT - TOP; line++) {
      for (let column = -LEFT / 8; column < (WIDTH - LEFT) / 8; column++, strip++) {
        const beamLeavesAt = pictureT + line * lineT + (column + 1) * 4;
        for (; next < count && previous.timeOf(next) < beamLeavesAt; next++) {
          screen[previous.offsetOf(next)] = written[next];
        }
        let look = screen[BORDER_OFFSET];
        if (isPicture(column, line)) {
          const shift = screen[SHOWN_OFFSET] * SHADOW_OFFSET - RAM_START;
          const attribute = screen[attributeAddress(column, line) + shift];
          const pattern = screen[bitmapAddress(column, line) + shift] ^ (attribute & flashMask ? 0xff : 0);
          const ink = (attribute & 7) | ((attribute & BRIGHT) >> 3);
          look = (pattern << 8) | (ink << 4) | ((attribute >> 3) & 15);
        }
        if (strips[strip] !== look && this.paint(strip, look)) changed = true;
      }
    }
    if (changed) this.changes++;
  }

  /** `look` has the pattern of pixels in bits 8-15, the ink in bits 4-7 and the paper in bits 0-3. True if a pixel changed. */
  private paint(strip: number, look: number): boolean {
    let changed = false;
    this.strips[strip] = look;
    for (let pixel = 0; pixel < 8; pixel++) {
      const colour = PALETTE[((look << pixel) & 0x8000 ? look >> 4 : look) & 15];
      changed ||= this.words[strip * 8 + pixel] !== colour;
      this.words[strip * 8 + pixel] = colour;
    }
    return changed;
  }
}

function isPicture(column: number, line: number): boolean {
  return column >= 0 && column < 32 && line >= 0 && line < 192;
}

/** The two colours that a pixel has in turn, which are the same unless it flashes. Bright black is plain black. */
function colourOf(isInk: number, attribute: number): number {
  const shade = (colour: number): number => (colour > 0 && attribute & BRIGHT ? colour + 8 : colour);
  const [ink, paper] = [shade(attribute & 7), shade((attribute >> 3) & 7)];
  const [own, other] = isInk ? [ink, paper] : [paper, ink];
  return (own << 4) | (attribute & FLASH ? other : own);
}
