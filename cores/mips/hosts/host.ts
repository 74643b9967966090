import type { Display } from "../../display.ts";
import type { DeviceState } from "../../machine.ts";
import type { TextDisplay } from "../../mars/devices/text-display.ts";
import type { Services } from "../../mars/services/service.ts";

export const HOST_NAMES = ["console", "tetris", "bitmap", "terminal"] as const;
export type HostName = (typeof HOST_NAMES)[number];

/** What stands round the CPU besides the console and the keyboard, which are always there. */
export interface Host {
  readonly display: Display;
  readonly services?: Services;
  readonly textDisplay?: TextDisplay;
  devices?(): DeviceState[];
  snapshot?(): object;
  restore?(state: object): void;
}
