import { launch } from "../../index.ts";
import { Autoplay, type Game } from "../autoplay.ts";
import { timeOf } from "../timing.ts";

/** The time in ms of each round in which every game runs one frame and makes its picture. */
async function timeFrames(games: readonly Game[], rounds: number): Promise<number[]> {
  const players = await Promise.all(games.map(async ({ request, keys }) => new Autoplay(await launch(request), keys)));
  return Array.from({ length: rounds }, () =>
    timeOf(() => {
      for (const player of players) {
        player.frame();
        player.emulator.machine.display.update();
      }
    }),
  );
}

export interface FramesPage {
  timeFrames: typeof timeFrames;
}

Object.assign(globalThis, { timeFrames });
