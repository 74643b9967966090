// What is on which pins, as plain data.

export const PIN_COUNT = 49;
export const MOST_LEDS = 4096;
/** Of an analogue input. */
export const [HALF_SCALE, FULL_SCALE] = [2048, 4095];
export const OLED_ADDRESS = 0x3c;

export const CHIPS = { esp32: "ESP32", esp32s3: "ESP32-S3", esp32c6: "ESP32-C6", pico: "Pico", esp8266: "ESP8266" };
export type ChipName = keyof typeof CHIPS;

export type PanelKind = "st7735" | "st7789" | "ili9341";
/** `panel` is a colour panel whose controller is to be worked out. */
export type Kind =
  PanelKind | "panel" | "ssd1306" | "sh1106" | "neopixel" | "button" | "joystick" | "knob" | "buzzer" | "led";
export type Size = readonly [columns: number, rows: number];

/** One part. docs/micropython.md says which settings each kind has. */
export interface Wired {
  kind: Kind;
  /** GPIO numbers, by the part's name for each. A part with one calls it `pin`. */
  pins: Record<string, number>;
  /** It was worked out, and gives way if the program turns out to use the pin for something else. */
  guessed?: boolean;
  /** It is there only because the program may be for the handheld. */
  presumed?: boolean;
  size?: Size;
  /** It is mounted as the handheld's panel is. */
  sideways?: boolean;
  address?: number;
  count?: number;
  columns?: number;
  serpentine?: boolean;
  key?: string;
  /** Its key is only one that was free, and gives way to a button that is named for that key. */
  unnamed?: boolean;
  /** The level that a pressed button gives. */
  pressed?: number;
  /** The reading with no key down, and with each key. */
  rest?: number;
  readings?: Record<string, number>;
  less?: string;
  more?: string;
}

const HANDHELD_BUTTONS = { left: 39, up: 34, down: 35, right: 32, a: 26, b: 27, m1: 33, m2: 25 };
export const HANDHELD_PANEL = { sck: 14, mosi: 12, dc: 15, reset: 13, cs: 2 };
export const HANDHELD_KEYS = Object.keys(HANDHELD_BUTTONS);
/** For buttons whose names say nothing, in the order in which they are given out. */
const SPARE_KEYS = ["a", "b", "x", "y", ..."123456789"];
export const KEYS = [...new Set([...HANDHELD_KEYS, "start", "select", "home", "menu", ...SPARE_KEYS])];

export const HANDHELD_CONTROLS: readonly Wired[] = [
  ...Object.entries(HANDHELD_BUTTONS).map(([key, pin]): Wired => ({ kind: "button", pins: { pin }, key })),
  { kind: "buzzer", pins: { pin: 19 } },
];

/** The ESP32 that JarutEx's Simple Tetris was written for. */
export const HANDHELD: readonly Wired[] = [
  { kind: "st7735", pins: HANDHELD_PANEL, sideways: true },
  ...HANDHELD_CONTROLS,
];

export function keysOf({ key, readings = {}, less, more }: Wired): string[] {
  return [key, less, more, ...Object.keys(readings)].filter((each) => each !== undefined);
}

export function spareKey(parts: readonly Wired[]): string | undefined {
  const taken = parts.flatMap(keysOf);
  return SPARE_KEYS.find((key) => !taken.includes(key));
}
