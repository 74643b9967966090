/** "0x00ff" */
export function hex(value: number, digits = 1): string {
  return `0x${hexDigits(value, digits)}`;
}

export function hexDigits(value: number, digits: number): string {
  return (value >>> 0).toString(16).padStart(digits, "0");
}

/** The low `bits` bits. */
export function binaryDigits(value: number, bits: number): string {
  return (value >>> 0).toString(2).padStart(bits, "0").slice(-bits);
}

export function signed(value: number, bits: number): number {
  return (value << (32 - bits)) >> (32 - bits);
}

export function unsigned(value: number, bits: number): number {
  return (value << (32 - bits)) >>> (32 - bits);
}

/** The number with the fewest digits that stands for this float of 32 bits: 0.1, and not 0.10000000149011612. */
export function shortestSingle(single: number): number {
  const candidates = Array.from({ length: 9 }, (_, index) => Number(single.toPrecision(index + 1)));
  return candidates.find((each) => Math.fround(each) === Math.fround(single)) ?? single;
}

/** "1 row", "1,024 rows" */
export function plural(count: number, noun: string): string {
  // `toLocaleString` would first load the locale, which takes longer than a small program runs.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}
