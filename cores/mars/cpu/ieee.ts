/**
 * IEEE 754 arithmetic in every rounding mode, with its flags. Every float is also a double, so values are JavaScript's
 * numbers. A result is worked out exactly in big integers and rounded once, unless the host's own result is sure to do.
 */

export const Flag = { inexact: 1, underflow: 2, overflow: 4, divideByZero: 8, invalid: 16 } as const;
export const Mode = { nearest: 0, towardsZero: 1, down: 2, up: 3, nearestAway: 4 } as const;

export interface Format {
  /** Bits in the significand, the hidden one included. */
  precision: number;
  /** Of the smallest normal number. */
  minExponent: number;
  smallestNormal: number;
  largest: number;
  /** To the nearest value of this format. */
  narrow(value: number): number;
}

// biome-ignore format: one format to a line
export const [SINGLE, DOUBLE]: readonly Format[] = [
  { precision: 24, minExponent: -126, smallestNormal: 1.1754943508222875e-38, largest: 3.4028234663852886e38, narrow: Math.fround },
  { precision: 53, minExponent: -1022, smallestNormal: 2.2250738585072014e-308, largest: Number.MAX_VALUE, narrow: (value) => value },
];

export const FORMATS = { single: SINGLE, double: DOUBLE };

/** The value `integer` * 2^`exponent`. */
type Exact = readonly [integer: bigint, exponent: number];

/** A quotient or root gets this many more bits than its operand, far more than rounding looks at. */
const EXTRA_BITS = 128;
const bits = new DataView(new ArrayBuffer(8));

/** An operation adds to `flags`. The caller sees to signalling NaNs, which a JavaScript number does not keep. */
export class Arithmetic {
  format = DOUBLE;
  mode: number = Mode.nearest;
  flags = 0;

  add(a: number, b: number): number {
    const sum = this.format.narrow(a + b);
    if (this.willDo(sum, sum - a === b && sum - b === a)) return sum;
    if (!Number.isFinite(a) || !Number.isFinite(b)) return this.special(sum, a, b);
    if (a === -b) return this.mode === Mode.down ? -(-a - b) : a + b;
    return this.round(exactSum(exact(a), exact(b)));
  }

  multiply(a: number, b: number): number {
    const product = this.format.narrow(a * b);
    if (this.willDo(product, isSingle(a) && isSingle(b) && product === a * b)) return product;
    if (!isOrdinary(a) || !isOrdinary(b)) return this.special(product, a, b);
    return this.round(exactProduct(a, b));
  }

  divide(a: number, b: number): number {
    const quotient = this.format.narrow(a / b);
    if (this.willDo(quotient, isSingle(quotient) && isSingle(b) && quotient * b === a)) return quotient;
    if (b === 0 && isOrdinary(a)) this.flags |= Flag.divideByZero;
    if (!isOrdinary(a) || !isOrdinary(b)) return this.special(quotient, a, b);
    const [[top, high], [bottom, low]] = [exact(Math.abs(a)), exact(Math.abs(b))];
    const scaled = top << BigInt(EXTRA_BITS);
    const magnitude = withRest(scaled / bottom, scaled % bottom);
    return this.round([a < 0 === b < 0 ? magnitude : -magnitude, high - low - EXTRA_BITS - 1]);
  }

  squareRoot(a: number): number {
    const root = this.format.narrow(Math.sqrt(a));
    if (this.willDo(root, isSingle(root) && root * root === a)) return root;
    if (!isOrdinary(a) || a < 0) return this.special(root, a, a);
    const [integer, exponent] = exact(a);
    const shift = EXTRA_BITS + (exponent & 1);
    const scaled = integer << BigInt(shift);
    const whole = integerRoot(scaled);
    return this.round([withRest(whole, scaled - whole * whole), (exponent - shift) / 2 - 1]);
  }

  /** a * b + c, rounded once. */
  fused(a: number, b: number, c: number): number {
    // Zero times infinity is invalid even if c is a quiet NaN.
    if (!isOrdinary(a) || !isOrdinary(b)) return this.add(this.special(a * b, a, b), c);
    if (!Number.isFinite(c)) return c;
    const sum = exactSum(exactProduct(a, b), exact(c));
    if (sum[0] === 0n) return this.mode === Mode.down ? -0 : 0;
    return this.round(sum);
  }

  convert(value: number): number {
    const narrowed = this.format.narrow(value);
    if (narrowed === value || Number.isNaN(value) || this.willDo(narrowed, false)) return narrowed;
    return this.round(exact(value));
  }

