// The Sitronix ST7735 controller with 128 x 160 glass, as its SPI port sees it.
// It keeps 16 bits of a pixel, not 18. Reads, scrolling, partial mode, gamma and power settings have no effect.

import type { DeviceState } from "../../machine.ts";
import { hex, hexDigits } from "../../support/numerals.ts";

export const [GLASS_COLUMNS, GLASS_ROWS] = [128, 160];

const [SWRESET, SLPIN, SLPOUT, INVOFF, INVON, DISPOFF, DISPON] = [0x01, 0x10, 0x11, 0x20, 0x21, 0x28, 0x29];
const [CASET, RASET, RAMWR, MADCTL, COLMOD] = [0x2a, 0x2b, 0x2c, 0x36, 0x3a];
const [MY, MX, MV, BGR] = [0x80, 0x40, 0x20, 0x08];
/** By the low three bits of COLMOD. */
const PIXEL_BITS: Readonly<Record<number, number>> = { 3: 12, 5: 16, 6: 18 };

// biome-ignore format: a table
const COMMAND_NAMES: Readonly<Record<number, string>> = {
  0: "NOP", 1: "SWRESET", 16: "SLPIN", 17: "SLPOUT", 18: "PTLON", 19: "NORON", 32: "INVOFF", 33: "INVON", 38: "GAMSET",
  40: "DISPOFF", 41: "DISPON", 42: "CASET", 43: "RASET", 44: "RAMWR", 51: "SCRLAR", 54: "MADCTL", 55: "VSCSAD",
  58: "COLMOD", 177: "FRMCTR1", 178: "FRMCTR2", 179: "FRMCTR3", 180: "INVCTR", 182: "DISSET5", 192: "PWCTR1",
  193: "PWCTR2", 194: "PWCTR3", 195: "PWCTR4", 196: "PWCTR5", 197: "VMCTR1", 224: "GMCTRP1", 225: "GMCTRN1",
};
const REMEMBERED_COMMANDS = 12;
const REMEMBERED_BYTES = 4;

interface Command {
  code: number;
  /** How many bytes of data it has had, and the first few. */
  length: number;
  data: number[];
}

interface Settings {
  awake: boolean;
  on: boolean;
  inverted: boolean;
  madctl: number;
  pixelBits: number;
  /** The window, inclusive. */
  columns: [number, number];
  rows: [number, number];
}

export interface PanelState extends Settings {
  /** RGB565, row by row of the glass. */
  memory: Uint16Array;
  column: number;
  row: number;
  /** The part of a pixel that has arrived. */
  bits: number;
  bitCount: number;
  /** The last one is still taking data. */
  recent: Command[];
}

function afterReset(): Settings {
  const window: Pick<Settings, "columns" | "rows"> = { columns: [0, GLASS_COLUMNS - 1], rows: [0, GLASS_ROWS - 1] };
  return { awake: false, on: false, inverted: false, madctl: 0, pixelBits: 18, ...window };
}

export class Panel {
  state: PanelState = {
    ...afterReset(),
    memory: new Uint16Array(GLASS_COLUMNS * GLASS_ROWS),
    column: 0,
    row: 0,
    bits: 0,
    bitCount: 0,
    recent: [],
  };
  /** Moves whenever the picture may have changed. It is not part of the state. */
  revision = 0;

  /** The RGB565 colour that the glass shows. */
  shown(column: number, row: number): number {
    const { awake, on, inverted } = this.state;
    return awake && on ? this.held(column, row) ^ (inverted ? 0xffff : 0) : 0;
  }

  /** The colour that was last sent for a pixel. */
  held(column: number, row: number): number {
    return this.state.memory[row * GLASS_COLUMNS + column];
  }

  /** The RESET pin. */
  reset(): void {
    Object.assign(this.state, afterReset(), { recent: [] });
    this.revision++;
  }

  restore(state: PanelState): void {
    this.state = state;
    this.revision++;
  }

