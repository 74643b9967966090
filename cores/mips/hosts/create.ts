import { Keyboard } from "../../mars/devices/keyboard.ts";
import type { Guest } from "../../mars/services/guest.ts";
import { commonSurroundings, type Surroundings, type ToolSettings } from "../../mars/surroundings.ts";
import { TetrisGame } from "../tetris/services.ts";
import type { HostName } from "./host.ts";

export interface HostSettings extends ToolSettings {
  host: HostName;
  /** The ids of the first Tetris blocks. */
  blocks: readonly number[];
}

export function surround(guest: Guest, settings: HostSettings, seed: number): Surroundings {
  const { host, blocks } = settings;
  if (host === "tetris") return new TetrisGame(seed, blocks, [new Keyboard(guest.memory)]);
  return commonSurroundings(guest, host, settings);
}
