import { start } from "../../testing/start.ts";
import { micropython } from "../backend.ts";

export const CYCLES_PER_MS = 240_000;

/** Python that leaves `tft` ready to draw on, upright. */
export const PANEL = `from machine import Pin, SPI
import st7735
spi = SPI(2, baudrate=26000000, sck=Pin(14), mosi=Pin(12))
tft = st7735.ST7735(spi, 128, 160, dc=Pin(15, Pin.OUT), reset=Pin(13, Pin.OUT), cs=Pin(2, Pin.OUT), rotation=3)
tft.initr()
`;

export function boot(source, setup = {}) {
  return start(micropython, source, { name: "main.py", ...setup });
}

export function pass(machine, ms) {
  machine.runUntil(machine.cycles + ms * CYCLES_PER_MS);
  return machine;
}

/** The machine after the program has ended, or after `ms`. */
export async function run(source, { ms = 5000, ...setup } = {}) {
  return pass(await boot(source, setup), ms);
}

/** What a program that ends normally prints, without the last line end. */
export async function output(source, setup = {}) {
  const machine = await run(source, setup);
  if (machine.status !== "exited")
    throw new Error(`${machine.status} ${machine.fault?.message}\n${machine.console.text}`);
  return machine.console.text.trimEnd();
}
