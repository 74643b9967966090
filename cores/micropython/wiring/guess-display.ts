// Finds the display on an SPI bus. Every driver begins with a command, so DC is the first output to go from low at one
// write to high at a later one. Until then the writes are kept, to be given to the display once it is attached.

import type { Pins } from "../devices/pins.ts";
import { HANDHELD_PANEL, type Wired } from "./wired.ts";

/** Drivers show their DC within about 32 short writes. */
const [KEPT_WRITES, KEPT_BYTES] = [256, 1024];
/** An OLED's driver begins by switching it off or on, or by choosing its first page. */
const OLED_FIRST_COMMANDS = [0xae, 0xaf, 0xb0];

/** A bus that has been written to, and has no display yet. */
export interface UnclaimedBus {
  sck: number;
  mosi: number;
  writes: { low: number[]; bytes: number[] }[];
}

export interface Found {
  wired: Wired;
  /** The writes before this one. */
  earlier: { bytes: Uint8Array; isData: boolean }[];
}

/** Takes note of a write, unless that write shows where DC is. */
export function guessDisplay(bus: UnclaimedBus, bytes: Uint8Array, pins: Pins): Found | undefined {
  const { sck, mosi, writes } = bus;
  const high = pins.outputsAt(1).filter((pin) => pin !== sck && pin !== mosi);
  const dc = writes.flatMap(({ low }) => low).find((pin) => high.includes(pin));
  if (dc === undefined) {
    if (writes.length === KEPT_WRITES) writes.pop();
    writes.push({ low: pins.outputsAt(0), bytes: [...bytes.subarray(0, KEPT_BYTES)] });
    return undefined;
  }
  const earlier = writes.map(({ low, bytes }) => ({ bytes: Uint8Array.from(bytes), isData: !low.includes(dc) }));
  const firstCommand = earlier.find(({ isData }) => !isData)?.bytes[0] ?? 0;
  if (OLED_FIRST_COMMANDS.includes(firstCommand))
    return { wired: { kind: "ssd1306", pins: { sck, mosi, dc } }, earlier };
  if (sck !== HANDHELD_PANEL.sck || mosi !== HANDHELD_PANEL.mosi || dc !== HANDHELD_PANEL.dc)
    return { wired: { kind: "panel", pins: { sck, mosi, dc } }, earlier };
  const { cs, reset } = HANDHELD_PANEL;
  const selects = writes.every(({ low }) => low.includes(cs));
  return {
    wired: { kind: "panel", pins: { sck, mosi, dc, reset, ...(selects ? { cs } : {}) }, sideways: true },
    earlier,
  };
}
