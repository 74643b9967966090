import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { extensionOf } from "../../cores/support/files.ts";
import { DiskHost } from "../cli/io/disk-host.ts";
import { EXIT } from "../cli/io/terminal.ts";
import type { Exploration } from "../explore/explore.ts";
import { loadSpec } from "../spec/spec.ts";
import { inFreshProcess, inParallel, inTemporaryFolder, type Measured, measureCommand } from "./host.ts";
import { type Change, COUNT_ROWS, PLANTED_BUGS, plant } from "./planted-bugs.ts";
import { lockSource, mazeSource, PUZZLE_EXTENSIONS, type PuzzleMachine } from "./puzzles.ts";
import { atLeast, figure, type Row, under } from "./row.ts";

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
function runExplore(folder: string, args: string[]): Measured<Exploration> {
  const limits = ["--seconds", String(SECONDS), "--jobs", String(THREADS)];
  return measureCommand(["explore", ...args, ...limits], folder, [EXIT.fine, EXIT.failed]);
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
    return { bug, spec, search };
  });
  const atRandom = await inParallel(trials, THREADS, ({ bug, spec }) => {
    const model = bug.needsModel ? [specOf(bug.game)] : [];
    return inFreshProcess<boolean>("random-keys", [String(SECONDS * THREADS), spec, ...model]);
  });

  const rows = trials.map(({ bug, search }, index) => ({
    name: `${bug.game}: ${bug.name}`,
    result: search.failures.length > 0 ? `found: ${search.failures[0].kind}` : "not found",
    detail: `${costOf(search)}; random keys: ${atRandom[index] ? "found" : "not found"}`,
  }));
  const found = trials.filter(({ search }) => search.failures.length > 0).length;
  const detail = `random keys find ${atRandom.filter(Boolean).length}`;
  return [...rows, atLeast("Planted bugs found", `${found} of ${trials.length}`, found, BUGS_TO_FIND, detail)];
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
    return atLeast(`Rows of ${game}`, String(cleared), cleared, ROWS_TO_CLEAR, costOf(search));
  });
}

export const EXPLORING: Readonly<Record<string, () => Promise<Row[]>>> = {
  "explore-puzzles": () => inTemporaryFolder(puzzles),
  "explore-bugs": () => inTemporaryFolder(bugs),
  "explore-right": () => inTemporaryFolder(rightGames),
  "explore-rows": () => inTemporaryFolder(tetrisRows),
};
