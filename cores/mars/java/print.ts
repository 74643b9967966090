/**
 * Floats as Java 17 prints them, which is what MARS's output is compared with. The digits are usually the shortest
 * that identify the value, but Java prints large whole numbers almost in full and misses the shortest form of a few
 * others, so JavaScript's own digits will not do.
 */

interface Precision {
  bits: number;
  /** The power of two of the smallest value. */
  least: number;
}

/** The value is 0.DIGITS times ten to the power `point`. */
interface Decimal {
  digits: string;
  point: number;
}

export function floatText(value: number): string {
  return text(value, { bits: 24, least: -149 });
}

export function doubleText(value: number): string {
  return text(value, { bits: 53, least: -1074 });
}

function text(value: number, precision: Precision): string {
  if (!Number.isFinite(value)) return String(value);
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  if (value === 0) return `${sign}0.0`;
  const { digits, point } = decimalOf(Math.abs(value), precision);
  if (point <= -3 || point > 7) return `${sign}${digits[0]}.${digits.slice(1) || "0"}E${point - 1}`;
  if (point <= 0) return `${sign}0.${"0".repeat(-point)}${digits}`;
  return `${sign}${digits.slice(0, point).padEnd(point, "0")}.${digits.slice(point) || "0"}`;
}

function decimalOf(value: number, { bits, least }: Precision): Decimal {
  let exponent = Math.min(1023, Math.floor(Math.log2(value)));
  if (2 ** exponent > value) exponent--;
  if (Number.isInteger(value) && exponent < 63) return wholeNumber(BigInt(value), exponent - bits - 1);
  return shortEnough(value, exponent, Math.max(least, exponent - bits + 1));
}

/** Rounds away only the decimal places that lie wholly below `spareBits`. */
function wholeNumber(value: bigint, spareBits: number): Decimal {
  const unit = 10n ** BigInt(Math.max(0, Math.floor(spareBits * Math.log10(2))));
  const digits = String(((value + unit / 2n) / unit) * unit);
  return { digits: digits.replace(/0+$/, ""), point: digits.length };
}

/** Emits digits until they are within half a step of the value, where a step is two to the power `step`. */
function shortEnough(value: number, exponent: number, step: number): Decimal {
  const mantissa = value / 2 ** exponent;
  // Java's estimate of the leading digit's place. It may be one too high.
  let place = Math.floor((mantissa - 1.5) * 0.289529654 + 0.176091259 + exponent * 0.301029995663981);

  // The value is rest / unit * 10^place. A power of two has a nearer neighbour below, and half the margin.
  const scale = (twos: number, tens: number): bigint => (10n ** BigInt(Math.max(0, tens))) << BigInt(Math.max(0, twos));
  const quarterStep = scale(step - 2, -place);
  const unit = scale(2 - step, place);
  let rest = BigInt(value / 2 ** step) * 4n * quarterStep;
  let margin = quarterStep * (mantissa === 1 ? 1n : 2n);
  const width = registerWidth(rest, unit, margin);

  let digits = 0n;
  let count = 0;
  for (let first = true; ; first = false) {
    digits = digits * 10n + rest / unit;
    rest = (rest % unit) * 10n;
    margin *= 10n;
    let nearBelow = rest < margin;
    let nearAbove = rest + margin >= unit * 10n;
    if (width) {
      const overflowed = !first && BigInt.asIntN(width.bits, margin / width.common) <= 0n;
      nearBelow = overflowed || nearBelow;
      nearAbove = overflowed || BigInt.asIntN(width.bits, (rest + margin) / width.common) > (unit * 10n) / width.common;
    }
    if (first && digits === 0n && !nearAbove) place--;
    else count++;
    // The scientific form always has a second digit worked out.
    if ((first && (place < -3 || place >= 8)) || !(nearBelow || nearAbove)) continue;
    const pastHalf = rest * 2n - unit * 10n;
    if (nearAbove && (!nearBelow || pastHalf > 0n || (pastHalf === 0n && digits % 2n === 1n))) digits++;
    const written = String(digits);
    const carried = written.length > count;
    return { digits: carried ? written.slice(0, -1) : written, point: place + 1 + written.length - count };
  }
}

/** Java works in an int or a long where the terms fit once their common twos are out, and lets the sums wrap. */
function registerWidth(rest: bigint, unit: bigint, margin: bigint): { bits: number; common: bigint } | undefined {
  const twos = (term: bigint): bigint => term & -term;
  const length = (term: bigint): number => term.toString(2).length;
  const common = twos(rest | unit | margin);
  const needed = Math.max(length(rest / common), length((unit * 10n) / common));
  return needed < 64 ? { bits: needed < 32 ? 32 : 64, common } : undefined;
}
