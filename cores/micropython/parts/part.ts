import type { DeviceState } from "../../machine.ts";
import type { Chip } from "../devices/chip.ts";
import type { Pins } from "../devices/pins.ts";
import type { Wired } from "../wiring/wired.ts";

/** What a part needs of the board that it is on. */
export interface Circuit {
  readonly chip: Chip;
  readonly pins: Pins;
  readonly parts: readonly Part[];
  isDown(key: string): boolean;
  /** The picture may have changed. */
  redraw(): void;
}

/** What a display shows, as of the last `redraw`. */
export interface Picture {
  columns: number;
  rows: number;
  /** A cell is an LED, and 0xRRGGBB. Otherwise it is a pixel, and RGB565. */
  ofLeds?: boolean;
  cell(column: number, row: number): number;
  /** What was last sent for a cell, where that may differ from what is shown. */
  held?(column: number, row: number): number;
  facts(column: number, row: number): Record<string, string>;
}

/** Something on the chip's pins. A snapshot holds its `wired` and its `state`, from which it is made again. */
export abstract class Part {
  readonly wired: Wired;
  state: unknown = null;
  /** For people: "SSD1306 128 × 64". */
  abstract readonly title: string;
  protected readonly circuit: Circuit;

  constructor(wired: Wired, circuit: Circuit) {
    this.wired = wired;
    this.circuit = circuit;
  }

  /** `wired`, with whatever the part has worked out since. */
  get asFound(): Wired {
    return this.wired;
  }

  /** It is pressed, lit or sounding. */
  get active(): boolean {
    return false;
  }

  /** Its pin has a new level or PWM setting. */
  pinChanged?(): void;
  /** Its reset pin has gone low. */
  reset?(): void;
  /** Called once as it is attached, and then whenever a key has gone down or up. */
  keysChanged?(): void;
  /** Its voltage, from 0 to 4095. Undefined while it is not switched to its pin. */
  reading?(): number | undefined;
  fromSpi?(bytes: Uint8Array, isData: boolean): void;
  /** One transaction, without the address. */
  fromI2c?(bytes: Uint8Array): void;
  fromOneWire?(bytes: Uint8Array, bytesEach: number): void;
  picture?(): Picture | undefined;
  /** A lower-case clause. */
  whyBlank?(): string | undefined;
  inspect?(): DeviceState[];
}
