// Chooses the chip, the modules and the parts that are there from the start, from the options and the source.

import type { Options, OptionTable } from "../options.ts";
import { CHIPS, type ChipName, HANDHELD, HANDHELD_CONTROLS, type Wired } from "./wiring/wired.ts";

export const OPTIONS: OptionTable = {
  chip: { type: "choice", choices: Object.keys(CHIPS), help: "The board's chip. Default: detected" },
  wiring: { type: "texts", help: "Parts and their pins, such as `button pin=4 key=left`. Other parts are detected" },
  modules: {
    type: "choice",
    choices: ["auto", "basic", "full"],
    default: "auto",
    formerly: "basic",
    help: "`basic` has only the modules for the handheld, and `full` has all. `auto` uses `basic` if that is enough",
  },
  strict: {
    type: "boolean",
    help: "Raise the errors that a real board would, instead of giving a warning and continuing",
  },
  libraries: { type: "texts", help: "More folders to import from, and renamed modules such as `st7735=../tft.py`" },
  dataFiles: { type: "files", help: "Files that the program may open, besides those in its own folder" },
};

export interface Settings {
  chip: ChipName;
  modules: "basic" | "full";
  strict: boolean;
  parts: readonly Wired[];
}

/** The first sign that the source shows decides. Libraries for several chips mention them all, so names come last. */
const SIGNS: readonly [sign: RegExp, chip: ChipName, reason: string][] = [
  [/\bPin\( *["'](LED|GP)/, "pico", "names a pin as a Pico does"],
  [/\bADC\(0\)[\s\S]*\.read\(\)/, "esp8266", "reads ADC(0)"],
  [/\bPin\( *4[0-8]\b/, "esp32s3", "uses a pin above 39"],
  [/\bPin\( *3[2-9]\b|\bSPI\( *2\b|\bDAC\(|\.atten\(/, "esp32", ""],
  [/\b(import|from) +rp2\b|@rp2\.|\bSPI\( *0\b|\bTimer\(\)/, "pico", "uses what only a Pico has"],
  [/\.duty\(/, "esp32", ""],
  [/\.(duty_u16|read_u16|low|high)\(|\bPin\( *2[489]\b/, "pico", "is written as a Pico's programs are"],
  [/\bI2C\( *0\b.*\bPin\( *[01]\)|\bI2C\( *1\b.*\bPin\( *(2|6|14)\)/, "pico", "has I2C on a Pico's pins"],
  [/\b(pico|rp2040)\b/i, "pico", "mentions the Pico"],
  [/\besp8266\b/i, "esp8266", "mentions the ESP8266"],
];

const MAKES_A_BUS = /(SPI|I2C|NeoPixel|StateMachine) *\(/;
const HANDHELD_BUS = [/\bsck\w* *= *(?:[\w.]+\()?14\b/i, /\bmosi\w* *= *(?:[\w.]+\()?12\b/i];
/** With its bus, these show a game for the handheld: its DC and CS pins, its driver, and one of its buttons. */
const HANDHELD_GAME = [
  /\bPin\(15\b/,
  /\bPin\(2\b/,
  /\bimport st7735\b/,
  /\b(2[567]|3[2-59])\b.*\bPin\.IN\b|\bPin\(\w+, *Pin\.IN\b/,
];
const BEYOND_BASIC =
  /I2C|\b(ADC|DAC|RTC|WDT|Signal|u?asyncio|_thread|neopixel|network|espnow|esp|esp32|dht|st7789|ssd1306|time_pulse_us|deepsleep|statvfs|DRIVE_\d)\b|@micropython\.|Timer\(-|\bPin\((?!(?:2|1[2-59]|2[567]|3[2-59])\b)\d/;

/** `described` are the parts that the user has given, and `diagramChip` is the chip in their diagram. */
export function chooseSettings(
  source: string,
  options: Options,
  described: readonly Wired[],
  diagramChip: ChipName | undefined,
): { settings: Settings; notes: string[] } {
  const code = source.replace(/#.*/g, "");
  const hasHandheldBus = HANDHELD_BUS.every((sign) => sign.test(code));
  const [, signed = "esp32", reason = ""] = (!hasHandheldBus && SIGNS.find(([sign]) => sign.test(code))) || [];
  const given = (options.chip as ChipName | undefined) ?? diagramChip;
  const chip = given ?? signed;
  const notes = !given && reason ? [`picked chip: ${chip}, because the source ${reason}`] : [];

  const strict = options.strict === true;
  const isHandheldGame = hasHandheldBus && HANDHELD_GAME.every((sign) => sign.test(code));
  const needsFull = chip !== "esp32" || strict || described.length > 0 || BEYOND_BASIC.test(code);
  const modules =
    options.modules === "basic" || (options.modules === "auto" && isHandheldGame && !needsFull) ? "basic" : "full";
  if (modules === "basic")
    return { settings: { chip, modules, strict, parts: described.length > 0 ? described : HANDHELD }, notes };

  const mayBeHandheld = chip === "esp32" && described.length === 0 && (hasHandheldBus || !MAKES_A_BUS.test(code));
  const parts = mayBeHandheld
    ? HANDHELD_CONTROLS.map((part) => ({ ...part, guessed: true, presumed: true }))
    : described;
  return { settings: { chip, modules, strict, parts }, notes };
}
