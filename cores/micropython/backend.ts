import type { Backend } from "../backend.ts";
import { gather, toProgram } from "./build.ts";
import { python } from "./language.ts";
import { OPTIONS } from "./settings.ts";

const TEMPLATE = `# Greets you on the panel, and lights a square while button A is down.
import time
from machine import Pin, SPI
import st7735
import vga1_16x16 as font

spi = SPI(2, baudrate=26_000_000, sck=Pin(14), mosi=Pin(12))
tft = st7735.ST7735(spi, 128, 160, dc=Pin(15, Pin.OUT), reset=Pin(13, Pin.OUT), cs=Pin(2, Pin.OUT), rotation=3)
tft.initr()
tft.text(font, "Hello!", 32, 32, st7735.YELLOW)

button_a = Pin(26, Pin.IN, Pin.PULL_UP)  # reads 0 while it is pressed
while True:
    tft.fill_rect(64, 72, 32, 32, st7735.BLUE if button_a.value() else st7735.CYAN)
    time.sleep_ms(20)
`;

/** An import, or the head of a function or a loop. */
const OWN_LINE = /^\s*(?:import [a-z_]|from [\w.]+ import |def \w+\(|(?:while|for \w+ in) [^;]+:\s*$)/;

export const micropython: Backend = {
  id: "micropython",
  title: "MicroPython board",
  options: OPTIONS,
  extensions: [".py"],
  language: python,
  template: TEMPLATE,
  recognise: (lines) => lines.filter((line) => OWN_LINE.test(line)).length,
  assemble: gather,
  toProgram,
};
