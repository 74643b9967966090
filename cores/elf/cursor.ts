/** Reads the little-endian numbers and strings of an ELF file, and never reads past the end of a part. */
import { signed } from "../support/numerals.ts";
import { decodeText } from "../support/text.ts";

/** The file is damaged, or beyond a limit. The message completes "the file ...". */
export class Unreadable extends Error {}

const LONGEST_STRING = 4096;
const LONGEST_NUMBER = 10;
const UTF8 = new TextDecoder();

/** The parts of a file may point at each other again and again, so the work is counted, and not the size. */
export class Allowance {
  private left: number;

  constructor(work: number) {
    this.left = work;
  }

  spend(work: number): void {
    this.left -= work;
    if (this.left < 0) throw new Unreadable("is too large or too complex to read");
  }
}

export class Cursor {
  readonly bytes: Uint8Array;
  readonly allowance: Allowance;
  at: number;

  constructor(bytes: Uint8Array, allowance: Allowance, at = 0) {
    this.bytes = bytes;
    this.allowance = allowance;
    this.at = at;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  /** Another cursor in the same bytes. */
  from(at: number): Cursor {
    return new Cursor(this.bytes, this.allowance, at);
  }

  /** Passes over `size` bytes, and gives a cursor that has only those. */
  part(size: number): Cursor {
    const start = this.advance(size);
    return new Cursor(this.bytes.subarray(start, this.at), this.allowance);
  }

  skip(size: number): void {
    this.advance(size);
  }

  /** Exact up to 2^53. */
  unsigned(size: number): number {
    const start = this.advance(size);
    let value = 0;
    for (let at = this.at - 1; at >= start; at--) value = value * 256 + this.bytes[at];
    return value;
  }

  /** Of up to 4 bytes. */
  signed(size: number): number {
    return signed(this.unsigned(size), 8 * size);
  }

  byte(): number {
    return this.unsigned(1);
  }

  word(): number {
    return this.unsigned(4);
  }

  /** LEB128: seven bits to a byte, for as long as the top bit is set. */
  varying(isSigned = false): number {
    let value = 0;
    for (let count = 0, scale = 1; count < LONGEST_NUMBER; count++, scale *= 128) {
      const byte = this.byte();
      if (byte < 0x80) return value + (isSigned && byte & 0x40 ? byte - 0x80 : byte) * scale;
      value += (byte & 0x7f) * scale;
    }
    throw new Unreadable("is damaged: a number in it has no end");
  }

  string(): string {
    const length = this.bytes.subarray(this.at, this.at + LONGEST_STRING).indexOf(0);
    if (length < 0) throw new Unreadable("is damaged: a name in it has no end");
    this.allowance.spend(length);
    const bytes = this.part(length + 1).bytes.subarray(0, length);
    const text = UTF8.decode(bytes);
    // A compiler on Windows writes file names in the computer's code page.
    return text.includes("\ufffd") ? decodeText(bytes).text : text;
  }

  private advance(size: number): number {
    const start = this.at;
    if (!(start >= 0 && size >= 0 && start + size <= this.bytes.length))
      throw new Unreadable("is cut short or damaged");
    this.allowance.spend(1);
    this.at += size;
    return start;
  }
}
