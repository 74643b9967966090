import { LIMITS } from "../../cores/limits.ts";
import { hex, unsigned } from "../../cores/support/numerals.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { bankMeant, numberOf, readNumber } from "../emulator/expression.ts";
import { UsageError } from "../errors.ts";
import {
  asList,
  type Legend,
  type Matcher,
  type MemoryContents,
  realOf,
  spellReal,
  type TypedMemory,
} from "../spec/fields.ts";
import { DATA_TYPES } from "../spec/procedure-fields.ts";
import { Art, Key } from "./art.ts";
import { butShouldBe, differs, isNear, showReal, showValue, valueTest } from "./matcher.ts";
import type { Mismatch } from "./results.ts";

/** One entry of a spec's `memory` map, which can be written or checked. */
export interface MemoryEntry {
  write(): void;
  check(): Mismatch | undefined;
}

type DataType = (typeof DATA_TYPES)[number];
/** An address or an expression; or a place that messages know by a name. */
type Where = number | string | { address: number; name: string };

const FIXED_BITS = { half: 16, float: 32, double: 64 };
const CONTENT_KEYS = new Set<string>([...DATA_TYPES, "grid"]);

/** Equal-sized integers from an address upwards. */
class Items {
  readonly bits: number;
  private readonly emulator: Emulator;
  private readonly where: Where;
  private readonly address: number;
  private readonly bank: number | undefined;
  private readonly units: number;

  constructor(emulator: Emulator, where: Where, type: DataType = "byte") {
    this.emulator = emulator;
    this.where = where;
    this.address = emulator.addressOf(typeof where === "object" ? where.address : numberOf(where, emulator));
    this.bank = typeof where === "object" ? undefined : bankMeant(where, this.address, emulator);
    this.units = unitsOf(emulator, type);
    this.bits = this.units * emulator.cpu.architecture.unitBits;
  }

  read(index: number): number {
    return readNumber(this.emulator, this.address + index * this.units, this.units, this.bank);
  }

  /** Undefined values leave memory as it is. */
  write(index: number, values: readonly (number | undefined)[]): void {
    const unitBits = this.bits / this.units;
    const units: number[] = [];
    for (let offset = 0; offset < values.length; offset++) {
      const bits = unsigned(values[offset] ?? this.read(index + offset), this.bits);
      for (let unit = 0; unit < this.units; unit++) units.push(bits >>> (unit * unitBits));
    }
    this.emulator.write(this.address + index * this.units, units, this.bank);
  }

  /** Up to a zero. */
  text(longest: number): string {
    let text = "";
    while (text.length < longest && this.read(text.length) !== 0) text += String.fromCharCode(this.read(text.length));
    return text;
  }

  /** `item` counts in the caller's own items, if those are larger. Without an index, the name of the whole. */
  name(index?: number, item = index): string {
    const { where, emulator } = this;
    if (typeof where === "object") return item === undefined ? where.name : `item ${item} of ${where.name}`;
    const address = this.address + (index ?? 0) * this.units;
    return `memory at ${/^\d+$/.test(String(where)) ? hex(address, 4) : emulator.source.describe(address, this.bank)}`;
  }

  /** The end of a message about an item that its name gives no number for. */
  addressNote(index: number): string {
    const digits = hex(this.address + index * this.units, 4);
    return typeof this.where === "object" || this.name(index).endsWith(digits) ? "" : `; the address is ${digits}`;
  }
}

/** The memory units in one item of a type. */
export function unitsOf({ cpu }: Emulator, type: DataType): number {
  const { unitBits, wordUnits } = cpu.architecture;
  if (type === "string" || type === "byte") return 1;
  return type === "word" ? wordUnits : FIXED_BITS[type] / unitBits;
}

