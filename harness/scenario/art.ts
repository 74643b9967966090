import { hex } from "../../cores/support/numerals.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { UsageError } from "../errors.ts";
import { ifPossible } from "../if-possible.ts";
import type { Legend } from "../spec/fields.ts";
import { butShouldBe, type ValueTest, valueTest } from "./matcher.ts";
import type { Mismatch } from "./results.ts";

export type CellReader = (column: number, row: number) => number;

const DEFAULT_LEGEND: Legend = {
  ".": 0,
  "#": { min: 1 },
  "?": "?",
  ...Object.fromEntries(Array.from({ length: 10 }, (_, digit) => [digit, digit])),
};

/** The meaning of a grid's characters. */
export class Key {
  private readonly own: Legend;
  private readonly emulator: Emulator;
  private readonly bits: number;
  private readonly tests = new Map<string, ValueTest>();

  constructor(own: Legend, emulator: Emulator, bits: number) {
    this.own = own;
    this.emulator = emulator;
    this.bits = bits;
  }

  test(character: string): ValueTest {
    let test = this.tests.get(character);
    if (!test) {
      const matcher = this.own[character] ?? DEFAULT_LEGEND[character];
      if (matcher === undefined) throw new UsageError(`the legend has no character ${JSON.stringify(character)}`);
      test = valueTest(matcher, this.emulator, this.bits);
      this.tests.set(character, test);
    }
    return test;
  }

  /** The most telling character for a value, or `*` if none fits. */
  characterFor(value: number): string {
    const candidates = [".", ...Object.keys(this.own), ..."0123456789#"].filter((each) => each !== "?");
    // A legend is shared by grids of different widths, so some of its values may not fit this one.
    return candidates.find((each) => ifPossible(() => this.test(each).matches(value))) ?? "*";
  }

  draw(columns: number, rows: number, read: CellReader): string {
    return drawGrid(columns, rows, (column, row) => this.characterFor(read(column, row)));
  }
}

export function drawGrid(columns: number, rows: number, character: (column: number, row: number) => string): string {
  const line = (row: number): string => Array.from({ length: columns }, (_, column) => character(column, row)).join("");
  return Array.from({ length: rows }, (_, row) => line(row)).join("\n");
}

/** A grid as a spec draws it. */
export class Art {
  readonly lines: string[];
  readonly columns: number;
  readonly rows: number;
  private readonly key: Key;

  constructor(text: string, key: Key) {
    this.lines = text.trim().split(/\s*\n\s*/);
    this.rows = this.lines.length;
    this.columns = this.lines[0].length;
    this.key = key;
    const ragged = this.lines.findIndex((line) => line.length !== this.columns);
    if (ragged >= 0)
      throw new UsageError(
        `row ${ragged + 1} of the grid has ${this.lines[ragged].length} cells, but the first has ${this.columns}`,
      );
    for (const character of new Set(this.lines.join(""))) key.test(character);
  }

  test(column: number, row: number): ValueTest {
    return this.key.test(this.lines[row][column]);
  }

  firstWrong(read: CellReader): [column: number, row: number] | undefined {
    for (let row = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++)
        if (!this.test(column, row).matches(read(column, row))) return [column, row];
    }
    return undefined;
  }

  /** `name` says where a cell is, in the caller's terms. */
  compare(read: CellReader, name: (column: number, row: number) => string): Mismatch | undefined {
    const wrong = this.firstWrong(read);
    if (!wrong) return undefined;
    const right = (column: number, row: number): boolean => this.test(column, row).matches(read(column, row));
    const shown = (column: number, row: number): string => {
      const written = this.lines[row][column];
      return written !== "?" && right(column, row) ? written : this.key.characterFor(read(column, row));
    };
    const value = read(...wrong);
    return {
      message: `${name(...wrong)} is ${value < 10 ? value : `${value} (${hex(value)})`}, ${butShouldBe(this.test(...wrong).describe())}`,
      expected: this.lines.join("\n"),
      actual: drawGrid(this.columns, this.rows, shown),
      difference: drawGrid(this.columns, this.rows, (column, row) => (right(column, row) ? "." : "x")),
    };
  }
}
