// A part as the option `wiring` gives it, such as "button pin=4 key=left": reading that, and writing it.

import { didYouMean, listOf } from "../../support/suggest.ts";
import { FULL_SCALE, HANDHELD, KEYS, type Kind, MOST_LEDS, PIN_COUNT, type Wired } from "./wired.ts";

export class WiringError extends Error {}

interface Form {
  /** It needs all the pins of one of these. */
  needs: string[][];
  settings: string[];
}

const SPI = ["sck", "mosi", "dc"];
const PANEL: Form = { needs: [SPI], settings: ["cs", "reset", "size"] };
const OLED: Form = { needs: [["scl", "sda"], SPI], settings: ["cs", "reset", "address"] };
const onePin = (...settings: string[]): Form => ({ needs: [["pin"]], settings });
const FORMS: Readonly<Record<Kind, Form>> = {
  st7735: PANEL,
  st7789: PANEL,
  ili9341: PANEL,
  panel: PANEL,
  ssd1306: OLED,
  sh1106: OLED,
  neopixel: onePin("count", "columns", "serpentine"),
  button: onePin("key", "pressed"),
  joystick: onePin("supply", "rest", ...KEYS),
  knob: onePin("rest", "less", "more"),
  buzzer: onePin(),
  led: onePin(),
};
const PIN_NAMES = [...SPI, "cs", "reset", "scl", "sda", "pin", "supply"];
const RANGES = { address: [0, 127], count: [1, MOST_LEDS], columns: [1, 256], pressed: [0, 1], rest: [0, FULL_SCALE] };
const SMALL_SIZES = ["128x160", "128x128", "80x160"];
const LARGE_SIZES = ["240x320", "240x240", "135x240"];
const SIZES: Partial<Record<Kind, string[]>> = { st7735: SMALL_SIZES, st7789: LARGE_SIZES, ili9341: ["240x320"] };

/** Throws a `WiringError`. */
export function readParts(text: string): readonly Wired[] {
  const [first, ...words] = text.trim().toLowerCase().split(/\s+/);
  const kind = oneOf(first, ["handheld", ...Object.keys(FORMS)], "a part") as Kind | "handheld";
  if (kind === "handheld") {
    if (words.length > 0) throw new WiringError("`handheld` has no settings");
    return HANDHELD;
  }
  const { needs, settings } = FORMS[kind];
  const wired: Wired = { kind, pins: {}, ...(kind === "knob" ? { less: "left", more: "right" } : {}) };
  for (const word of words) {
    const [name, value] = word.split("=");
    if (!value) throw new WiringError(`write each setting as name=value with no spaces, not as \`${word}\``);
    set(wired, oneOf(name, [...needs.flat(), ...settings], `a setting of ${kind}`), value);
  }
  if (!needs.some((pins) => pins.every((name) => name in wired.pins)))
    throw new WiringError(`${kind} needs ${needs.map((pins) => listOf(pins, "and")).join(", or ")}`);
  if (kind === "button" && !wired.key) throw new WiringError("button needs a key, such as key=left");
  return [wired];
}

export function describePart(wired: Wired): string {
  const { kind, pins, size, readings } = wired;
  const given = Object.entries({ ...wired, size: size?.join("x"), ...readings });
  const settings = given.filter(([name, value]) => value !== undefined && FORMS[kind].settings.includes(name));
  return [kind, ...[...Object.entries(pins), ...settings].map(([name, value]) => `${name}=${value}`)].join(" ");
}

function set(wired: Wired, name: string, value: string): void {
  const number = ([min, max]: number[]): number => {
    if (Number.isInteger(Number(value)) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new WiringError(`${name} must be a whole number from ${min} to ${max}, not \`${value}\``);
  };
  if (PIN_NAMES.includes(name)) wired.pins[name] = number([0, PIN_COUNT - 1]);
  else if (name === "key" || name === "less" || name === "more") wired[name] = oneOf(value, KEYS, "a key");
  else if (name === "serpentine") wired.serpentine = oneOf(value, ["true", "false"], "true or false") === "true";
  else if (name === "size") {
    const sizes = SIZES[wired.kind] ?? [...SMALL_SIZES, ...LARGE_SIZES];
    const [columns, rows] = oneOf(value, sizes, `a size of ${wired.kind}`).split("x").map(Number);
    wired.size = [columns, rows];
  } else if (name in RANGES) wired[name as keyof typeof RANGES] = number(RANGES[name as keyof typeof RANGES]);
  else wired.readings = { ...wired.readings, [name]: number(RANGES.rest) };
}

function oneOf(word: string, choices: readonly string[], what: string): string {
  if (choices.includes(word)) return word;
  throw new WiringError(`\`${word}\` is not ${what}; ${didYouMean(word, choices) ?? `use ${listOf(choices, "or")}`}`);
}
