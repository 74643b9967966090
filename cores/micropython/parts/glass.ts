// The glass of a colour panel: which part of the controller's memory it shows, and which way up it is held.
// No command tells either, so both are worked out from how the driver has set the panel up by its first pixel.

import type { PanelKind, Size, Wired } from "../wiring/wired.ts";

/** The bits of MADCTL. */
export const [MY, MX, MV, BGR] = [0x80, 0x40, 0x20, 0x08];

/** First and last. */
export interface Window {
  columns: [number, number];
  rows: [number, number];
}

interface Glass {
  size: Size;
  memory: Size;
  /** Its first column and row in the memory. */
  offset: Size;
}

export interface Mount extends Glass {
  controller: PanelKind;
  /** The MADCTL with which the picture is upright, and the settings with which its colours are true. */
  upright: number;
  blueFirst: boolean;
  inverted: boolean;
  /** A window may reach past the memory, and the pixels there are dropped. */
  openEnded?: boolean;
}

interface Setup extends Window {
  madctl: number;
  inverted: boolean;
  earlyCommands: readonly number[];
}

const PLAIN: Glass = { size: [128, 160], memory: [128, 160], offset: [0, 0] };
const GREEN_TAB: Glass = { size: [128, 160], memory: [132, 162], offset: [2, 1] };
const SMALL_SQUARE: Glass = { size: [128, 128], memory: [132, 132], offset: [2, 1] };
const NARROW: Glass = { size: [80, 160], memory: [132, 162], offset: [26, 1] };
const OTHER_NARROW: Glass = { size: [80, 160], memory: [128, 160], offset: [24, 0] };
const LARGE: Glass = { size: [240, 320], memory: [240, 320], offset: [0, 0] };
const LARGE_SQUARE: Glass = { ...LARGE, size: [240, 240] };
const STICK: Glass = { ...LARGE, size: [135, 240], offset: [52, 40] };

/** Power and timing commands that only these two controllers have. */
const ILI9341_COMMANDS = [0xcf, 0xed, 0xe8, 0xcb];
const ST7789_COMMANDS = [0xb7, 0xbb, 0xd0];

/** The handheld's glass lies on its side, whatever the program does. */
export const HANDHELD_MOUNT: Mount = {
  ...PLAIN,
  controller: "st7735",
  upright: MY | MV,
  blueFirst: false,
  inverted: false,
  openEnded: true,
};

/** MV swaps column and row, and then MX and MY mirror them within `size`. */
export function placeInMemory(
  column: number,
  row: number,
  madctl: number,
  size: Size,
  offset: Size = PLAIN.offset,
  stride = size[0],
): number {
  const across = madctl & MV ? row : column;
  const down = madctl & MV ? column : row;
  const x = madctl & MX ? size[0] - 1 - across : across;
  const y = madctl & MY ? size[1] - 1 - down : down;
  return (offset[1] + y) * stride + offset[0] + x;
}

export function chooseMount({ kind, size, sideways }: Wired, setup: Setup): Mount {
  const { madctl, inverted } = setup;
  // From here on, columns run along the short side.
  const window = madctl & MV ? { columns: setup.rows, rows: setup.columns } : setup;
  const controller = kind === "panel" ? controllerOf(setup.earlyCommands, window) : (kind as PanelKind);
  const likely = controller === "st7735" ? smallGlasses(window) : largeGlasses(window, madctl);
  const wanted = size ?? (controller === "ili9341" ? LARGE.size : undefined);
  const glass = likely.find((each) => String(each.size) === String(wanted)) ?? likely[0];
  if (sideways && glass === PLAIN) return HANDHELD_MOUNT;

  // Each of the three bits mirrors the picture, and an ILI9341's glass is mirrored to begin with.
  const mirrorings = [MY, MX, MV].filter((bit) => madctl & bit).length + Number(controller === "ili9341");
  const upright = mirrorings % 2 === 0 ? madctl : madctl ^ (madctl & MV ? MX : MY);
  return { ...glass, controller, upright, blueFirst: Boolean(madctl & BGR), inverted };
}

function controllerOf(commands: readonly number[], { columns, rows }: Window): PanelKind {
  if (commands.some((code) => ILI9341_COMMANDS.includes(code))) return "ili9341";
  if (commands.some((code) => ST7789_COMMANDS.includes(code))) return "st7789";
  // Beyond an ST7735's memory. Ends past any memory come from a driver that puts rubbish in the high bytes.
  const [right, bottom] = [columns[1], rows[1]];
  return Math.max(right, bottom) > GREEN_TAB.memory[1] && right <= 240 && bottom <= 320 ? "st7789" : "st7735";
}

/** The likeliest comes first. */
function smallGlasses({ columns, rows }: Window): Glass[] {
  const [left, right, top, bottom] = [...columns, ...rows].map((address) => address & 0xff);
  const narrow = left === 24 ? OTHER_NARROW : NARROW;
  const others = [PLAIN, narrow, SMALL_SQUARE];
  if ((left === 24 || left === 26) && top <= 2) return [narrow, ...others];
  if (left !== 2 || right !== 129 || top > 3) return others;
  return [bottom - top === 127 ? SMALL_SQUARE : GREEN_TAB, GREEN_TAB, ...others];
}

function largeGlasses({ columns: [left], rows: [top, bottom] }: Window, madctl: number): Glass[] {
  const skipsRows = top === 80 && bottom >= 319;
  // A driver that mirrors the rows and does not skip any is for glass at the far end of the memory.
  const square: Glass = { ...LARGE_SQUARE, offset: [0, skipsRows === Boolean(madctl & MY) ? 0 : 80] };
  const others = [LARGE, square, STICK];
  if (left === 52 || left === 53 || top === 40) return [STICK, ...others];
  return bottom <= 240 || skipsRows ? [square, ...others] : others;
}
