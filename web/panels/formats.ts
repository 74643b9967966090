import { packPixel } from "../../cores/display.ts";
import { binaryDigits, hexDigits, plural, shortestSingle, signed } from "../../cores/support/numerals.ts";
import type { Breakpoint } from "../../harness/debug/breakpoints.ts";
import type { Emulator, Frame } from "../../harness/emulator/emulator.ts";
import { numberOf } from "../../harness/emulator/expression.ts";
import { UsageError } from "../../harness/errors.ts";

const FORMATS = ["hex", "signed", "unsigned", "binary", "float"] as const;
export type Format = (typeof FORMATS)[number];

export function formatsOffered(withFloat: boolean): Format[] {
  return FORMATS.filter((each) => withFloat || each !== "float");
}

/** `float` is for 32 bits; narrower values fall back to hex. */
export function formatValue(value: number, bits: number, format: Format): string {
  if (format === "signed") return String(bits < 8 ? value : signed(value, bits));
  if (format === "unsigned") return String(value);
  if (format === "binary") return binaryDigits(value, bits);
  if (format === "float" && bits === 32) return shortestFloat(new Float32Array(Uint32Array.of(value).buffer)[0]);
  return hexDigits(value, Math.ceil(bits / 4));
}

/** A short value with its top bit set is read both ways: "255 / -1". */
export function formatDecimal(value: number, bits: number): string {
  const withSign = formatValue(value, bits, "signed");
  return withSign.startsWith("-") && bits <= 16 ? `${value} / ${withSign}` : withSign;
}

/** The most characters that `formatValue` gives. */
export function widthOf(bits: number, format: Format): number {
  return format === "float" && bits === 32
    ? 15
    : formatValue(format === "signed" ? 2 ** (bits - 1) : 2 ** bits - 1, bits, format).length;
}

function shortestFloat(float: number): string {
  if (!Number.isFinite(float)) return String(float);
  const number = shortestSingle(float);
  const text = Object.is(float, -0) ? "-0" : Math.abs(number) >= 1e9 ? number.toExponential() : String(number);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

/**
 * An expression, or for 32 bits a number with a decimal point, which stands for its IEEE 754 bits.
 * Throws a `UsageError` if the value does not fit, either signed or unsigned.
 */
export function parseValue(text: string, bits: number, emulator: Emulator): number {
  if (bits === 32 && /^\s*[-+]?(\d+\.\d*(e[-+]?\d+)?|\d+e[-+]?\d+)\s*$/i.test(text)) {
    const float = Float32Array.of(Number(text));
    if (!Number.isFinite(float[0]))
      throw new UsageError(`${text} is too large for a float. The largest is about 3.4e38.`);
    return new Uint32Array(float.buffer)[0];
  }
  // An expression is worked out in 32 bits, which would hide that a plain number has more.
  const [, minus, digits] = /^\s*(-?)(0|[1-9]\d*|0x[\da-f]+|0b[01]+)\s*$/i.exec(text) ?? [];
  const value = digits ? Number(digits) * (minus ? -1 : 1) : numberOf(text, emulator);
  const [least, most] = [-(2 ** (bits - 1)), 2 ** bits - 1];
  if (value < least || value > most)
    throw new UsageError(`${text} does not fit in ${plural(bits, "bit")}. Type a number from ${least} to ${most}.`);
  return value;
}

/** The low and the high word of a number as an IEEE 754 double. Throws a `UsageError` if the text is no number. */
export function parseDouble(text: string): [number, number] {
  const double = Float64Array.of(text.trim() ? Number(text) : Number.NaN);
  if (!Number.isFinite(double[0])) throw new UsageError(`${text} is not a double. Type a number such as 1.5 or 2e100.`);
  const [low, high] = new Uint32Array(double.buffer);
  return [low, high];
}

export function formatAddress(address: number, { cpu }: Emulator): string {
  return hexDigits(address, cpu.architecture.addressBits / 4);
}

export function isBlack({ pixels }: Pick<Frame, "pixels">): boolean {
  return new Uint32Array(pixels.buffer).every((pixel) => pixel === packPixel(0));
}

/** "1:02.345" */
export function formatTime(cycle: number, { machine }: Emulator): string {
  const ms = Math.floor((cycle * 1000) / machine.description.clockHz);
  return `${Math.floor(ms / 60_000)}:${((ms % 60_000) / 1000).toFixed(3).padStart(6, "0")}`;
}

/** Of a time in ms, in the user's own style. */
export function formatDate(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function describeLine({ file, line }: { file?: string; line: number }, mainFile: string): string {
  return file === undefined || file === mainFile ? `line ${line}` : `${file}:${line}`;
}

export function describeBreakpoint(breakpoint: Breakpoint, mainFile: string): string {
  const name = (address: number | string): string =>
    typeof address === "string" ? address : `0x${hexDigits(address, 4)}`;
  const when = breakpoint.condition === undefined ? "" : ` if ${breakpoint.condition}`;
  if ("line" in breakpoint) return describeLine(breakpoint, mainFile) + when;
  if ("address" in breakpoint) return `at ${name(breakpoint.address)}${when}`;
  if ("read" in breakpoint) return `read of ${name(breakpoint.read)}${when}`;
  if ("write" in breakpoint) return `write to ${name(breakpoint.write)}${when}`;
  return "change" in breakpoint ? `change of ${breakpoint.change}${when}` : `when ${breakpoint.condition}`;
}