  /** What is out of range becomes the nearer end of it, and NaN the upper end. */
  toInteger(value: number, lowest: number, highest: number): number {
    const magnitude = Math.abs(value);
    const whole = Math.floor(magnitude);
    const goesUp = magnitude > whole && this.roundsAway(value < 0, whole % 2 === 1, magnitude - whole - 0.5);
    const integer = Math.sign(value) * (goesUp ? whole + 1 : whole);
    if (integer >= lowest && integer <= highest) {
      if (magnitude > whole) this.flags |= Flag.inexact;
      return integer;
    }
    this.flags |= Flag.invalid;
    return value < 0 ? lowest : highest;
  }

  /** The host rounds to nearest and raises no flags, so its result does if it has no flag to add. */
  private willDo(result: number, isExact: boolean): boolean {
    const magnitude = Math.abs(result);
    const isNormal = magnitude > this.format.smallestNormal && magnitude <= this.format.largest;
    return isNormal && (isExact || (this.mode === Mode.nearest && (this.flags & Flag.inexact) !== 0));
  }

  /** The result of operands such as zero and infinity, which needs no rounding. */
  private special(result: number, a: number, b: number): number {
    if (Number.isNaN(result) && !Number.isNaN(a) && !Number.isNaN(b)) this.flags |= Flag.invalid;
    return result;
  }

  /** `pastHalf` has the sign of what is cut off less half a unit. Something is cut off. */
  private roundsAway(negative: boolean, odd: boolean, pastHalf: number): boolean {
    if (this.mode === Mode.nearest) return pastHalf > 0 || (pastHalf === 0 && odd);
    if (this.mode === Mode.nearestAway) return pastHalf >= 0;
    return this.mode === (negative ? Mode.down : Mode.up);
  }

  /** Of a value that is not zero. */
  round([integer, exponent]: Exact): number {
    const { precision, minExponent, largest } = this.format;
    const negative = integer < 0n;
    const magnitude = negative ? -integer : integer;
    /** In units of 2^`unit`. */
    const roundTo = (unit: number): { units: number; inexact: boolean } => {
      const shift = BigInt(unit - exponent);
      const kept = magnitude >> shift;
      const cut = magnitude - (kept << shift);
      const goesUp = cut > 0n && this.roundsAway(negative, (kept & 1n) === 1n, Number(2n * cut - (1n << shift)));
      return { units: Number(goesUp ? kept + 1n : kept), inexact: cut > 0n };
    };
    const top = magnitude.toString(2).length - 1 + exponent;
    const unit = Math.max(top, minExponent) - precision + 1;
    const { units, inexact } = roundTo(unit);
    let value = units * powerOfTwo(unit);
    if (value > largest) {
      this.flags |= Flag.overflow | Flag.inexact;
      value = this.roundsAway(negative, true, 1) ? Number.POSITIVE_INFINITY : largest;
    } else if (inexact) {
      // RISC-V and MIPS ask whether the result would be tiny after rounding with no limit on the exponent.
      const tiny = top < minExponent - 1 || (top < minExponent && roundTo(unit - 1).units < powerOfTwo(precision));
      this.flags |= tiny ? Flag.underflow | Flag.inexact : Flag.inexact;
    }
    return negative ? -value : value;
  }
}

function isOrdinary(value: number): boolean {
  return value !== 0 && Number.isFinite(value);
}

/** The product of two of these is exact as a double. */
function isSingle(value: number): boolean {
  return Math.fround(value) === value;
}

export function exact(value: number): Exact {
  bits.setFloat64(0, Math.abs(value));
  const biased = bits.getUint16(0) >> 4;
  const integer = BigInt.asUintN(52, bits.getBigUint64(0)) | (biased > 0 ? 1n << 52n : 0n);
  return [value < 0 ? -integer : integer, Math.max(biased, 1) - 1075];
}

function exactSum([a, aExponent]: Exact, [b, bExponent]: Exact): Exact {
  const exponent = Math.min(aExponent, bExponent);
  return [(a << BigInt(aExponent - exponent)) + (b << BigInt(bExponent - exponent)), exponent];
}

function exactProduct(a: number, b: number): Exact {
  const [left, right] = [exact(a), exact(b)];
  return [left[0] * right[0], left[1] + right[1]];
}

/** One more bit, which tells rounding whether anything was left over. */
function withRest(whole: bigint, rest: bigint): bigint {
  return 2n * whole + (rest === 0n ? 0n : 1n);
}

/** Newton's method, which comes down to the whole part from any guess that is too large. */
function integerRoot(value: bigint): bigint {
  let root = BigInt(Math.ceil(Math.sqrt(Number(value)) * 1.000001));
  while (root * root > value) root = (root + value / root) >> 1n;
  return root;
}

/** The language does not promise that `2 ** exponent` is exact. */
function powerOfTwo(exponent: number): number {
  if (exponent >= 0) return Number(1n << BigInt(exponent));
  return exponent < DOUBLE.minExponent ? Number.MIN_VALUE * powerOfTwo(exponent + 1074) : 1 / powerOfTwo(-exponent);
}
