import { type Box, CanvasDisplay, contains } from "../../canvas.ts";
import type { CellGrid, PixelOrigin } from "../../display.ts";
import type { DeviceState } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import type { Memory } from "../cpu/memory.ts";
import { KEYPAD_KEYS, type LabKeypad, labAddress } from "./digital-lab.ts";
import type { Tool } from "./tool.ts";

const BOARD = 0x141824;
const WINDOW = 0x07080d;
const LIT = 0xff4438;
const UNLIT = 0x221318;
const KEY = 0x2a3147;
const KEY_EDGE = 0x0b0d15;
const KEY_DOWN = 0x4fd45f;
const LEGEND = 0xd5dcf5;

const [WIDTH, HEIGHT] = [336, 160];
const DIGITS = { left: 16, top: 16, width: 80, height: 128 };
const KEYS = { left: 192, top: 16, pitch: 33, size: 29 };
/** Bits 0 to 6 are the segments a to g, clockwise from the top and then the middle. Bit 7 is the point. */
const SEGMENTS: readonly (Box & { name: string })[] = [
  { name: "a", left: 15, top: 12, width: 42, height: 9 },
  { name: "b", left: 53, top: 18, width: 9, height: 44 },
  { name: "c", left: 53, top: 65, width: 9, height: 44 },
  { name: "d", left: 15, top: 106, width: 42, height: 9 },
  { name: "e", left: 10, top: 65, width: 9, height: 44 },
  { name: "f", left: 10, top: 18, width: 9, height: 44 },
  { name: "g", left: 15, top: 59, width: 42, height: 9 },
  { name: "point", left: 65, top: 106, width: 9, height: 9 },
];
const POINT = 0x80;
/** The patterns of 0 to F, and other ways that 7 and 9 are drawn. */
// biome-ignore format: eight to a row
const CHARACTERS: Readonly<Record<number, string | undefined>> = {
  63: "0", 6: "1", 91: "2", 79: "3", 102: "4", 109: "5", 125: "6", 7: "7",
  127: "8", 111: "9", 119: "A", 124: "b", 57: "C", 94: "d", 121: "E", 113: "F",
  39: "7", 103: "9", 64: "-", 0: " ",
};

/** Digit 0 is on the left. */
function addressOf(memory: Memory, digit: number): number {
  return labAddress(memory, digit === 0 ? "leftDigit" : "rightDigit");
}

function patternsIn(memory: Memory): number[] {
  return [0, 1].map((digit) => memory.peek(addressOf(memory, digit), 1));
}

/** A pattern that is no hexadecimal digit reads as "?". */
function textOf(patterns: readonly number[]): string {
  return patterns.map((pattern) => (CHARACTERS[pattern & ~POINT] ?? "?") + (pattern & POINT ? "." : "")).join("");
}

/** The two digits, as the debugger lists them. */
export function labDigits(memory: Memory): Tool {
  const describe = (): DeviceState => {
    const [left, right] = patternsIn(memory);
    return { name: "Lab digits", values: { shows: textOf([left, right]), left: hex(left, 2), right: hex(right, 2) } };
  };
  return { name: "lab digits", describe };
}

/** A picture of the Digital Lab Sim: the digits on the left and the keypad on the right. */
export class LabDisplay extends CanvasDisplay {
  readonly grid: CellGrid;
  private readonly memory: Memory;
  private readonly keypad: LabKeypad;

  constructor(memory: Memory, keypad: LabKeypad) {
    super(WIDTH, HEIGHT);
    this.memory = memory;
    this.keypad = keypad;
    const { left, top, width: cellWidth, height: cellHeight } = DIGITS;
    this.grid = { columns: 2, rows: 1, left, top, cellWidth, cellHeight, cell: (digit) => patternsIn(memory)[digit] };
  }

  protected repaint(): boolean {
    const { pressed } = this.keypad;
    const patterns = patternsIn(this.memory);
    if (this.stillHas(`${patterns} ${pressed}`)) return false;
    this.fill(0, 0, this.width, this.height, BOARD);
    this.fill(DIGITS.left, DIGITS.top, 2 * DIGITS.width, DIGITS.height, WINDOW);
    for (const [digit, pattern] of patterns.entries()) {
      for (const [bit, segment] of SEGMENTS.entries()) {
        this.paintSegment(DIGITS.left + digit * DIGITS.width, segment, (pattern >> bit) & 1 ? LIT : UNLIT);
      }
    }
    for (const [index, legend] of [...KEYPAD_KEYS.toUpperCase()].entries()) {
      const { left, top, width, height } = keyBox(index);
      const down = index === pressed;
      this.fill(left, top, width, height, KEY_EDGE);
      this.fill(left, top, width, height - 2, down ? KEY_DOWN : KEY);
      this.writeCentred(legend, left + (width >> 1), top + 7, down ? WINDOW : LEGEND, 2);
    }
    return true;
  }

  text(): string[] {
    return [textOf(patternsIn(this.memory))];
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    const key = [...KEYPAD_KEYS].find((_, index) => contains(keyBox(index), x, y));
    if (key)
      return { facts: { key }, memory: [{ name: "row scanned", address: labAddress(this.memory, "row"), size: 1 }] };
    if (!contains({ ...DIGITS, width: 2 * DIGITS.width }, x, y)) return undefined;
    const digit = Math.floor((x - DIGITS.left) / DIGITS.width);
    const bit = SEGMENTS.findIndex((box) => contains(box, (x - DIGITS.left) % DIGITS.width, y - DIGITS.top));
    const facts: Record<string, string> = { digit: digit === 0 ? "left" : "right" };
    if (bit >= 0) facts.segment = `${SEGMENTS[bit].name} (bit ${bit})`;
    const memory = [{ name: "segments", address: addressOf(this.memory, digit), size: 1 }];
    return { facts, memory, ...(bit >= 0 && { colour: () => (patternsIn(this.memory)[digit] >> bit) & 1 }) };
  }

  /** A bar with pointed ends. */
  private paintSegment(digitLeft: number, { left, top, width, height }: Box, colour: number): void {
    const thickness = Math.min(width, height);
    const [x, y] = [digitLeft + left, DIGITS.top + top];
    for (let line = 0; line < thickness; line++) {
      const inset = Math.abs(line - (thickness >> 1)) >> (width === height ? 1 : 0);
      if (width >= height) this.fill(x + inset, y + line, width - 2 * inset, 1, colour);
      else this.fill(x + line, y + inset, 1, height - 2 * inset, colour);
    }
  }
}

function keyBox(index: number): Box {
  const { left, top, pitch, size } = KEYS;
  return { left: left + (index & 3) * pitch, top: top + (index >> 2) * pitch, width: size, height: size };
}
