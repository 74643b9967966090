/** The text that `printf` makes. */
import { exact } from "../cpu/ieee.ts";
import type { Call } from "./call.ts";

const CONVERSION = /%([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?(hh|ll|[hljztL]?)([diuoxXpcsfFeEgG%])/g;
/** Limits on a width and on all the widths of a call, so that no format can fill the host's memory. */
const WIDEST = 4096;
const MOST_CHARACTERS = 1 << 24;
export const INTEGER_BYTES: Readonly<Record<string, number | undefined>> = { hh: 1, h: 2, ll: 8, j: 8 };
const RADIXES: Readonly<Record<string, number | undefined>> = { o: 8, x: 16, p: 16 };
/** What one conversion costs beyond its characters, so that no loop of them can stall the host. */
const REAL_CYCLES = 200;

interface Field {
  /** A sign or `0x`, which zeros are put after. */
  prefix: string;
  body: string;
  takesZeros: boolean;
}

export function formatted(call: Call, rest: "dots" | "list"): string {
  const format = call.string();
  call.takeRest(rest);
  call.guest.chargeSlowService();
  let room = MOST_CHARACTERS;
  return format.replace(CONVERSION, (_, flags: string, wide: string, fine: string | undefined, size, letter) => {
    if (room < 0) return "";
    const width = wide === "*" ? call.int() : Number(wide);
    const given = fine === "*" ? call.int() : Number(fine ?? -1);
    const { prefix, body, takesZeros } = fieldOf(call, flags, given < 0 ? undefined : given, size, letter);
    const least = Math.min(Math.abs(width), WIDEST);
    room -= least + body.length;
    call.guest.delay((least + body.length) >> 2);
    if (width < 0 || flags.includes("-")) return (prefix + body).padEnd(least);
    if (takesZeros && flags.includes("0")) return prefix + body.padStart(least - prefix.length, "0");
    return (prefix + body).padStart(least);
  });
}

function fieldOf(call: Call, flags: string, precision: number | undefined, size: string, letter: string): Field {
  const text = (body: string): Field => ({ prefix: "", body, takesZeros: false });
  if (letter === "%") return text("%");
  if (letter === "c") return text(String.fromCharCode(call.int() & 0xff));
  if (letter === "s") {
    const address = call.int();
    return text(address === 0 ? "(null)" : call.stringAt(address, precision));
  }
  const lower = letter.toLowerCase();
  const digits = precision && Math.min(precision, WIDEST);
  const field = "feg".includes(lower)
    ? realField(call, flags, digits ?? 6, lower)
    : integerField(call, flags, digits, INTEGER_BYTES[size] ?? 4, lower);
  return letter === lower ? field : { ...field, prefix: field.prefix.toUpperCase(), body: field.body.toUpperCase() };
}

function signOf(negative: boolean, flags: string): string {
  return negative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

function integerField(call: Call, flags: string, least: number | undefined, bytes: number, letter: string): Field {
  const isSigned = letter === "d" || letter === "i";
  const given = bytes === 8 ? call.long() : BigInt(call.int());
  const value = isSigned ? BigInt.asIntN(8 * bytes, given) : BigInt.asUintN(8 * bytes, given);
  if (letter === "p" && value === 0n) return { prefix: "", body: "(nil)", takesZeros: false };
  const digits = value === 0n ? "" : (value < 0n ? -value : value).toString(RADIXES[letter]);
  const marked = letter === "p" || flags.includes("#");
  return {
    prefix: isSigned ? signOf(value < 0n, flags) : marked && RADIXES[letter] === 16 && digits ? "0x" : "",
    body: (marked && letter === "o" ? `0${digits}` : digits).padStart(least ?? 1, "0"),
    takesZeros: least === undefined,
  };
}

function realField(call: Call, flags: string, places: number, letter: string): Field {
  const value = call.real("double");
  const prefix = signOf(value < 0 || Object.is(value, -0), flags);
  if (!Number.isFinite(value)) return { prefix, body: Number.isNaN(value) ? "nan" : "inf", takesZeros: false };
  call.guest.delay(REAL_CYCLES);
  const magnitude = Math.abs(value);
  const digits = letter === "g" ? Math.max(places, 1) - 1 : places;
  const power = letter === "f" ? 0 : powerOfTen(magnitude, digits);
  const isPlain = letter === "f" || (letter === "g" && power >= -4 && power <= digits);
  const shown = isPlain ? digits - power : digits;
  const all = `${scaled(magnitude, digits - power)}`.padStart(shown + 1, "0");
  let body = `${all.slice(0, all.length - shown)}.${all.slice(all.length - shown)}`;
  if (!flags.includes("#")) body = body.replace(letter === "g" ? /\.?0*$/ : /\.$/, "");
  if (!isPlain) body += `e${power < 0 ? "-" : "+"}${`${Math.abs(power)}`.padStart(2, "0")}`;
  return { prefix, body, takesZeros: true };
}

/** The exponent that the value has when it is rounded to `places` after its first digit. */
function powerOfTen(value: number, places: number): number {
  if (value === 0) return 0;
  // The shortest text may be rounded up to the next power, as that of 1e23 is.
  let power = Number(value.toExponential().split("e")[1]) - 1;
  while (`${scaled(value, places - power)}`.length > places + 1) power++;
  return power;
}

/** `value` * 10^`power`, rounded to a whole number. A tie goes to the even one. */
function scaled(value: number, power: number): bigint {
  const [integer, exponent] = exact(value);
  const part = (twos: number, tens: number): bigint => (10n ** BigInt(Math.max(tens, 0))) << BigInt(Math.max(twos, 0));
  const [top, bottom] = [integer * part(exponent, power), part(-exponent, -power)];
  const whole = top / bottom;
  return 2n * (top % bottom) + (whole & 1n) > bottom ? whole + 1n : whole;
}
