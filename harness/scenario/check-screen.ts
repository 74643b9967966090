import type { CellGrid } from "../../cores/display.ts";
import { bytesOf } from "../../cores/support/files.ts";
import type { Frame } from "../emulator/emulator.ts";
import { messageOf, UsageError } from "../errors.ts";
import { compareFrames, decodePng } from "../output/picture.ts";
import type { CellsCheck } from "../spec/expectations.ts";
import { Art, type CellReader, drawGrid, Key } from "./art.ts";
import { butShouldBe, valueTest } from "./matcher.ts";
import type { Mismatch } from "./results.ts";
import type { ScenarioState } from "./state.ts";

/** A part of the screen's grid. `read` counts from its own corner. */
interface Area {
  left: number;
  top: number;
  columns: number;
  rows: number;
  read: CellReader;
  key: Key;
}

/** An area larger than this is too much to draw in a message. */
const DRAWN_CELLS = 80 * 64;

export function* checkCells(state: ScenarioState, check: CellsCheck): Generator<Mismatch> {
  const { emulator } = state;
  const { grid } = emulator.machine.display;
  if (!grid) throw new UsageError(`the screen of the ${emulator.machine.description.title} has no cells`);
  const [left, top] = check.at ?? [0, 0];
  const [columns, rows] = check.size ?? [grid.columns - left, grid.rows - top];
  requireOnScreen(grid, left, top, columns, rows);
  const key = new Key({ ...state.spec.legend, ...check.legend }, emulator, 32);
  const area = {
    left,
    top,
    columns,
    rows,
    key,
    read: (column: number, row: number) => grid.cell(left + column, top + row),
  };

  if (check.grid !== undefined) {
    const art = new Art(check.grid, key);
    requireOnScreen(grid, left, top, art.columns, art.rows);
    const mismatch = art.compare(area.read, (column, row) => `cell (${left + column}, ${top + row})`);
    if (mismatch) yield mismatch;
  }
  if (check.contains !== undefined) {
    const art = new Art(check.contains, key);
    const fitsAt = (x: number, y: number): boolean =>
      x + art.columns <= columns &&
      y + art.rows <= rows &&
      !art.firstWrong((column, row) => area.read(x + column, y + row));
    if (countCells(area, fitsAt) === 0)
      yield { message: "the cells do not contain this grid", expected: art.lines.join("\n"), actual: draw(area) };
  }
  for (const [character, matcher] of Object.entries(check.count ?? {})) {
    const count = countCells(area, (column, row) => key.test(character).matches(area.read(column, row)));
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
    yield* compareWithPast(area, (column, row) => cells[(top + row) * grid.columns + left + column], check);
  }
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
  if (
    Math.min(left, top) >= 0 &&
    Math.min(columns, rows) > 0 &&
    left + columns <= grid.columns &&
    top + rows <= grid.rows
  )
    return;
  throw new UsageError(
    `${columns} x ${rows} cells at (${left}, ${top}) do not fit on the screen's ${grid.columns} x ${grid.rows}`,
  );
}

export function* checkGolden({ emulator, settings }: ScenarioState, path: string): Generator<Mismatch> {
  const actual = emulator.frame();
  const content = settings.files.read(path);
  if (content === undefined)
    throw new UsageError(`there is no golden picture ${path}; \`retrobench test --update\` writes it`);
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
