import { type Decoded, type Decoder, RARE } from "./decoded.ts";

/**
 * A run of instruction memory, decoded once as it is written. Each instruction is two numbers in `decoded`: its
 * operation with operands a and b, a byte each from the lowest, and then operand c.
 */
export class Code<Form = unknown> {
  /** Signed, like every address in the CPU. */
  start: number;
  /** Bytes up to the end of the last instruction. The entry after it is always there, and `RARE`. */
  size = 0;
  decoded = new Int32Array(2);
  /** Moves whenever the instructions change. */
  version = 0;
  /** Undefined where nothing was put, which is not the same as a `nop`. */
  private words: (number | undefined)[] = [];
  private forms: (Form | undefined)[] = [];
  private readonly decoder: Decoder<Form>;

  constructor(start: number, decoder: Decoder<Form>) {
    this.decoder = decoder;
    this.start = start | 0;
  }

  has(address: number): boolean {
    const offset = (address - this.start) >>> 0;
    return offset < this.size && (offset & 3) === 0 && this.words[offset >> 2] !== undefined;
  }

  wordAt(address: number): number {
    return this.words[(address - this.start) >>> 2] ?? 0;
  }

  formAt(address: number): Form | undefined {
    return this.forms[(address - this.start) >>> 2];
  }

  decodedAt(offset: number): Decoded {
    const packed = this.decoded[offset >> 1];
    return [packed & 0xff, (packed >> 8) & 0xff, packed >> 16, this.decoded[(offset >> 1) + 1]];
  }

  put(address: number, word: number): void {
    this.version++;
    const offset = (address - this.start) & ~3;
    this.size = Math.max(this.size, offset + 4);
    if (this.size >> 1 >= this.decoded.length) {
      const larger = new Int32Array(this.size);
      larger.set(this.decoded);
      this.decoded = larger;
    }
    const form = this.decoder.find(word);
    this.words[offset >> 2] = word | 0;
    this.forms[offset >> 2] = form;
    const [op, a, b, c] = form ? this.decoder.decode(form, word, this.start + offset, this.start) : RARE;
    this.decoded[offset >> 1] = op | (a << 8) | (b << 16);
    this.decoded[(offset >> 1) + 1] = c;
  }

  clear(): void {
    this.version++;
    this.decoded.fill(0);
    this.size = 0;
    this.words = [];
    this.forms = [];
  }
}
