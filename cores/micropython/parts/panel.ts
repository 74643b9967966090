// A colour panel as its SPI port sees it. The ST7735, ST7789 and ILI9341 controllers share these commands.
// It keeps 16 bits of a pixel, not 18. Reads, partial mode, gamma and power settings have no effect.

import type { DeviceState } from "../../machine.ts";
import { hex, hexDigits } from "../../support/numerals.ts";
import type { Wired } from "../wiring/wired.ts";
import { BGR, chooseMount, HANDHELD_MOUNT, type Mount, MV, MX, MY, placeInMemory, type Window } from "./glass.ts";
import { Part, type Picture } from "./part.ts";

// biome-ignore format: a table
const Code = {
  NOP: 0x00, SWRESET: 0x01, SLPIN: 0x10, SLPOUT: 0x11, PTLON: 0x12, NORON: 0x13, INVOFF: 0x20, INVON: 0x21,
  GAMSET: 0x26, DISPOFF: 0x28, DISPON: 0x29, CASET: 0x2a, RASET: 0x2b, RAMWR: 0x2c, SCRLAR: 0x33, MADCTL: 0x36,
  VSCSAD: 0x37, COLMOD: 0x3a, FRMCTR1: 0xb1, FRMCTR2: 0xb2, FRMCTR3: 0xb3, INVCTR: 0xb4, DISSET5: 0xb6, PWCTR1: 0xc0,
  PWCTR2: 0xc1, PWCTR3: 0xc2, PWCTR4: 0xc3, PWCTR5: 0xc4, VMCTR1: 0xc5, GMCTRP1: 0xe0, GMCTRN1: 0xe1,
};
const COMMAND_NAMES: ReadonlyMap<number, string> = new Map(Object.entries(Code).map(([name, code]) => [code, name]));
/** The end of the window after a reset: as far as the memory goes. */
const WHOLE = 0xffff;
/** By the low three bits of COLMOD. */
const PIXEL_BITS: Readonly<Record<number, number>> = { 3: 12, 5: 16, 6: 18 };
const REMEMBERED_COMMANDS = 12;
const [REMEMBERED_BYTES, SHOWN_BYTES] = [6, 4];

interface Command {
  code: number;
  /** How many bytes of data it has had, and the first few. */
  length: number;
  data: number[];
}

interface Settings extends Window {
  awake: boolean;
  on: boolean;
  inverted: boolean;
  madctl: number;
  pixelBits: number;
  /** The band of rows that scrolls, and the row of memory at its top once it does. */
  scroll: { top: number; rows: number; start: number | null };
}

interface PanelState extends Settings {
  /** Chosen at the first pixel, by the commands that came before it. */
  mount: Mount | null;
  earlyCommands: number[];
  /** RGB565, row by row. */
  memory: Uint16Array;
  /** Where the next pixel goes, from the window's first corner. */
  column: number;
  row: number;
  /** The part of a pixel that has arrived. */
  bits: number;
  bitCount: number;
  /** The last one is still taking data. */
  recent: Command[];
}

function afterReset(): Settings {
  const scroll = { top: 0, rows: WHOLE, start: null };
  return {
    awake: false,
    on: false,
    inverted: false,
    madctl: 0,
    pixelBits: 18,
    columns: [0, WHOLE],
    rows: [0, WHOLE],
    scroll,
  };
}

function atPowerOn({ kind, sideways }: Wired): PanelState {
  const mount = kind === "st7735" && sideways ? HANDHELD_MOUNT : null;
  const progress = { column: 0, row: 0, bits: 0, bitCount: 0, recent: [] };
  return { ...afterReset(), mount, earlyCommands: [], memory: memoryOf(mount), ...progress };
}

function memoryOf(mount: Mount | null): Uint16Array {
  return new Uint16Array(mount ? mount.memory[0] * mount.memory[1] : 0);
}

export class Panel extends Part {
  override state: PanelState = atPowerOn(this.wired);

