import { CanvasDisplay } from "../../canvas.ts";
import type { CellGrid } from "../../display.ts";
import type { GuestConsole } from "../../guest-console.ts";
import { GLYPH_PITCH } from "../../pixel-font.ts";
import type { TextDisplay } from "./text-display.ts";
import { SCREEN_COLUMNS, SCREEN_ROWS, screenOf, type TextScreen } from "./text-screen.ts";

const MARGIN = 8;
const LINE_HEIGHT = 10;
const PAPER = 0x0d1020;
const INK = 0xd5dcf5;
const CURSOR = 0x4fd45f;
const SPACE = 32;

/** A picture of a text screen: the program's own once it has one, and until then the console's. */
export class TerminalDisplay extends CanvasDisplay {
  readonly grid: CellGrid = {
    columns: SCREEN_COLUMNS,
    rows: SCREEN_ROWS,
    left: MARGIN,
    top: MARGIN,
    cellWidth: GLYPH_PITCH,
    cellHeight: LINE_HEIGHT,
    cell: (column, row) => this.screen().lines[row].charCodeAt(column) || SPACE,
  };
  private readonly console: GuestConsole;
  private readonly textDisplay: TextDisplay | undefined;
  /** The console's last lines, laid out again only when its text has changed. */
  private laidOut: { text: string; screen: TextScreen } | undefined;

  constructor(console: GuestConsole, textDisplay: TextDisplay | undefined) {
    super(SCREEN_COLUMNS * GLYPH_PITCH + 2 * MARGIN, SCREEN_ROWS * LINE_HEIGHT + 2 * MARGIN);
    this.console = console;
    this.textDisplay = textDisplay;
  }

  get mirrorsConsole(): boolean {
    return !this.textDisplay?.screen;
  }

  protected repaint(): boolean {
    const { lines, column, row } = this.screen();
    if (this.stillHas(`${column} ${row} ${lines.join("\n")}`)) return false;
    this.fill(0, 0, this.width, this.height, PAPER);
    for (const [index, line] of lines.entries()) this.write(line, MARGIN, MARGIN + index * LINE_HEIGHT, INK);
    this.fill(MARGIN + column * GLYPH_PITCH, MARGIN + row * LINE_HEIGHT + 7, GLYPH_PITCH - 1, 2, CURSOR);
    return true;
  }

  text(): string[] {
    return [...this.screen().lines];
  }

  private screen(): TextScreen {
    if (this.textDisplay?.screen) return this.textDisplay.screen;
    const { text } = this.console;
    if (this.laidOut?.text !== text) this.laidOut = { text, screen: screenOf(text) };
    return this.laidOut.screen;
  }
}
