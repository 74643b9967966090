import { availableParallelism } from "node:os";
import { Autoplay } from "./autoplay.ts";
import { inFreshProcess, inParallel, type Library } from "./host.ts";
import type { MemoryUse } from "./play-long.ts";
import { figure, type Row, under } from "./row.ts";
import { shippedGames } from "./shipped-games.ts";
import { check, timeOf } from "./timing.ts";

const MINUTE = 60_000;
const TIMES_REAL_TIME = 5;
const HISTORY_MINUTES = 30;
/** A slow machine plays for less, and its rows say so. */
const LONGEST_HISTORY_MS = 60_000;
const MOVES = 20;
const MEMORY_GROWTH_MB = 2;

export async function games({ launch }: Library): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { name, request, keys } of shippedGames()) {
    const player = new Autoplay(await launch(request), keys);
    const { emulator } = player;
    const timesRealTime = (ms: number): number => {
      const end = emulator.ms + ms;
      const taken = timeOf(() => {
        while (emulator.ms < end) {
          player.frame();
          emulator.machine.display.update();
        }
      });
      return ms / taken;
    };
    timesRealTime(10_000);
    const times = Math.max(...[1, 2, 3].map(() => timesRealTime(10_000)));
    const result = `${figure(times)} × real time`;
    rows.push({ name: `Play ${name}`, result, target: `${TIMES_REAL_TIME} ×`, met: times >= TIMES_REAL_TIME });
  }
  return rows;
}

export async function history({ launch }: Library): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { name, request, keys } of shippedGames()) {
    const emulator = await launch({ ...request, history: true });
    new Autoplay(emulator, keys).until(HISTORY_MINUTES * MINUTE, performance.now() + LONGEST_HISTORY_MS);
    const after = `after ${Math.round(emulator.ms / MINUTE)} minutes`;
    const [end, instructions] = [emulator.cycles, emulator.instructions];

    const steps = [timeOf(() => emulator.stepBack())];
    const seeks: number[] = [];
    // Multiples of the golden ratio jump back and forth, and cover the run evenly.
    for (let move = 1; move <= MOVES; move++) {
      seeks.push(timeOf(() => emulator.seek(Math.floor(((move * 0.618034) % 1) * end))));
      steps.push(timeOf(() => emulator.stepBack()));
    }
    emulator.seek(end);
    check(`the instruction count of ${name}, back at the end`, emulator.instructions, instructions);

    const kept = `${figure(emulator.timeline.bytes / 2 ** 20)} MB of checkpoints`;
    rows.push(
      under(`Step back in ${name}`, Math.max(...steps), 50, "ms", after),
      under(`Seek in ${name}`, Math.max(...seeks), 500, "ms", kept),
    );
  }
  return rows;
}

/** Nothing is timed here, so the games share the cores. */
export function memory(): Promise<Row[]> {
  return inParallel(shippedGames(), availableParallelism(), async (game) => {
    const use = await inFreshProcess<MemoryUse>("play-long", [JSON.stringify(game)], ["--expose-gc"]);
    const { early, late, minutes, log, inputs } = use;
    const detail = `${figure(late)} MB at minute ${minutes}, and ${figure(log)} MB for ${figure(inputs)} inputs`;
    return under(`Memory growth in ${game.name}`, Math.max(0, late - early), MEMORY_GROWTH_MB, "MB", detail);
  });
}