  get title(): string {
    const { mount } = this.state;
    return mount ? `${mount.controller.toUpperCase()} ${mount.size.join(" × ")}` : "Colour panel";
  }

  override get asFound(): Wired {
    const { mount } = this.state;
    return mount ? { ...this.wired, kind: mount.controller, size: mount.size } : this.wired;
  }

  override picture(): Picture | undefined {
    const { mount, awake, on, inverted, memory, scroll } = this.state;
    if (!mount) return undefined;
    const { size, offset, upright } = mount;
    const [columns, rows] = upright & MV ? [size[1], size[0]] : size;
    const place = (x: number, y: number): number => placeInMemory(x, y, upright, size, offset, mount.memory[0]);
    const band = Math.min(scroll.rows, mount.memory[1] - scroll.top) * mount.memory[0];
    const bandStart = scroll.top * mount.memory[0];
    const shift = scroll.start === null ? 0 : (((scroll.start * mount.memory[0] - bandStart) % band) + band) % band;
    const inversion = inverted === mount.inverted ? 0 : 0xffff;
    return {
      columns,
      rows,
      cell(x, y) {
        if (!awake || !on) return 0;
        const at = place(x, y);
        const scrolls = shift > 0 && at >= bandStart && at < bandStart + band;
        return memory[scrolls ? bandStart + ((at - bandStart + shift) % band) : at] ^ inversion;
      },
      held: (x, y) => memory[place(x, y)],
      facts: (x, y) => ({
        "panel column": `${place(x, y) % mount.memory[0]}`,
        "panel row": `${Math.floor(place(x, y) / mount.memory[0])}`,
      }),
    };
  }

  override reset(): void {
    Object.assign(this.state, afterReset(), { recent: [] });
    this.circuit.redraw();
  }

  override fromSpi(bytes: Uint8Array, isData: boolean): void {
    if (isData) this.data(bytes);
    else for (const byte of bytes) this.command(byte);
    this.circuit.redraw();
  }

  override whyBlank(): string | undefined {
    const { mount, awake, on } = this.state;
    if (!awake) return "the panel is asleep, because it has not received the command SLPOUT (0x11) since its reset";
    if (!on) return "the panel is switched off, because it has not received the command DISPON (0x29)";
    return mount ? undefined : "the panel has received no pixels; send them after the command RAMWR (0x2c)";
  }

