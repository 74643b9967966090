// An entry of its own, so that the memory of the process is that of one game.
import { setTimeout as sleep } from "node:timers/promises";
import { Autoplay, type Game } from "./autoplay.ts";
import { loadLibrary } from "./host.ts";

/** In MB, after five virtual minutes and after `minutes`, leaving out the log of inputs, which is meant to grow. */
export interface MemoryUse {
  early: number;
  late: number;
  minutes: number;
  log: number;
  inputs: number;
}

const MINUTE = 60_000;
/** A slow machine plays for less than the hour, and its row says so. */
const LONGEST_MS = 90_000;

async function megabytesInUse(): Promise<number> {
  globalThis.gc?.();
  // The buffers of collected arrays are freed a moment later.
  await sleep(50);
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

const { request, keys }: Game = JSON.parse(process.argv[2]);
const player = new Autoplay(await (await loadLibrary()).launch(request), keys);
const { emulator } = player;
player.until(5 * MINUTE);
emulator.loadInputs([], emulator.cycles);
const early = await megabytesInUse();

player.until(60 * MINUTE, LONGEST_MS);
const [withLog, inputs] = [await megabytesInUse(), emulator.timeline.inputs.length];
emulator.loadInputs([], emulator.cycles);
const late = await megabytesInUse();
const use: MemoryUse = { early, late, minutes: Math.round(emulator.ms / MINUTE), log: withLog - late, inputs };
console.log(JSON.stringify(use));
