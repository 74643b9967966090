/** Numbers as Java reads them from a line. Each gives undefined where Java throws. */

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?=[fd]?$)/i;
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[fd]?$/i;
/** Far more than any double needs, and few enough for exact arithmetic to be quick. */
const LONGEST_NUMBER = 4096;

/** Java trims every character up to and including the space. */
export function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text[start] <= " ") start++;
  while (end > start && text[end - 1] <= " ") end--;
  return text.slice(start, end);
}

export function parseInteger(text: string): number | undefined {
  const value = /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
  return value === (value | 0) ? value | 0 : undefined;
}

export function parseDouble(line: string): number | undefined {
  const text = trim(line);
  if (text.length > LONGEST_NUMBER) return undefined;
  if (/^[+-]?(NaN|Infinity)$/.test(text)) return Number(text);
  const decimal = DECIMAL.exec(text);
  if (decimal) return Number(decimal[0]);
  const match = HEXADECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = "", power] = match;
  const twos = Math.max(-2100, Math.min(2040, Number(power) - 4 * fraction.length));
  const magnitude = Number(BigInt(`0x${whole}${fraction}`)) * 2 ** (twos >> 1) * 2 ** (twos - (twos >> 1));
  return sign === "-" ? -magnitude : magnitude;
}

export function parseSingle(line: string): number | undefined {
  const double = parseDouble(line);
  if (double === undefined) return undefined;
  const nearest = Math.fround(double);
  // For rounding, infinity stands where the float after the largest would.
  const other = 2 * double - Math.max(-(2 ** 128), Math.min(2 ** 128, nearest));
  const decimal = DECIMAL.exec(trim(line));
  const isMidway = other !== nearest && Number.isFinite(other) && Math.fround(other) === other;
  if (!decimal || !isMidway || Math.abs(double) >= 2 ** 128) return nearest;
  // The double lies midway between two floats, but the digits that it was rounded from may not.
  const excess = compareMagnitudes(decimal[0], double);
  return excess !== 0n && excess > 0n === Math.abs(other) > Math.abs(nearest) ? other : nearest;
}

/** Has the sign of |decimal| - |midpoint|, exactly. */
function compareMagnitudes(decimal: string, midpoint: number): bigint {
  const [digits, power = "0"] = decimal.replace(/^[+-]/, "").split(/e/i);
  const [whole, fraction = ""] = digits.split(".");
  const tens = Number(power) - fraction.length;
  const written = (BigInt(whole + fraction) << 150n) * 10n ** BigInt(Math.max(0, tens));
  return written - BigInt(Math.abs(midpoint) * 2 ** 150) * 10n ** BigInt(Math.max(0, -tens));
}