  override inspect(): DeviceState[] {
    const { awake, on, inverted, madctl, pixelBits, recent, mount } = this.state;
    const { columns, rows } = mount ? this.windowIn(mount) : this.state;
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
      { name: `${mount?.controller.toUpperCase() ?? "Colour"} panel`, values },
      { name: "SPI commands", values: Object.fromEntries(commands) },
    ];
  }

  private command(code: number): void {
    const { state } = this;
    if (state.recent.push({ code, length: 0, data: [] }) > REMEMBERED_COMMANDS) state.recent.shift();
    if (!state.mount && !state.earlyCommands.includes(code)) state.earlyCommands.push(code);
    if (code === Code.RAMWR) {
      [state.column, state.row, state.bits, state.bitCount] = [0, 0, 0, 0];
    } else if (code === Code.SWRESET) {
      // Unlike the pin, the command leaves these two alone.
      Object.assign(state, afterReset(), { madctl: state.madctl, pixelBits: state.pixelBits });
    } else if (code === Code.SLPIN || code === Code.SLPOUT) state.awake = code === Code.SLPOUT;
    else if (code === Code.DISPOFF || code === Code.DISPON) state.on = code === Code.DISPON;
    else if (code === Code.INVOFF || code === Code.INVON) state.inverted = code === Code.INVON;
    else if (code === Code.NORON) state.scroll.start = null;
  }

  private data(bytes: Uint8Array): void {
    const { state } = this;
    const command = state.recent.at(-1);
    if (!command) return;
    for (let at = 0; at < bytes.length && command.data.length < REMEMBERED_BYTES; at++) {
      command.data.push(bytes[at]);
      this.takeParameter(command);
    }
    command.length += bytes.length;
    if (command.code !== Code.RAMWR || bytes.length === 0) return;
    if (!state.mount) {
      state.mount = chooseMount(this.wired, state);
      state.memory = memoryOf(state.mount);
    }
    this.takePixels(bytes, state.mount);
  }

  private takeParameter({ code, data }: Command): void {
    const { state } = this;
    if (code === Code.MADCTL) state.madctl = data[0];
    else if (code === Code.COLMOD) state.pixelBits = PIXEL_BITS[data[0] & 7] ?? state.pixelBits;
    if (data.length !== 2 && data.length !== 4) return;
    const index = data.length / 2 - 1;
    const number = (data[index * 2] << 8) | data[index * 2 + 1];
    if (code === Code.CASET || code === Code.RASET) (code === Code.CASET ? state.columns : state.rows)[index] = number;
    else if (code === Code.SCRLAR) state.scroll[index === 0 ? "top" : "rows"] = number;
    else if (code === Code.VSCSAD && index === 0) state.scroll.start = number;
  }

  /** The window as the controller takes it: an ST7735 ignores high bytes, and each clamps the ends to its memory. */
  private windowIn({ controller, memory, openEnded }: Mount): Window {
    const { madctl, columns, rows } = this.state;
    const mask = controller === "st7735" && !openEnded ? 0xff : 0xffff;
    const clamp = ([first, last]: [number, number], size: number): [number, number] => [
      first & mask,
      openEnded && last !== WHOLE ? last : Math.min(last & mask, size - 1),
    ];
    const [across, down] = madctl & MV && !openEnded ? [memory[1], memory[0]] : memory;
    return { columns: clamp(columns, across), rows: clamp(rows, down) };
  }

  private takePixels(bytes: Uint8Array, mount: Mount): void {
    const { state } = this;
    const { memory, madctl, pixelBits } = state;
    const { columns, rows } = this.windowIn(mount);
    const [width, height] = madctl & MV ? [mount.memory[1], mount.memory[0]] : mount.memory;
    const swapsColours = Boolean(madctl & BGR) !== mount.blueFirst;
    const size = pixelBits === 18 ? 24 : pixelBits;
    let { bits, bitCount } = state;
    let [column, row] = [columns[0] + state.column, rows[0] + state.row];
    for (let at = 0; at < bytes.length; at++) {
      bits = (bits << 8) | bytes[at];
      bitCount += 8;
      if (bitCount < size) continue;
      bitCount -= size;
      const colour = toRgb565(bits >> bitCount, pixelBits);
      bits &= (1 << bitCount) - 1;

      if (column < width && row < height) {
        const shown = swapsColours ? (colour << 11) | (colour & 0x07e0) | (colour >> 11) : colour;
        memory[placeInMemory(column, row, madctl, mount.memory)] = shown;
      }
      if (++column > columns[1]) {
        column = columns[0];
        if (++row > rows[1]) row = rows[0];
      }
    }
    [state.bits, state.bitCount, state.column, state.row] = [bits, bitCount, column - columns[0], row - rows[0]];
  }
}

function toRgb565(bits: number, pixelBits: number): number {
  if (pixelBits === 16) return bits;
  // Four bits are widened by repeating them.
  const rgb = pixelBits === 18 ? bits : (((bits & 0xf00) << 8) | ((bits & 0xf0) << 4) | (bits & 0xf)) * 0x11;
  return ((rgb >> 8) & 0xf800) | ((rgb >> 5) & 0x07e0) | ((rgb >> 3) & 0x001f);
}

function describe({ code, length, data }: Command): string {
  const bytes = data.slice(0, SHOWN_BYTES).map((byte) => hexDigits(byte, 2));
  const rest = length > bytes.length ? [`… (${length} bytes)`] : [];
  return [COMMAND_NAMES.get(code) ?? hex(code, 2), ...bytes, ...rest].join(" ");
}
