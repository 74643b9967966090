import { hex, shortestSingle, signed, unsigned } from "../../cores/support/numerals.ts";
import { listOf } from "../../cores/support/suggest.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { UsageError } from "../errors.ts";
import type { Matcher } from "../spec/fields.ts";
import type { Mismatch } from "./results.ts";

/** A matcher with its expressions worked out. */
export interface ValueTest {
  matches(actual: number): boolean;
  describe(): string;
  /** A value that stands for it when writing; undefined for the wildcard. */
  example(): number | undefined;
}

const ANYTHING: ValueTest = { matches: () => true, describe: () => "?", example: () => undefined };

/** Nearly every matcher is one value, and a scenario may have thousands. */
class Equality implements ValueTest {
  private readonly given: number | string;
  private readonly value: number;
  private readonly bits: number | undefined;

  constructor(given: number | string, emulator: Emulator, bits?: number) {
    this.given = given;
    this.value = fittingNumber(given, emulator, bits);
    this.bits = bits;
  }

  matches(actual: number): boolean {
    const { value, bits } = this;
    return bits ? unsigned(actual, bits) === unsigned(value, bits) : actual === value;
  }

  describe(): string {
    const shown = showValue(this.value, this.bits);
    return typeof this.given === "string" ? `${this.given} = ${shown}` : shown;
  }

  example(): number {
    return this.value;
  }
}

function fittingNumber(value: number | string, emulator: Emulator, bits?: number): number {
  const number = numberOf(value, emulator);
  if (bits && number !== unsigned(number, bits) && (number >= 2 ** bits || number < -(2 ** (bits - 1))))
    throw new UsageError(`${value} does not fit in ${bits} bits`);
  return number;
}

/** Values of `bits` bits wrap, so -1 equals 255 in a byte. Counters have no `bits`. */
export function valueTest(matcher: Matcher, emulator: Emulator, bits?: number): ValueTest {
  if (matcher === "?") return ANYTHING;
  return typeof matcher === "object" ? conditionsTest(matcher, emulator, bits) : new Equality(matcher, emulator, bits);
}

function conditionsTest(given: Extract<Matcher, object>, emulator: Emulator, bits?: number): ValueTest {
  const resolve = (value: number | string): number => fittingNumber(value, emulator, bits);
  const equals = given.equals === undefined ? undefined : new Equality(given.equals, emulator, bits);
  const [not, min, max, mask] = [given.not, given.min, given.max, given.mask].map((value) =>
    value === undefined ? undefined : resolve(value),
  );
  const oneOf = given.oneOf?.map(resolve);
  const wrap = (value: number): number => (bits ? unsigned(value, bits) : value);
  const ordered = (value: number): number =>
    bits && Math.min(min ?? 0, max ?? 0) < 0 ? signed(value, bits) : wrap(value);
  const show = (value: number): string => showValue(value, bits);

  return {
    matches(raw) {
      const actual = wrap(mask === undefined ? raw : raw & mask);
      if (equals && !equals.matches(actual)) return false;
      if (not !== undefined && actual === wrap(not)) return false;
      if (min !== undefined && ordered(actual) < ordered(min)) return false;
      if (max !== undefined && ordered(actual) > ordered(max)) return false;
      return oneOf?.some((each) => wrap(each) === actual) ?? true;
    },
    describe: () =>
      [
        equals?.describe(),
        oneOf && listOf(oneOf.map(show), "or"),
        not !== undefined && `not ${show(not)}`,
        min !== undefined && `at least ${show(min)}`,
        max !== undefined && `at most ${show(max)}`,
        mask !== undefined && `under the mask ${hex(mask)}`,
      ]
        .filter(Boolean)
        .join(", "),
    example() {
      const value = equals?.example() ?? oneOf?.[0] ?? min;
      if (value === undefined)
        throw new UsageError(`cannot write "${this.describe()}", because that is a condition; give an exact value`);
      return value;
    },
  };
}

export function differs(subject: string, expected: string, actual: string): Mismatch[] {
  return expected === actual
    ? []
    : [{ message: `${subject} is ${actual}, ${butShouldBe(expected)}`, expected, actual }];
}

export function checkValue(
  subject: string,
  actual: number,
  matcher: Matcher,
  emulator: Emulator,
  bits?: number,
): Mismatch[] {
  const test = valueTest(matcher, emulator, bits);
  return test.matches(actual) ? [] : differs(subject, test.describe(), showValue(actual, bits));
}

/** Where no number is expected, no number is right. */
export function isNear(actual: number, expected: number, within = 0): boolean {
  return (
    actual === expected || Math.abs(actual - expected) <= within || (Number.isNaN(actual) && Number.isNaN(expected))
  );
}

/** With the fewest digits that tell it from its neighbours. */
export function showReal(value: number, isDouble: boolean): string {
  return String(isDouble ? value : shortestSingle(value)).replace(/^-?\d+$/, "$&.0");
}

/** In hexadecimal if it looks like an address, and else as it is. */
export function showArgument(value: number, { program }: Emulator): string {
  const address = value >>> 0;
  const regions = value > 0xffff ? (program.architecture?.regions ?? []) : [];
  return regions.some(({ start, size }) => address >= start && address < start + size)
    ? hex(address, 8)
    : String(value);
}

/** The end of "x is 3, …", given a test's description. */
export function butShouldBe(expected: string): string {
  return /^(not|at) /.test(expected)
    ? `but should ${expected.startsWith("not") ? `not be${expected.slice(3)}` : `be ${expected}`}`
    : `not ${expected}`;
}

/** Decimal, with hex beside it once that looks different. Only a 32-bit value near zero is taken to be negative. */
export function showValue(value: number, bits?: number): string {
  if (!bits) return String(value);
  const bitsOnly = unsigned(value, bits);
  if (bitsOnly < 10) return String(bitsOnly);
  return `${bitsOnly >= 0xfffff000 ? bitsOnly | 0 : bitsOnly} (${hex(bitsOnly, bits / 4)})`;
}
