import type { CellGrid } from "../../cores/display.ts";
import { bytesOf } from "../../cores/support/files.ts";
import type { Emulator, Frame } from "../emulator/emulator.ts";
import { bankMeant, numberOf } from "../emulator/expression.ts";
import { messageOf, UsageError } from "../errors.ts";
import { compareFrames, decodePng } from "../output/picture.ts";
import type { CellsCheck } from "../spec/expectations.ts";
import type { Matcher } from "../spec/fields.ts";
import { Art, type CellReader, drawGrid, Key } from "./art.ts";
import { butShouldBe, valueTest } from "./matcher.ts";
import type { Mismatch } from "./results.ts";
import type { ScenarioState } from "./state.ts";

/** A part of the screen's grid. `read` counts from its own corner, and leaves out the cells that are stepped over. */
interface Area {
  columns: number;
  rows: number;
  read: CellReader;
  /** Says where one of its cells is on the screen. */
  name(column: number, row: number): string;
  key: Key;
}

/** An area larger than this is too much to draw in a message. */
const DRAWN_CELLS = 80 * 64;

export function* checkCells(state: ScenarioState, check: CellsCheck): Generator<Mismatch> {
  const { emulator } = state;
  const { grid } = emulator.machine.display;
  if (!grid) throw new UsageError(`the screen of the ${emulator.machine.description.title} has no cells`);
  const [left, top] = check.at ?? [0, 0];
  const [across, down] = check.step ?? [1, 1];
  const [columns, rows] = check.size ?? [
    Math.ceil((grid.columns - left) / across),
    Math.ceil((grid.rows - top) / down),
  ];
  const requireRoom = (width: number, height: number): void =>
    requireOnScreen(grid, left, top, (width - 1) * across + 1, (height - 1) * down + 1);
  requireRoom(columns, rows);
  const key = new Key({ ...state.spec.legend, ...check.legend }, emulator, 32);
  const area: Area = {
    columns,
    rows,
    key,
    read: (column, row) => grid.cell(left + column * across, top + row * down),
    name: (column, row) => `cell (${left + column * across}, ${top + row * down})`,
  };

  if (check.grid !== undefined) {
    const art = new Art(check.grid, key);
    requireRoom(art.columns, art.rows);
    const mismatch = art.compare(area.read, area.name);
    if (mismatch) yield mismatch;
  }
  if (check.contains !== undefined) {
    const art = new Art(check.contains, key);
    if (!find(art, area))
      yield { message: "the cells do not contain this grid", expected: art.lines.join("\n"), actual: draw(area) };
  }
  if (check.lacks !== undefined) {
    const art = new Art(check.lacks, key);
    const place = find(art, area);
    if (place)
      yield {
        message: `\`${art.lines.join(" ")}\` is at ${area.name(...place)}, but should not be there`,
        actual: draw(area),
      };
  }
  if (check.shows !== undefined) yield* compareWithMemory(area, check.shows, check.besides ?? 0, emulator);
  for (const [character, matcher] of Object.entries(check.count ?? {})) {
    const cell = key.test(character);
    const count = countCells(area, (column, row) => cell.matches(area.read(column, row)));
    const test = valueTest(matcher, emulator);
    if (test.matches(count)) continue;
    yield {
      message: `${count} ${count === 1 ? "cell matches" : "cells match"} \`${character}\`, ${butShouldBe(test.describe())}`,
      expected: `${test.describe()} of ${character}`,
      actual: draw(area),
    };
  }
  if (check.like !== undefined) {
    const { cells } = state.recall(check.like);
    const past: CellReader = (column, row) => cells[(top + row * down) * grid.columns + left + column * across];
    yield* compareWithPast(area, past, check);
  }
}

function find(art: Art, { columns, rows, read }: Area): [column: number, row: number] | undefined {
  for (let y = 0; y + art.rows <= rows; y++) {
    for (let x = 0; x + art.columns <= columns; x++)
      if (!art.firstWrong((column, row) => read(x + column, y + row))) return [x, y];
  }
  return undefined;
}