/** What memory holds, as a spec would give it under the key `type`. A string has no `count`. */
export function readContents(
  emulator: Emulator,
  address: number,
  type: DataType,
  count: number,
): string | (number | string)[] {
  if (type === "string") return new Items(emulator, address).text(LIMITS.memoryValues);
  if (type === "float" || type === "double") {
    const numbers = type === "float" ? new Float32Array(count) : new Float64Array(count);
    return Array.from(readReals(new Items(emulator, address, "half"), numbers), spellReal);
  }
  const items = new Items(emulator, address, type);
  return Array.from({ length: count }, (_, index) => items.read(index));
}

export function memoryEntry(emulator: Emulator, address: Where, contents: MemoryContents, legend: Legend): MemoryEntry {
  if (!isTyped(contents)) return integers(emulator, new Items(emulator, address), asList(contents));
  const { grid, string, float, double, count = 1 } = contents;
  if (grid !== undefined) {
    const items = new Items(emulator, address, contents.of);
    const key = new Key(contents.legend ? { ...legend, ...contents.legend } : legend, emulator, items.bits);
    return board(items, new Art(grid, key), contents.stride);
  }
  if (string !== undefined) return characters(new Items(emulator, address), string);
  if (float !== undefined || double !== undefined) {
    const Reals = float === undefined ? Float64Array : Float32Array;
    const expected = Reals.from(repeated(asList(float ?? double).map(realOf), count));
    return reals(new Items(emulator, address, "half"), expected, contents.within ?? 0);
  }
  const type = contents.byte !== undefined ? "byte" : contents.half !== undefined ? "half" : "word";
  return integers(emulator, new Items(emulator, address, type), asList(contents[type]), count);
}

function repeated<Item>(items: Item[], count: number): Item[] {
  if (items.length * count > LIMITS.memoryValues)
    throw new UsageError(`an entry of \`memory\` may have at most ${LIMITS.memoryValues} values`);
  if (count === 1) return items;
  const all: Item[] = [];
  for (let index = 0; index < count * items.length; index++) all.push(items[index % items.length]);
  return all;
}

export function isTyped(contents: unknown): contents is TypedMemory {
  if (typeof contents !== "object" || contents === null) return false;
  for (const key in contents) if (CONTENT_KEYS.has(key)) return true;
  return false;
}

/** How many values are shown around the first wrong one. */
const SHOWN = 12;

function integers(emulator: Emulator, items: Items, matchers: Matcher[], count = 1): MemoryEntry {
  const tests = repeated(
    matchers.map((each) => valueTest(each, emulator, items.bits)),
    count,
  );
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
      const message = `${items.name(wrong)} is ${actual}, ${butShouldBe(expected)}${items.addressNote(wrong)}`;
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
        const values: (number | undefined)[] = [];
        for (let column = 0; column < art.columns; column++) values.push(art.test(column, row).example());
        items.write(row * stride, values);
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
      return {
        message: `${items.name()} holds a different string`,
        expected: JSON.stringify(text),
        actual: JSON.stringify(items.text(text.length + 40)),
      };
    },
  };
}

function readReals<Reals extends Float32Array | Float64Array>(halves: Items, into: Reals): Reals {
  const view = new Uint16Array(into.buffer);
  for (let index = 0; index < view.length; index++) view[index] = halves.read(index);
  return into;
}

function reals(halves: Items, expected: Float32Array | Float64Array, within: number): MemoryEntry {
  return {
    write: () => halves.write(0, [...new Uint16Array(expected.buffer)]),
    check() {
      const actual = readReals(halves, expected.slice());
      const wrong = expected.findIndex((value, index) => !isNear(actual[index], value, within));
      if (wrong < 0) return undefined;
      const show = (value: number): string => showReal(value, expected instanceof Float64Array);
      const place = halves.name((wrong * expected.BYTES_PER_ELEMENT) / 2, wrong);
      const wanted = `${show(expected[wrong])}${within ? ` ± ${within}` : ""}`;
      return differs(place, wanted, show(actual[wrong]))[0];
    },
  };
}
