import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { extensionOf } from "../../cores/support/files.ts";
import { DiskHost } from "../cli/io/disk.ts";
import { Dice } from "../explore/dice.ts";
import type { Exploration } from "../explore/explore.ts";
import { Player } from "../explore/player.ts";
import { prepareQuest } from "../explore/prepare.ts";
import { loadSpec, type Spec } from "../spec/spec.ts";
import { CLI, inTemporaryFolder } from "./host.ts";
import { COUNT_ROWS, PLANTED_BUGS, plant } from "./planted-bugs.ts";
import { lockSource, mazeSource, PUZZLE_EXTENSIONS } from "./puzzles.ts";
import { figure, type Row } from "./row.ts";

const SECONDS = 30;
const BUGS_TO_FIND = 18;
const ROWS_TO_CLEAR = 10;
const RANDOM_GAME_MOVES = 2000;

function gameSpec(game: string, program?: string): Spec {
  return loadSpec(`specs/${game}.yaml`, new DiskHost(), { program });
}

function runExplore(folder: string, args: string[]): Exploration {
  const command = [CLI, "explore", ...args, "--seconds", String(SECONDS), "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw new Error(`explore ${args.join(" ")} failed:\n${stderr}`);
  return JSON.parse(stdout);
}

/** Taps at random, with the same model answer and rules, and for as much processor time as the search has. */
async function randomKeysFind(game: string, program: string): Promise<boolean> {
  const player = await Player.start(prepareQuest(gameSpec(game, program), { model: gameSpec(game).job }).quest);
  const moves = [...player.repertoire.taps, player.repertoire.pauses[0]];
  const dice = new Dice(1);
  for (const end = performance.now() + 1000 * SECONDS * availableParallelism(); performance.now() < end; ) {
    player.restart();
    player.playAll(Array.from({ length: RANDOM_GAME_MOVES }, () => dice.pick(moves)));
    if (player.ending && player.ending.kind !== "over") return true;
  }
  return false;
}

export function exploring(): Promise<Row[]> {
  return inTemporaryFolder(async (folder) => {
    const write = (name: string, source: string): string => {
      writeFileSync(join(folder, name), source);
      return join(folder, name);
    };
    const changed = (game: string, change: Parameters<typeof plant>[1]): string => {
      const { path } = gameSpec(game).job;
      return write(`changed${extensionOf(path)}`, plant(readFileSync(path, "utf8"), change));
    };
    const rows: Row[] = [];
    for (const extension of PUZZLE_EXTENSIONS) {
      for (const [name, source] of Object.entries({ maze: mazeSource(extension), lock: lockSource(extension) })) {
        const file = `${name}.${extension}`;
        const { goal, moves } = runExplore(folder, [write(file, source), "--reach", "{ label: won }"]);
        const result = goal ? "solved" : "not solved";
        rows.push({ name: file, result, detail: `${figure(moves)} moves`, target: "solved", met: goal !== undefined });
      }
    }

    let [found, foundAtRandom] = [0, 0];
    for (const bug of PLANTED_BUGS) {
      const program = changed(bug.game, bug);
      if (runExplore(folder, [bug.game, "--program", program]).failures.length > 0) found++;
      if (await randomKeysFind(bug.game, program)) foundAtRandom++;
    }
    rows.push({
      name: "Planted bugs found",
      result: `${found} of ${PLANTED_BUGS.length}`,
      detail: `random keys find ${foundAtRandom}`,
      target: `at least ${BUGS_TO_FIND}`,
      met: found >= BUGS_TO_FIND,
    });

    for (const game of new Set(PLANTED_BUGS.map((bug) => bug.game))) {
      const { length } = runExplore(folder, [game]).failures;
      rows.push({ name: `Failures in the right ${game}`, result: String(length), target: "0", met: length === 0 });
    }
    const [name, find, put] = COUNT_ROWS;
    const counting = changed("mips-tetris", { name, find, put });
    const cleared = runExplore(folder, ["mips-tetris", "--program", counting, "--maximize", "[rows]"]).best?.value ?? 0;
    const target = `at least ${ROWS_TO_CLEAR}`;
    return [...rows, { name: "Rows of MIPS Tetris", result: String(cleared), target, met: cleared >= ROWS_TO_CLEAR }];
  });
}
