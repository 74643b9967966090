/** Taps a spec's controls at random, and prints whether that found a failure. It runs in a process of its own. */
import { DiskHost } from "../cli/io/disk-host.ts";
import { Dice } from "../explore/dice.ts";
import { HANG_SECONDS, hangIn, loopOf } from "../explore/hang.ts";
import { Player } from "../explore/player.ts";
import { prepareQuest } from "../explore/prepare.ts";
import { Trail } from "../explore/trail.ts";
import { loadSpec } from "../spec/spec.ts";

const GAME_MOVES = 1000;
const SNAPSHOT_BYTES = 32 * 2 ** 20;

const [seconds, path, modelPath] = process.argv.slice(2);
const model = modelPath === undefined ? undefined : loadSpec(modelPath, new DiskHost()).job;
const player = await Player.start(prepareQuest(loadSpec(path, new DiskHost()), { model }).quest);
const trail = new Trail(player, SNAPSHOT_BYTES);
const moves = [...player.repertoire.taps, player.repertoire.pauses[0]];
const dice = new Dice(1);

/** It is watched as the search's own long plays are. */
function failsInOneGame(): boolean {
  const made: number[] = [];
  player.restart();
  while (made.length < GAME_MOVES && !player.ending) {
    made.push(dice.pick(moves));
    player.play(made[made.length - 1], "moves");
  }
  if (player.ending && player.ending.kind !== "over") return true;
  const loop = loopOf(player, HANG_SECONDS);
  return loop !== undefined && hangIn(loop, player, trail, made) !== undefined;
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

let found = false;
while (!found && processorSeconds() < Number(seconds)) found = failsInOneGame();
console.log(JSON.stringify(found));
