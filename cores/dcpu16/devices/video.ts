/** What the two displays have in common, and the fixed one of the 1.1 machine. */
import type { DeviceState } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import type { Computer, Peripheral } from "./device.ts";

export const COLUMNS = 32;
export const ROWS = 12;
export const SCREEN_ADDRESS = 0x8000;
export const FONT_ADDRESS = 0x8180;
export const BORDER_ADDRESS = 0x8280;

/** The CGA colours, as 0x0rgb. */
export const PALETTE: readonly number[] = [
  0x000, 0x00a, 0x0a0, 0x0aa, 0xa00, 0xa0a, 0xa50, 0xaaa, 0x555, 0x55f, 0x5f5, 0x5ff, 0xf55, 0xf5f, 0xff5, 0xfff,
];

/** Where the picture comes from. Address 0 means a dark screen, or the built-in font or palette. */
export interface VideoMap {
  screen: number;
  font: number;
  palette: number;
  /** A palette entry. */
  border: number;
  borderAddress?: number;
}

export interface Video extends Peripheral {
  readonly map: VideoMap;
}

/** The display of April 2012, before there were devices: cells, font and border at fixed places in RAM. */
export class MappedVideo implements Video {
  state = {};
  private readonly computer: Computer;
  /** A taller screen lies over the place of the font. */
  private readonly font: number;

  constructor(computer: Computer, rows: number) {
    this.font = rows > ROWS ? 0 : FONT_ADDRESS;
    this.computer = computer;
  }

  get map(): VideoMap {
    const border = this.computer.cells[BORDER_ADDRESS] & 15;
    return { screen: SCREEN_ADDRESS, font: this.font, palette: 0, border, borderAddress: BORDER_ADDRESS };
  }

  inspect(): DeviceState {
    return describeVideo("Display", this.map);
  }
}

export function describeVideo(name: string, { screen, font, palette, border }: VideoMap): DeviceState {
  const at = (address: number, otherwise: string): string => (address === 0 ? otherwise : hex(address, 4));
  return {
    name,
    values: {
      screen: at(screen, "off"),
      font: at(font, "built in"),
      palette: at(palette, "built in"),
      border: String(border),
    },
  };
}
