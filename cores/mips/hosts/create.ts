import { BitmapDisplay, type BitmapSettings } from "../../mars/devices/bitmap-display.ts";
import { TerminalDisplay } from "../../mars/devices/terminal-display.ts";
import { TextDisplay } from "../../mars/devices/text-display.ts";
import { screenOf, type TextScreen } from "../../mars/devices/text-screen.ts";
import { contains } from "../../mars/memory-map.ts";
import type { Guest } from "../../mars/services/guest.ts";
import { TetrisHost } from "../tetris/services.ts";
import type { Host, HostName } from "./host.ts";

export interface HostSettings {
  host: HostName;
  bitmap: BitmapSettings;
  /** The ids of the first Tetris blocks. */
  blocks: readonly number[];
}

export function createHost({ host, bitmap, blocks }: HostSettings, guest: Guest, seed: number): Host {
  switch (host) {
    case "console":
      return { display: new TerminalDisplay(consoleScreen(guest)) };
    case "terminal": {
      const textDisplay = new TextDisplay(guest);
      const otherwise = consoleScreen(guest);
      return { textDisplay, display: new TerminalDisplay(() => textDisplay.screen ?? otherwise()) };
    }
    case "bitmap": {
      // A picture at the devices' address lies over the text display's registers.
      const textDisplay = contains(guest.memory.layout.devices, bitmap.baseAddress)
        ? undefined
        : new TextDisplay(guest);
      const display = new BitmapDisplay(guest.memory, bitmap, () => [...(textDisplay?.screen?.lines ?? [])]);
      return { textDisplay, display, devices: () => [display.describe()] };
    }
    case "tetris":
      return new TetrisHost(seed, blocks);
  }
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