  command(code: number): void {
    const { state } = this;
    if (state.recent.push({ code, length: 0, data: [] }) > REMEMBERED_COMMANDS) state.recent.shift();
    if (code === RAMWR) {
      [state.column, state.row, state.bits, state.bitCount] = [state.columns[0], state.rows[0], 0, 0];
    } else if (code === SWRESET) {
      // Unlike the pin, the command leaves these two alone.
      Object.assign(state, afterReset(), { madctl: state.madctl, pixelBits: state.pixelBits });
    } else if (code === SLPIN || code === SLPOUT) state.awake = code === SLPOUT;
    else if (code === DISPOFF || code === DISPON) state.on = code === DISPON;
    else if (code === INVOFF || code === INVON) state.inverted = code === INVON;
    this.revision++;
  }

  data(bytes: Uint8Array): void {
    const command = this.state.recent.at(-1);
    if (!command) return;
    for (let at = 0; at < bytes.length && command.data.length < REMEMBERED_BYTES; at++) {
      command.data.push(bytes[at]);
      this.takeParameter(command);
    }
    command.length += bytes.length;
    if (command.code === RAMWR) this.takePixels(bytes);
  }

  inspect(): DeviceState[] {
    const { awake, on, inverted, madctl, pixelBits, columns, rows, recent } = this.state;
    const flags = Object.entries({ MY, MX, MV, BGR }).flatMap(([name, bit]) => (madctl & bit ? [name] : []));
    const values = {
      display: [awake ? "awake" : "asleep", on ? "on" : "off", ...(inverted ? ["inverted"] : [])].join(", "),
      MADCTL: [hex(madctl, 2), ...flags].join(" "),
      colour: `${pixelBits} bits`,
      columns: columns.join(" to "),
      rows: rows.join(" to "),
    };
    const commands = recent.toReversed().map((command, age) => [age === 0 ? "last" : `-${age}`, describe(command)]);
    return [
      { name: "ST7735 panel", values },
      { name: "SPI commands", values: Object.fromEntries(commands) },
    ];
  }

  private takeParameter({ code, data }: Command): void {
    const { state } = this;
    if (code === MADCTL) state.madctl = data[0];
    else if (code === COLMOD) state.pixelBits = PIXEL_BITS[data[0] & 7] ?? state.pixelBits;
    else if ((code === CASET || code === RASET) && data.length % 2 === 0) {
      const end = data.length / 2 - 1;
      (code === CASET ? state.columns : state.rows)[end] = (data[end * 2] << 8) | data[end * 2 + 1];
    }
  }

  private takePixels(bytes: Uint8Array): void {
    const { state } = this;
    const { memory, madctl, pixelBits, columns, rows } = state;
    const size = pixelBits === 18 ? 24 : pixelBits;
    let { bits, bitCount, column, row } = state;
    for (let at = 0; at < bytes.length; at++) {
      bits = (bits << 8) | bytes[at];
      bitCount += 8;
      if (bitCount < size) continue;
      bitCount -= size;
      const colour = toRgb565(bits >> bitCount, pixelBits);
      bits &= (1 << bitCount) - 1;

      const across = madctl & MV ? row : column;
      const down = madctl & MV ? column : row;
      if (across < GLASS_COLUMNS && down < GLASS_ROWS) {
        const x = madctl & MX ? GLASS_COLUMNS - 1 - across : across;
        const y = madctl & MY ? GLASS_ROWS - 1 - down : down;
        memory[y * GLASS_COLUMNS + x] = madctl & BGR ? (colour << 11) | (colour & 0x07e0) | (colour >> 11) : colour;
      }
      if (++column > columns[1]) {
        column = columns[0];
        if (++row > rows[1]) row = rows[0];
      }
    }
    [state.bits, state.bitCount, state.column, state.row] = [bits, bitCount, column, row];
    this.revision++;
  }
}

function toRgb565(bits: number, pixelBits: number): number {
  if (pixelBits === 16) return bits;
  // Four bits are widened by repeating them.
  const rgb = pixelBits === 18 ? bits : (((bits & 0xf00) << 8) | ((bits & 0xf0) << 4) | (bits & 0xf)) * 0x11;
  return ((rgb >> 8) & 0xf800) | ((rgb >> 5) & 0x07e0) | ((rgb >> 3) & 0x001f);
}

function describe({ code, length, data }: Command): string {
  const bytes = data.map((byte) => hexDigits(byte, 2));
  const rest = length > data.length ? [`… (${length} bytes)`] : [];
  return [COMMAND_NAMES[code] ?? hex(code, 2), ...bytes, ...rest].join(" ");
}
