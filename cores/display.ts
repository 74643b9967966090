/** The screen as the hardware divides it. What a cell's number means is on each machine's docs page. */
export interface CellGrid {
  columns: number;
  rows: number;
  /** The first cell's top left corner and a cell's size, in pixels of the display. */
  left: number;
  top: number;
  cellWidth: number;
  cellHeight: number;
  /** Read from the machine as it is now. */
  cell(column: number, row: number): number;
}

/** What lies behind a pixel. */
export interface PixelOrigin {
  /** Decoded for people: { ink: "red", flash: "on" }. */
  facts: Record<string, string>;
  /** The memory that decides its colour. */
  memory: { name: string; address: number; size: number; bank?: number }[];
  /** Where a host call drew it instead: the cycle at which that instruction began. */
  drawnAt?: number;
  /**
   * A number that changes just when the pixel's colour does, blinking aside. Each call reads the machine as it is then,
   * so a replay can find the write that gave the pixel its colour.
   */
  colour?(): number;
}

export interface Display {
  readonly width: number;
  readonly height: number;
  /** Opaque RGBA, row by row, as of the last `update`. */
  readonly pixels: Uint8ClampedArray;
  /**
   * Brings `pixels` up to date, and returns a counter that moves whenever they change. It never changes the machine.
   * A display with a beam shows its last whole frame; `instant` asks for video memory as it stands instead.
   */
  update(instant?: boolean): number;
  /** How many pixels at each side, and at top and bottom, may be cut off where space is short. */
  readonly margin?: { x: number; y: number };
  /** A display that is sent its picture over a wire calls this after each transfer. It is not part of the state. */
  onTransfer?: (() => void) | undefined;
  /** For now it only shows the text of the console, so a page that shows the console need not show it too. */
  readonly mirrorsConsole?: boolean;
  readonly grid?: CellGrid;
  /** The characters on the screen now, a string a row. Blinking text counts as shown. */
  text?(): string[];
  inspect?(x: number, y: number): PixelOrigin | undefined;
}

/** A pixel as one word of a `Uint32Array` over `Display.pixels`, from 0xRRGGBB. Hosts are little-endian. */
export function packPixel(rgb: number): number {
  return (0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | ((rgb >> 16) & 0xff)) >>> 0;
}

export function hasPixel({ width, height }: Display, x: number, y: number): boolean {
  return x >= 0 && x < width && y >= 0 && y < height;
}
