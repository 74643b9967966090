import type { BitmapSettings } from "../../mars/devices/bitmap-display.ts";
import type { Guest } from "../../mars/services/guest.ts";
import { type Surroundings, withBitmap, withConsole, withTerminal } from "../../mars/surroundings.ts";
import { TetrisGame } from "../tetris/services.ts";
import type { HostName } from "./host.ts";

export interface HostSettings {
  host: HostName;
  bitmap: BitmapSettings;
  /** The ids of the first Tetris blocks. */
  blocks: readonly number[];
}

export function surround(guest: Guest, { host, bitmap, blocks }: HostSettings, seed: number): Surroundings {
  if (host === "tetris") return new TetrisGame(seed, blocks);
  if (host === "bitmap") return withBitmap(guest, bitmap);
  return host === "terminal" ? withTerminal(guest) : withConsole(guest);
}
