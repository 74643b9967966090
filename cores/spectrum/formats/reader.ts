import { FormatError } from "./types.ts";

/** Reads little-endian numbers in order, and says what was being read if the file ends first. */
export class Reader {
  offset = 0;
  /** For the message: "the header". */
  part: string;
  private readonly data: Uint8Array;

  constructor(data: Uint8Array, part: string) {
    this.data = data;
    this.part = part;
  }

  get left(): number {
    return this.data.length - this.offset;
  }

  bytes(count: number): Uint8Array {
    if (count > this.left)
      throw new FormatError(`the file is cut short: ${this.part} needs ${count - this.left} more bytes`);
    this.offset += count;
    return this.data.subarray(this.offset - count, this.offset);
  }

  number(width: number): number {
    return this.bytes(width).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  byte(): number {
    return this.number(1);
  }

  word(): number {
    return this.number(2);
  }
}

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return [...signature].every((character, at) => bytes[at] === character.charCodeAt(0));
}

export function wordAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8);
}

export function wordBytes(value: number): number[] {
  return [value & 0xff, (value >> 8) & 0xff];
}
