// A monochrome OLED on I2C or SPI: the SSD1306, or the SH1106, which has 132 columns and only page addressing.
// Contrast, power settings and the SSD1306's own scrolling have no effect.

import type { DeviceState } from "../../machine.ts";
import type { Wired } from "../wiring/wired.ts";
import { Part, type Picture } from "./part.ts";

const [COLUMNS, SH1106_COLUMNS, PAGES, ROWS] = [128, 132, 8, 64];
const SH1106_MARGIN = 2;
const [BY_COLUMNS, BY_PAGES, WITHIN_PAGE] = [0, 1, 2];
const [SET_MODE, COLUMN_RANGE, PAGE_RANGE, MULTIPLEX, OFFSET] = [0x20, 0x21, 0x22, 0xa8, 0xd3];
/** In the control byte that begins an I2C transaction. */
const [ONE_BYTE, IS_DATA] = [0x80, 0x40];

/** How many arguments a command has, if it has any. */
// biome-ignore format: a table
const ARGUMENTS: ReadonlyMap<number, number> = new Map([
  [SET_MODE, 1], [COLUMN_RANGE, 2], [PAGE_RANGE, 2], [MULTIPLEX, 1], [OFFSET, 1],
  [0x81, 1], [0x8d, 1], [0xad, 1], [0xd5, 1], [0xd9, 1], [0xda, 1], [0xdb, 1], // contrast, power and timing
  [0x26, 6], [0x27, 6], [0x29, 5], [0x2a, 5], [0xa3, 2], // scrolling
]);

/** The command that clears each, and the command that sets it. */
const SWITCHES = {
  on: [0xae, 0xaf],
  inverted: [0xa6, 0xa7],
  allLit: [0xa4, 0xa5],
  columnsUpright: [0xa0, 0xa1],
  rowsUpright: [0xc0, 0xc8],
};
type Switch = keyof typeof SWITCHES;

interface OledState extends Record<Switch, boolean> {
  /** Page by page. A byte is eight pixels of a column, with bit 0 on top. */
  memory: Uint8Array;
  /** Worked out at the first data. */
  glass: { sh1106: boolean; left: number; width: number } | null;
  /** Null until a command sets it. */
  mode: number | null;
  columns: [number, number];
  pages: [number, number];
  column: number;
  page: number;
  rows: number;
  startLine: number;
  offset: number;
  /** A command, and those of its arguments that have come. */
  pending: number[];
}

function afterReset(): Omit<OledState, "memory" | "glass"> {
  return {
    ...{ on: false, inverted: false, allLit: false, columnsUpright: false, rowsUpright: false },
    ...{ mode: null, columns: [0, COLUMNS - 1], pages: [0, PAGES - 1], column: 0, page: 0 },
    ...{ rows: ROWS, startLine: 0, offset: 0, pending: [] },
  };
}

export class Oled extends Part {
  override state: OledState = { ...afterReset(), memory: new Uint8Array(SH1106_COLUMNS * PAGES), glass: null };

  get title(): string {
    return `${this.asFound.kind.toUpperCase()} ${this.state.glass?.width ?? COLUMNS} × ${this.state.rows}`;
  }

  override get asFound(): Wired {
    return { ...this.wired, kind: (this.state.glass ?? this.chooseGlass()).sh1106 ? "sh1106" : "ssd1306" };
  }

  override picture(): Picture {
    const { memory, glass, rows, on, inverted, allLit, rowsUpright, startLine, offset } = this.state;
    const left = glass?.left ?? 0;
    const rowAt = (y: number): number => ((rowsUpright ? y : rows - 1 - y) + startLine + offset) % ROWS;
    return {
      columns: glass?.width ?? COLUMNS,
      rows,
      cell(x, y) {
        const row = rowAt(y);
        const set = ((memory[(row >> 3) * SH1106_COLUMNS + left + x] >> (row & 7)) & 1) === 1;
        return on && (allLit || set !== inverted) ? 0xffff : 0;
      },
      facts: (x, y) => ({ column: `${left + x}`, page: `${rowAt(y) >> 3}`, bit: `${rowAt(y) & 7}` }),
    };
  }