/** The array has a memory unit for each cell of the area, row by row. */
function* compareWithMemory(
  area: Area,
  array: number | string,
  besides: Matcher,
  emulator: Emulator,
): Generator<Mismatch> {
  const { columns, rows, key, read } = area;
  const address = numberOf(array, emulator);
  const units = emulator.read(address, columns * rows, bankMeant(array, address, emulator));
  const filled = key.test("#");
  const isStored = (column: number, row: number): boolean => units[row * columns + column] !== 0;
  let [missing, others] = [0, 0];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const isShown = filled.matches(read(column, row));
      if (isShown && !isStored(column, row)) others++;
      if (!isShown && isStored(column, row)) missing++;
    }
  }
  const test = valueTest(besides, emulator);
  if (missing === 0 && test.matches(others)) return;
  yield {
    message:
      missing > 0
        ? `the screen does not show ${missing} of the cells that are filled in \`${array}\``
        : `the number of filled cells that are not in \`${array}\` is ${others}, ${butShouldBe(test.describe())}`,
    expected: draw({ ...area, key: new Key({}, emulator, 32), read: (column, row) => units[row * columns + column] }),
    actual: draw(area),
  };
}

function* compareWithPast(area: Area, past: CellReader, { like, moved }: CellsCheck): Generator<Mismatch> {
  const { columns, rows, key, read } = area;
  const [dx, dy] = moved ?? [0, 0];
  const filled = (value: number): boolean => key.test("#").matches(value);
  const inside = (column: number, row: number): boolean => column >= 0 && column < columns && row >= 0 && row < rows;
  const expected: CellReader = (column, row) => (inside(column - dx, row - dy) ? past(column - dx, row - dy) : 0);
  const wrong = (column: number, row: number): boolean => {
    const [before, now] = [expected(column, row), read(column, row)];
    return before !== now && (!moved || filled(before) || filled(now));
  };
  if ((dx !== 0 || dy !== 0) && countCells(area, (column, row) => filled(past(column, row))) === 0) {
    yield { message: `nothing matched \`#\` in \`${like}\`, so nothing can have moved`, actual: draw(area) };
    return;
  }
  const lost = moved
    ? countCells(area, (column, row) => filled(past(column, row)) && !inside(column + dx, row + dy))
    : 0;
  if (lost === 0 && countCells(area, wrong) === 0) return;
  yield {
    message: moved
      ? `the cells have not moved by (${dx}, ${dy}) since \`${like}\``
      : `the cells have changed since \`${like}\``,
    expected: draw({ ...area, read: expected }),
    actual: draw(area),
    difference:
      columns * rows > DRAWN_CELLS
        ? undefined
        : drawGrid(columns, rows, (column, row) => (wrong(column, row) ? "x" : ".")),
  };
}

function countCells({ columns, rows }: Area, holds: (column: number, row: number) => boolean): number {
  let count = 0;
  for (let row = 0; row < rows; row++) for (let column = 0; column < columns; column++) if (holds(column, row)) count++;
  return count;
}

function draw({ columns, rows, key, read }: Area): string {
  return columns * rows > DRAWN_CELLS ? `${columns} x ${rows} cells` : key.draw(columns, rows, read);
}

function requireOnScreen(grid: CellGrid, left: number, top: number, columns: number, rows: number): void {
  const endsInside = left + columns <= grid.columns && top + rows <= grid.rows;
  if (left >= 0 && top >= 0 && columns > 0 && rows > 0 && endsInside) return;
  throw new UsageError(
    `${columns} x ${rows} cells at (${left}, ${top}) do not fit on the screen's ${grid.columns} x ${grid.rows}`,
  );
}

export function* checkGolden({ emulator, settings }: ScenarioState, path: string): Generator<Mismatch> {
  const actual = emulator.frame();
  const content = settings.files.read(path);
  if (content === undefined)
    throw new UsageError(
      `there is no golden picture ${path}; to save the screen as that picture, run \`retrobench test --update\``,
    );
  let expected: Frame;
  try {
    expected = decodePng(bytesOf(content));
  } catch (error) {
    throw new UsageError(`cannot read ${path} as a PNG: ${messageOf(error)}`);
  }
  yield* checkPicture(expected, actual, path);
}

export function* checkPicture(expected: Frame, actual: Frame, name: string): Generator<Mismatch> {
  const [wanted, found] = [expected, actual].map(({ width, height }) => `${width} x ${height}`);
  if (wanted !== found) {
    yield {
      message: `the picture is not the size of ${name}`,
      expected: wanted,
      actual: found,
      pictures: { expected, actual },
    };
    return;
  }
  const difference = compareFrames(expected, actual);
  if (!difference) return;
  const { count, left, top, right, bottom, picture } = difference;
  yield {
    message: `${count} pixels differ from ${name}, from (${left}, ${top}) to (${right}, ${bottom})`,
    pictures: { expected, actual, difference: picture },
  };
}
