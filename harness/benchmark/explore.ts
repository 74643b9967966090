/** Trials for `retrobench explore`. Each ends as soon as it has succeeded. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { extensionOf } from "../../cores/support/files.ts";
import { DiskHost } from "../cli/io/disk.ts";
import type { Exploration } from "../explore/explore.ts";
import { loadSpec } from "../spec/spec.ts";
import { CLI, inFreshProcess, inTemporaryFolder, peakMbIn, REPORT_MEMORY } from "./host.ts";
import { type Change, COUNT_ROWS, PLANTED_BUGS, plant } from "./planted-bugs.ts";
import { lockSource, mazeSource, PUZZLE_EXTENSIONS, type PuzzleMachine } from "./puzzles.ts";
import { figure, type Row, under } from "./row.ts";

const SECONDS = 30;
const THREADS = 2;
const BUGS_TO_FIND = 18;
const ROWS_TO_CLEAR = 10;
const RIGHT_GAMES = ["dcpu-tetris", "mips-tetris", "riscv-tetris", "snake"];
/** The rows that each Tetris has cleared. */
const ROWS: readonly { game: string; rows: string; change?: Change }[] = [
  { game: "dcpu-tetris", rows: "10 * ([level] - 1) + [cleared]" },
  { game: "mips-tetris", rows: "[rows]", change: COUNT_ROWS },
  { game: "riscv-tetris", rows: "[rows_cleared]" },
];

/** `seconds` includes starting, shrinking and writing the spec. */
function runExplore(folder: string, args: string[]): Exploration & { seconds: number; peakMb: number } {
  const limits = ["--seconds", String(SECONDS), "--jobs", String(THREADS), "--json"];
  const command = ["--import", REPORT_MEMORY, CLI, "explore", ...args, ...limits];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw new Error(`explore ${args.join(" ")} failed:\n${stderr}`);
  return { ...JSON.parse(stdout), seconds: (performance.now() - start) / 1000, peakMb: peakMbIn(stderr) };
}

function costOf({ moves, seconds }: { moves: number; seconds: number }): string {
  return `${figure(moves)} moves, ${figure(seconds)} s`;
}

function specOf(game: string): string {
  return resolve(`specs/${game}.yaml`);
}

/** Writes the game with a change, and a spec that has it for its own program, so that there is no model answer. */
function writeChanged(folder: string, name: string, game: string, change: Change): { program: string; spec: string } {
  const { path } = loadSpec(specOf(game), new DiskHost()).job;
  const [program, spec] = [`${name}${extensionOf(path)}`, `${name}.yaml`];
  writeFileSync(join(folder, program), plant(readFileSync(path, "utf8"), change));
  writeFileSync(join(folder, spec), `version: 1\nextends: ${game}\nprogram: ${program}\n`);
  return { program: join(folder, program), spec: join(folder, spec) };
}

function puzzles(folder: string): Row[] {
  return (Object.keys(PUZZLE_EXTENSIONS) as PuzzleMachine[]).flatMap((machine) =>
    Object.entries({ Maze: mazeSource(machine), Lock: lockSource(machine) }).map(([name, source]) => {
      const file = `${name}.${PUZZLE_EXTENSIONS[machine]}`;
      writeFileSync(join(folder, file), source);
      const found = runExplore(folder, [file, "--machine", machine, "--reach", "{ label: won }"]);
      const [result, met] = [found.goal ? "solved" : "not solved", found.goal !== undefined];
      return { name: `${name}, ${machine}`, result, detail: costOf(found), target: "solved", met };
    }),
  );
}

async function bugs(folder: string): Promise<Row[]> {
  const trials = PLANTED_BUGS.map((bug, index) => {
    const { program, spec } = writeChanged(folder, `bug-${index}`, bug.game, bug);
    const search = runExplore(folder, bug.needsModel ? [bug.game, "--program", program] : [spec]);
    return { bug, spec, search, isFound: search.failures.length > 0, isFoundAtRandom: false };
  });
  const waiting = [...trials];
  const tapAtRandom = async (): Promise<void> => {
    for (let trial = waiting.shift(); trial; trial = waiting.shift()) {
      const model = trial.bug.needsModel ? [specOf(trial.bug.game)] : [];
      trial.isFoundAtRandom = await inFreshProcess("random-keys", [String(SECONDS * THREADS), trial.spec, ...model]);
    }
  };
  await Promise.all(Array.from({ length: THREADS }, tapAtRandom));

  const found = trials.filter(({ isFound }) => isFound).length;
  return [
    ...trials.map(({ bug, search, isFound, isFoundAtRandom }) => ({
      name: `${bug.game}: ${bug.name}`,
      result: isFound ? `found: ${search.failures[0].kind}` : "not found",
      detail: `${costOf(search)}; random keys: ${isFoundAtRandom ? "found" : "not found"}`,
    })),
    {
      name: "Planted bugs found",
      result: `${found} of ${trials.length}`,
      detail: `random keys find ${trials.filter(({ isFoundAtRandom }) => isFoundAtRandom).length}`,
      target: `at least ${BUGS_TO_FIND}`,
      met: found >= BUGS_TO_FIND,
    },
  ];
}

function rightGames(folder: string): Row[] {
  const searches = RIGHT_GAMES.map((game) => ({ game, ...runExplore(folder, [game]) }));
  return [
    ...searches.map((search) => {
      const { length } = search.failures;
      const name = `Failures in the right ${search.game}`;
      return { name, result: String(length), detail: costOf(search), target: "0", met: length === 0 };
    }),
    under("Peak memory", Math.max(...searches.map(({ peakMb }) => peakMb)), 1024, "MB"),
  ];
}

/** `--reach` only ends the trial. The search is led by `--maximize` alone. */
function tetrisRows(folder: string): Row[] {
  return ROWS.map(({ game, rows, change }) => {
    const spec = change ? writeChanged(folder, "counting", game, change).spec : game;
    const search = runExplore(folder, [spec, "--maximize", rows, "--reach", `that: "${rows} >= ${ROWS_TO_CLEAR}"`]);
    const cleared = search.best?.value ?? 0;
    const target = `at least ${ROWS_TO_CLEAR}`;
    return {
      name: `Rows of ${game}`,
      result: String(cleared),
      detail: costOf(search),
      target,
      met: cleared >= ROWS_TO_CLEAR,
    };
  });
}

export const EXPLORING: Readonly<Record<string, () => Promise<Row[]>>> = {
  "explore-puzzles": () => inTemporaryFolder(async (folder) => puzzles(folder)),
  "explore-bugs": () => inTemporaryFolder(bugs),
  "explore-right": () => inTemporaryFolder(async (folder) => rightGames(folder)),
  "explore-rows": () => inTemporaryFolder(async (folder) => tetrisRows(folder)),
};
