import type { Display } from "../display.ts";
import type { DeviceState, MachineDescription } from "../machine.ts";
import { blankScreenClues } from "./blank-screen.ts";
import { BitmapDisplay, type BitmapSettings } from "./devices/bitmap-display.ts";
import { LabCounter, LabKeypad } from "./devices/digital-lab.ts";
import { Keyboard } from "./devices/keyboard.ts";
import { LabDisplay, labDigits } from "./devices/lab-display.ts";
import { TerminalDisplay } from "./devices/terminal-display.ts";
import { TextDisplay } from "./devices/text-display.ts";
import { Timer } from "./devices/timer.ts";
import type { Tool } from "./devices/tool.ts";
import { contains } from "./memory-map.ts";
import type { Guest } from "./services/guest.ts";
import type { Services } from "./services/service.ts";

/** The display and devices around the CPU. The console is always there too. The option `host` picks it. */
export interface Surroundings {
  readonly display: Display;
  /** The first to interrupt comes first. */
  readonly tools: readonly Tool[];
  /** Where its keys are not those of MARS's keyboard. */
  readonly keys?: Partial<Pick<MachineDescription, "keys" | "keyAliases" | "keyboard">>;
  readonly services?: Services;
  devices?(): DeviceState[];
  blankScreenClues?(): string[];
  snapshot?(): object;
  restore?(state: object): void;
}

/** The hosts that MARS and RARS both have, each named for what it shows. */
export const COMMON_HOSTS = ["console", "bitmap", "terminal", "lab"] as const;
export type CommonHost = (typeof COMMON_HOSTS)[number];

export interface ToolSettings {
  bitmap: BitmapSettings;
  /** The host `lab` has it anyway. */
  digitalLab: boolean;
  timer: boolean;
}

export function commonSurroundings(guest: Guest, host: CommonHost, settings: ToolSettings): Surroundings {
  const { memory } = guest;
  const tools: Tool[] = [new Keyboard(memory)];
  // A picture at the devices' address lies over the text display's registers.
  const covered = host === "bitmap" && contains(memory.layout.devices, settings.bitmap.baseAddress);
  const textDisplay = host === "console" || covered ? undefined : new TextDisplay(guest);
  if (textDisplay) tools.push(textDisplay);
  const keypad = new LabKeypad(memory);
  if (host === "lab" || settings.digitalLab) tools.push(labDigits(memory), keypad, new LabCounter(guest));
  if (settings.timer) tools.push(new Timer(guest));

  const shared = { tools, blankScreenClues: () => blankScreenClues(memory, host, settings.bitmap) };
  if (host === "lab") return { ...shared, display: new LabDisplay(memory, keypad) };
  if (host === "bitmap") {
    const display = new BitmapDisplay(memory, settings.bitmap, () => [...(textDisplay?.screen?.lines ?? [])]);
    return { ...shared, display, devices: () => [display.describe()] };
  }
  return { ...shared, display: new TerminalDisplay(guest.console, textDisplay) };
}
