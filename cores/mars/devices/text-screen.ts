export const SCREEN_COLUMNS = 80;
export const SCREEN_ROWS = 24;
const TAB_STOP = 8;

export type TextScreenState = Pick<TextScreen, "lines" | "column" | "row">;

/** Characters on a screen that wraps and scrolls. */
export class TextScreen {
  lines: string[] = new Array<string>(SCREEN_ROWS).fill("");
  column = 0;
  row = 0;

  put(character: string): void {
    if (character === "\n") this.newLine();
    else if (character === "\r") this.column = 0;
    else if (character === "\b") this.column = Math.max(0, this.column - 1);
    else if (character === "\t")
      this.column = Math.min(SCREEN_COLUMNS, this.column + TAB_STOP - (this.column % TAB_STOP));
    else if (character >= " ") {
      if (this.column === SCREEN_COLUMNS) this.newLine();
      const line = this.lines[this.row];
      this.lines[this.row] = line.slice(0, this.column).padEnd(this.column) + character + line.slice(++this.column);
    }
  }

  moveTo(column: number, row: number): void {
    this.column = Math.min(column, SCREEN_COLUMNS - 1);
    this.row = Math.min(row, SCREEN_ROWS - 1);
  }

  clear(): void {
    this.lines.fill("");
    this.moveTo(0, 0);
  }

  snapshot(): TextScreenState {
    return { lines: [...this.lines], column: this.column, row: this.row };
  }

  static from(state: TextScreenState): TextScreen {
    return Object.assign(new TextScreen(), state, { lines: [...state.lines] });
  }

  private newLine(): void {
    this.column = 0;
    if (this.row < SCREEN_ROWS - 1) this.row++;
    else this.lines.copyWithin(0, 1).fill("", -1);
  }
}

/** The end of a text as it would stand on the screen. */
export function screenOf(text: string): TextScreen {
  let start = text.length;
  for (let lines = 0; lines < SCREEN_ROWS && start >= 0; lines++)
    start = start ? text.lastIndexOf("\n", start - 1) : -1;
  start++;
  // Whole rows of a very long line are skipped, so that the rest wraps where it would have.
  start += Math.max(0, Math.floor((text.length - start) / SCREEN_COLUMNS) - 4 * SCREEN_ROWS) * SCREEN_COLUMNS;
  const screen = new TextScreen();
  for (let at = start; at < text.length; at++) screen.put(text[at]);
  return screen;
}
