import { findInstruction, type InstructionForm } from "../instructions.ts";
import { decode, RARE } from "./decode.ts";

/**
 * A run of instruction memory, decoded once as it is written. An instruction takes four bytes and its decoded form
 * four numbers, so an address's offset from `start` is also its index in `decoded`.
 */
export class Code {
  /** Signed, like every address in the CPU. */
  start: number;
  /** Bytes up to the end of the last instruction. The entry after it is always there, and `RARE`. */
  size = 0;
  decoded = new Int32Array(4);
  /** Undefined where nothing was put, which is not the same as a `nop`. */
  private words: (number | undefined)[] = [];
  private forms: (InstructionForm | undefined)[] = [];

  constructor(start: number) {
    this.start = start | 0;
  }

  has(address: number): boolean {
    const offset = (address - this.start) >>> 0;
    return offset < this.size && (offset & 3) === 0 && this.words[offset >> 2] !== undefined;
  }

  wordAt(address: number): number {
    return this.words[(address - this.start) >>> 2] ?? 0;
  }

  formAt(address: number): InstructionForm | undefined {
    return this.forms[(address - this.start) >>> 2];
  }

  put(address: number, word: number): void {
    const offset = (address - this.start) & ~3;
    this.size = Math.max(this.size, offset + 4);
    if (this.size >= this.decoded.length) {
      const larger = new Int32Array(this.size * 2);
      larger.set(this.decoded);
      this.decoded = larger;
    }
    const form = findInstruction(word);
    this.words[offset >> 2] = word | 0;
    this.forms[offset >> 2] = form;
    this.decoded.set(form ? decode(form, word, this.start + offset, this.start) : RARE, offset);
  }

  clear(): void {
    this.decoded.fill(0, 0, this.size);
    this.size = 0;
    this.words = [];
    this.forms = [];
  }
}
