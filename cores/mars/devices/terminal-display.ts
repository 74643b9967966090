import type { CellGrid, Display } from "../../display.ts";
import { Canvas } from "./canvas.ts";
import { GLYPH_PITCH } from "./font.ts";
import { SCREEN_COLUMNS, SCREEN_ROWS, type TextScreen } from "./text-screen.ts";

const MARGIN = 8;
const LINE_HEIGHT = 10;
const PAPER = 0x0d1020;
const INK = 0xd5dcf5;
const CURSOR = 0x4fd45f;
const SPACE = 32;

/** A picture of a text screen: the program's own once it has one, and until then the console's. */
export class TerminalDisplay implements Display {
  readonly width = SCREEN_COLUMNS * GLYPH_PITCH + 2 * MARGIN;
  readonly height = SCREEN_ROWS * LINE_HEIGHT + 2 * MARGIN;
  readonly grid: CellGrid = {
    columns: SCREEN_COLUMNS,
    rows: SCREEN_ROWS,
    left: MARGIN,
    top: MARGIN,
    cellWidth: GLYPH_PITCH,
    cellHeight: LINE_HEIGHT,
    cell: (column, row) => this.screen().lines[row].charCodeAt(column) || SPACE,
  };
  private readonly ownScreen: () => TextScreen | undefined;
  private readonly consoleScreen: () => TextScreen;
  private readonly canvas = new Canvas(this.width, this.height);
  private shown = "";
  private changes = 0;

  constructor(ownScreen: () => TextScreen | undefined, consoleScreen: () => TextScreen) {
    this.ownScreen = ownScreen;
    this.consoleScreen = consoleScreen;
  }

  get mirrorsConsole(): boolean {
    return !this.ownScreen();
  }

  get pixels(): Uint8ClampedArray {
    return this.canvas.pixels;
  }

  update(): number {
    const { lines, column, row } = this.screen();
    const look = `${column} ${row} ${lines.join("\n")}`;
    if (look === this.shown) return this.changes;
    this.shown = look;
    const { canvas } = this;
    canvas.fill(0, 0, this.width, this.height, PAPER);
    lines.forEach((line, index) => {
      canvas.write(line, MARGIN, MARGIN + index * LINE_HEIGHT, INK);
    });
    canvas.fill(MARGIN + column * GLYPH_PITCH, MARGIN + row * LINE_HEIGHT + 7, GLYPH_PITCH - 1, 2, CURSOR);
    return ++this.changes;
  }

  text(): string[] {
    return [...this.screen().lines];
  }

  private screen(): TextScreen {
    return this.ownScreen() ?? this.consoleScreen();
  }
}
