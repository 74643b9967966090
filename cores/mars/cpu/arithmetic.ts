/** The high word of the 64-bit product of two signed words. It works in halves, so that no term passes 32 bits. */
export function productHigh(a: number, b: number): number {
  const lower = (Math.imul(a >> 16, b & 0xffff) + (Math.imul(a & 0xffff, b & 0xffff) >>> 16)) | 0;
  const upper = (Math.imul(a & 0xffff, b >> 16) + (lower & 0xffff)) | 0;
  return (Math.imul(a >> 16, b >> 16) + (lower >> 16) + (upper >> 16)) | 0;
}

export function unsignedProductHigh(a: number, b: number): number {
  return (productHigh(a, b) + ((a >> 31) & b) + ((b >> 31) & a)) | 0;
}

/** To the nearest whole number. A tie goes away from zero. */
export function roundAway(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value));
}

export function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * roundAway(value / 2) : roundAway(value);
}