  override reset(): void {
    Object.assign(this.state, afterReset());
    this.circuit.redraw();
  }

  /** A command's arguments travel as commands do. */
  override fromSpi(bytes: Uint8Array, isData: boolean): void {
    for (const byte of bytes) {
      if (isData) this.data(byte);
      else this.command(byte);
    }
    this.circuit.redraw();
  }

  override fromI2c(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; ) {
      const control = bytes[at++];
      const end = control & ONE_BYTE ? at + 1 : bytes.length;
      this.fromSpi(bytes.subarray(at, end), Boolean(control & IS_DATA));
      at = end;
    }
  }

  override whyBlank(): string | undefined {
    if (!this.state.on) return "the OLED is switched off, because it has not received the command 0xaf";
    return this.state.memory.some(Boolean) ? undefined : "the OLED's memory is empty; call `show()` after drawing";
  }

  override inspect(): DeviceState[] {
    const { on, inverted, mode, columns, pages, column, page } = this.state;
    const values = {
      display: `${on ? "on" : "off"}${inverted ? ", inverted" : ""}`,
      addressing: ["horizontal", "vertical", "page"][mode ?? WITHIN_PAGE],
      columns: columns.join(" to "),
      pages: pages.join(" to "),
      "next byte": `column ${column}, page ${page}`,
    };
    return [{ name: `${this.asFound.kind.toUpperCase()} OLED`, values }];
  }

  private command(byte: number): void {
    const { state } = this;
    state.pending.push(byte);
    const [code, first, second] = state.pending;
    if (state.pending.length <= (ARGUMENTS.get(code) ?? 0)) return;
    state.pending = [];
    for (const [name, codes] of Object.entries(SWITCHES))
      if (codes.includes(code)) state[name as Switch] = code === codes[1];
    if (code < 0x10) state.column = (state.column & 0xf0) | code;
    else if (code < 0x20) state.column = (state.column & 0x0f) | ((code & 0x0f) << 4);
    else if (code >= 0x40 && code < 0x80) state.startLine = code - 0x40;
    else if (code >= 0xb0 && code < 0xb0 + PAGES) state.page = code - 0xb0;
    else if (code === MULTIPLEX) state.rows = (first % ROWS) + 1;
    else if (code === OFFSET) state.offset = first % ROWS;
    else if (this.wired.kind === "sh1106") return;
    else if (code === SET_MODE) state.mode = Math.min(first & 3, WITHIN_PAGE);
    else if (code === COLUMN_RANGE)
      [state.column, state.columns] = [first % COLUMNS, [first % COLUMNS, second % COLUMNS]];
    else if (code === PAGE_RANGE) [state.page, state.pages] = [first % PAGES, [first % PAGES, second % PAGES]];
  }

  private data(byte: number): void {
    const { state } = this;
    state.glass ??= this.chooseGlass();
    const { columns, pages, column, page, mode } = state;
    const width = state.glass.sh1106 ? SH1106_COLUMNS : COLUMNS;
    if (column < width)
      state.memory[page * SH1106_COLUMNS + (state.columnsUpright ? column : width - 1 - column)] = byte;
    const next = (at: number, [first, last]: readonly number[]): number => (at >= last ? first : at + 1);
    if (mode === BY_COLUMNS) {
      state.column = next(column, columns);
      if (column >= columns[1]) state.page = next(page, pages);
    } else if (mode === BY_PAGES) {
      state.page = next(page, pages);
      if (page >= pages[1]) state.column = next(column, columns);
    } else state.column = next(column, [0, width - 1]);
  }

  /** An SH1106's driver sets no mode, and begins at the margin. Narrow glass is in the middle of the memory. */
  private chooseGlass(): NonNullable<OledState["glass"]> {
    const { mode, column, columns } = this.state;
    const { kind, guessed } = this.wired;
    const sh1106 = kind === "sh1106" || (guessed === true && mode === null && column === SH1106_MARGIN);
    if (sh1106) return { sh1106, left: SH1106_MARGIN, width: COLUMNS };
    const left = columns[0] < columns[1] && columns[0] + columns[1] === COLUMNS - 1 ? columns[0] : 0;
    return { sh1106, left, width: COLUMNS - 2 * left };
  }
}
