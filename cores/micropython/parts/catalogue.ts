import type { Kind, Wired } from "../wiring/wired.ts";
import { Button } from "./button.ts";
import { Buzzer } from "./buzzer.ts";
import { Joystick } from "./joystick.ts";
import { Knob } from "./knob.ts";
import { Led } from "./led.ts";
import { Oled } from "./oled.ts";
import { Panel } from "./panel.ts";
import type { Circuit, Part } from "./part.ts";
import { Strip } from "./strip.ts";

const PARTS: Readonly<Record<Kind, new (wired: Wired, circuit: Circuit) => Part>> = {
  st7735: Panel,
  st7789: Panel,
  ili9341: Panel,
  panel: Panel,
  ssd1306: Oled,
  sh1106: Oled,
  neopixel: Strip,
  button: Button,
  joystick: Joystick,
  knob: Knob,
  buzzer: Buzzer,
  led: Led,
};

/** The part is as at power-on. */
export function makePart(wired: Wired, circuit: Circuit): Part {
  return new PARTS[wired.kind](wired, circuit);
}
