import { LIMITS } from "../../cores/limits.ts";
import { hex, unsigned } from "../../cores/support/numerals.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { numberOf, readNumber } from "../emulator/expression.ts";
import { UsageError } from "../errors.ts";
import { asList, countKeys, type Legend, type Matcher, type MemoryContents, type TypedMemory } from "../spec/fields.ts";
import { Art, Key } from "./art.ts";
import { butShouldBe, showValue, type ValueTest, valueTest } from "./matcher.ts";
import type { Mismatch } from "./results.ts";

/** One entry of a spec's `memory` map, which can be written or checked. */
export interface MemoryEntry {
  write(): void;
  check(): Mismatch | undefined;
}

/** Equal-sized integers from an address upwards. */
class Items {
  readonly bits: number;
  private readonly emulator: Emulator;
  private readonly written: string;
  private readonly address: number;
  private readonly units: number;

  constructor(emulator: Emulator, written: string, type?: "byte" | "half" | "word") {
    const { unitBits, wordUnits } = emulator.cpu.architecture;
    this.emulator = emulator;
    this.written = written;
    this.address = emulator.addressOf(numberOf(written, emulator));
    this.units = type === "word" ? wordUnits : type === "half" ? 16 / unitBits : 1;
    this.bits = this.units * unitBits;
  }

  read(index: number): number {
    return readNumber(this.emulator, this.address + index * this.units, this.units);
  }

  /** Undefined values leave memory as it is. */
  write(index: number, values: readonly (number | undefined)[]): void {
    const unitBits = this.bits / this.units;
    const units = values.flatMap((value, offset) => {
      const bits = unsigned(value ?? this.read(index + offset), this.bits);
      return Array.from({ length: this.units }, (_, unit) => bits >>> (unit * unitBits));
    });
    this.emulator.write(this.address + index * this.units, units);
  }

  name(index: number): string {
    const address = this.address + index * this.units;
    return `memory at ${/^\d+$/.test(this.written) ? hex(address, 4) : this.emulator.source.describe(address)}`;
  }
}

export function memoryEntry(
  emulator: Emulator,
  address: string,
  contents: MemoryContents,
  legend: Legend,
): MemoryEntry {
  if (!isTyped(contents)) return integers(emulator, new Items(emulator, address), asList(contents));
  const { grid, string, float, double, count = 1 } = contents;
  const repeated = <Item>(items: Item[]): Item[] => {
    if (items.length * count > LIMITS.memoryValues)
      throw new UsageError(`that is more than ${LIMITS.memoryValues} values`);
    return Array.from({ length: count }, () => items).flat() as Item[];
  };
  if (grid !== undefined) {
    const items = new Items(emulator, address, contents.of);
    return board(
      items,
      new Art(grid, new Key({ ...legend, ...contents.legend }, emulator, items.bits)),
      contents.stride,
    );
  }
  if (string !== undefined) return characters(new Items(emulator, address), string);
  if (float !== undefined || double !== undefined) {
    const Reals = float === undefined ? Float64Array : Float32Array;
    return reals(
      new Items(emulator, address, "half"),
      Reals.from(repeated(asList(float ?? double))),
      contents.within ?? 0,
    );
  }
  const type = contents.byte !== undefined ? "byte" : contents.half !== undefined ? "half" : "word";
  return integers(emulator, new Items(emulator, address, type), repeated(asList(contents[type])));
}

function isTyped(contents: MemoryContents): contents is TypedMemory {
  return (
    typeof contents === "object" &&
    countKeys(contents, ["byte", "half", "word", "float", "double", "string", "grid"]) > 0
  );
}

/** How many values are shown around the first wrong one. */
const SHOWN = 12;

function integers(emulator: Emulator, items: Items, matchers: readonly Matcher[]): MemoryEntry {
  const testOf = new Map<Matcher, ValueTest>(
    [...new Set(matchers)].map((each) => [each, valueTest(each, emulator, items.bits)]),
  );
  const tests = matchers.map((each) => testOf.get(each) as ValueTest);
  return {
    write: () =>
      items.write(
        0,
        tests.map((test) => test.example()),
      ),
    check() {
      const wrong = tests.findIndex((test, index) => !test.matches(items.read(index)));
      if (wrong < 0) return undefined;
      const [expected, actual] = [tests[wrong].describe(), showValue(items.read(wrong), items.bits)];
      const message = `${items.name(wrong)} is ${actual}, ${butShouldBe(expected)}`;
      if (tests.length === 1) return { message, expected, actual };
      const first = Math.max(0, Math.min(wrong - SHOWN / 2, tests.length - SHOWN));
      const list = (show: (index: number) => string): string => {
        const shown = tests
          .slice(first, first + SHOWN)
          .map((_, offset) => show(first + offset).replace(/ \(0x\w+\)/g, ""));
        return `[${first > 0 ? "…, " : ""}${shown.join(", ")}${first + SHOWN < tests.length ? ", …" : ""}]`;
      };
      return {
        message,
        expected: list((index) => tests[index].describe()),
        actual: list((index) => showValue(items.read(index), items.bits)),
      };
    },
  };
}

function board(items: Items, art: Art, stride = art.columns): MemoryEntry {
  return {
    write() {
      for (let row = 0; row < art.rows; row++) {
        items.write(
          row * stride,
          Array.from({ length: art.columns }, (_, column) => art.test(column, row).example()),
        );
      }
    },
    check: () =>
      art.compare(
        (column, row) => items.read(row * stride + column),
        (column, row) => `${items.name(row * stride + column)} (column ${column}, row ${row} of the grid)`,
      ),
  };
}

function characters(items: Items, text: string): MemoryEntry {
  const codes = Array.from(`${text}\0`, (character) => unsigned(character.charCodeAt(0), items.bits));
  return {
    write: () => items.write(0, codes),
    check() {
      if (codes.every((code, index) => items.read(index) === code)) return undefined;
      let actual = "";
      while (actual.length < text.length + 40 && items.read(actual.length) !== 0)
        actual += String.fromCharCode(items.read(actual.length));
      return {
        message: `${items.name(0)} holds another string`,
        expected: JSON.stringify(text),
        actual: JSON.stringify(actual),
      };
    },
  };
}

function reals(halves: Items, expected: Float32Array | Float64Array, within: number): MemoryEntry {
  return {
    write: () => halves.write(0, [...new Uint16Array(expected.buffer)]),
    check() {
      const actual = expected.slice();
      new Uint16Array(actual.buffer).forEach((_, index, view) => {
        view[index] = halves.read(index);
      });
      const wrong = expected.findIndex((value, index) => !(Math.abs(value - actual[index]) <= within));
      if (wrong < 0) return undefined;
      const show = (value: number): string =>
        String(expected instanceof Float32Array ? Number(value.toPrecision(8)) : value);
      const place = halves.name((wrong * expected.BYTES_PER_ELEMENT) / 2);
      const wanted = `${show(expected[wrong])}${within ? ` ± ${within}` : ""}`;
      return {
        message: `${place} is ${show(actual[wrong])}, not ${wanted}`,
        expected: wanted,
        actual: show(actual[wrong]),
      };
    },
  };
}
