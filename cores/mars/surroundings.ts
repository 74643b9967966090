import type { Display } from "../display.ts";
import type { DeviceState } from "../machine.ts";
import { BitmapDisplay, type BitmapSettings } from "./devices/bitmap-display.ts";
import { TerminalDisplay } from "./devices/terminal-display.ts";
import { TextDisplay } from "./devices/text-display.ts";
import { screenOf, type TextScreen } from "./devices/text-screen.ts";
import { contains } from "./memory-map.ts";
import type { Guest } from "./services/guest.ts";
import type { Services } from "./services/service.ts";

/** What stands round the CPU besides the console and the keyboard, which are always there. The option `host` picks it. */
export interface Surroundings {
  readonly display: Display;
  readonly services?: Services;
  readonly textDisplay?: TextDisplay;
  devices?(): DeviceState[];
  snapshot?(): object;
  restore?(state: object): void;
}

export function withConsole(guest: Guest): Surroundings {
  return { display: new TerminalDisplay(consoleScreen(guest)) };
}

export function withTerminal(guest: Guest): Surroundings {
  const textDisplay = new TextDisplay(guest);
  const otherwise = consoleScreen(guest);
  return { textDisplay, display: new TerminalDisplay(() => textDisplay.screen ?? otherwise()) };
}

export function withBitmap(guest: Guest, bitmap: BitmapSettings): Surroundings {
  // A picture at the devices' address lies over the text display's registers.
  const textDisplay = contains(guest.memory.layout.devices, bitmap.baseAddress) ? undefined : new TextDisplay(guest);
  const display = new BitmapDisplay(guest.memory, bitmap, () => [...(textDisplay?.screen?.lines ?? [])]);
  return { textDisplay, display, devices: () => [display.describe()] };
}

/** The console's last lines, laid out again only when it has changed. */
function consoleScreen({ console }: Guest): () => TextScreen {
  let text = "";
  let screen: TextScreen | undefined;
  return () => {
    if (!screen || console.text !== text) screen = screenOf(console.text);
    text = console.text;
    return screen;
  };
}
