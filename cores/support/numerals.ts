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
