import { type Decoded, type Decoder, RARE } from "./decoded.ts";

const SHORT = 1 << 31;
/** Set beside the operation of an instruction that a probe must be asked about. */
export const STOP = 1 << 30;
/** Set until the fast loop first comes to the instruction. The translator leaves out long rows of these. */
export const UNMET = 1 << 29;
/** The fast loop has jumped to the instruction, so translated code should be able to start there. */
export const JUMPED_TO = 1 << 28;
const UNDECODED = 1 << 27;

/**
 * A run of instruction memory, in which an instruction is decoded when it is first needed. The one at an offset is the two
 * numbers at that index in `decoded`: its operation with operands a and b, a byte each from the lowest, and then operand c.
 * The first is negative if the instruction is only 2 bytes long.
 */
export class Code<Form = unknown> {
  /** Signed, like every address in the CPU. */
  start: number;
  /** Bytes up to the end of the last word. The entry after it is always there, and `RARE`. */
  size = 0;
  decoded = new Int32Array(2);
  /** Moves whenever the instructions change. */
  version = 0;
  readonly decoder: Decoder<Form>;
  /** An instruction may start at any multiple of this. */
  readonly grain: number;
  readonly targetMask: number;
  /** The offsets of the instructions that a probe must be asked about. */
  stops: readonly number[] = [];
  beforeChange: (() => void) | undefined;
  /** Undefined where nothing was put, which is not the same as a `nop`. */
  private words: (number | undefined)[] = [];
  private forms: (Form | undefined)[] = [];

  constructor(start: number, decoder: Decoder<Form>) {
    this.decoder = decoder;
    this.start = start | 0;
    this.grain = decoder.expand ? 2 : 4;
    this.targetMask = decoder.targetMask ?? -1;
  }

  has(address: number): boolean {
    const offset = (address - this.start) >>> 0;
    return offset < this.size && (offset & (this.grain - 1)) === 0 && this.words[offset >> 2] !== undefined;
  }

  /** The aligned word that holds an address. */
  wordAt(address: number): number {
    return this.words[(address - this.start) >>> 2] ?? 0;
  }

  /** The word that starts at an address, or the one that a short instruction there stands for. */
  instructionAt(address: number): number {
    const first = this.wordAt(address);
    const word = (address - this.start) & 2 ? (first >>> 16) | (this.wordAt(address + 2) << 16) : first;
    return this.decoder.expand?.(word & 0xffff) ?? word;
  }

  formAt(address: number): Form | undefined {
    if (!this.has(address)) return undefined;
    const offset = (address - this.start) | 0;
    this.packedAt(offset);
    return this.forms[offset >> (this.grain >> 1)];
  }

  opAt(offset: number): number {
    return this.packedAt(offset) & 0xff;
  }

  /** At a stop it is `RARE`. */
  decodedAt(offset: number): Decoded {
    const packed = this.packedAt(offset);
    if (packed & STOP) return RARE;
    return [packed & 0xff, (packed >> 8) & 0xff, (packed >> 16) & 0xff, this.decoded[offset + 1]];
  }

  /** The offset of the instruction after the one at this offset. */
  after(offset: number): number {
    return offset + (this.packedAt(offset) < 0 ? 2 : 4);
  }

  /** The fast loop and translated code make a jump to such an offset by themselves. */
  reaches(offset: number): boolean {
    return offset >>> 0 < this.size && (offset & (this.grain - 1)) === 0;
  }

  meet(offset: number): void {
    this.decoded[offset] = this.packedAt(offset) & ~UNMET;
  }

  hasMet(offset: number): boolean {
    return (this.decoded[offset] & UNMET) === 0;
  }

  hasJumpedTo(offset: number): boolean {
    return (this.decoded[offset] & JUMPED_TO) !== 0;
  }

  stopsAt(address: number): boolean {
    return (this.decoded[(address - this.start) | 0] & STOP) !== 0;
  }

  /** Addresses that hold no instruction are passed over. */
  stopAt(addresses: readonly number[]): void {
    for (const offset of this.stops) this.decoded[offset] &= ~STOP;
    this.stops = addresses.filter((address) => this.has(address)).map((address) => (address - this.start) | 0);
    for (const offset of this.stops) this.decoded[offset] |= STOP;
  }

  /** Returns a test of whether some code is just what this is now. */
  likeness(): (other: Code) => boolean {
    const { decoder, start, size } = this;
    const words = this.words.slice();
    return (other) => {
      if (other.decoder !== decoder || other.start !== start || other.size !== size) return false;
      for (let index = 0; index < words.length; index++) if (other.words[index] !== words[index]) return false;
      return true;
    };
  }

  put(address: number, word: number): void {
    this.change();
    const offset = (address - this.start) & ~3;
    this.size = Math.max(this.size, offset + 4);
    // The last instruction may start in the middle of the last word.
    if (this.size + 4 > this.decoded.length) {
      const larger = new Int32Array(2 * this.size);
      larger.set(this.decoded);
      this.decoded = larger;
    }
    this.words[offset >> 2] = word | 0;
    for (let at = offset + this.grain - 4; at < offset + 4; at += this.grain) {
      if (this.has(this.start + at)) this.decoded[at] = UNMET | UNDECODED;
    }
  }

  /** Makes it one instruction, wherever that lies. After a short one, the rest of the word is left out. */
  holdOnly(address: number, word: number): void {
    this.start = address;
    this.put(address, word);
    this.size = this.after(0);
    this.decoded[this.size] = 0;
  }

  /** Its copies then need no decoding. */
  decodeAll(): void {
    for (let offset = 0; offset < this.size; offset += this.grain) this.packedAt(offset);
  }

  /** Takes the instructions of another that has the same start and decoder. */
  copyFrom(other: Code<Form>): void {
    this.change();
    this.size = other.size;
    this.decoded = other.decoded.slice();
    this.words = other.words.slice();
    this.forms = other.forms.slice();
  }

  clear(): void {
    this.change();
    this.decoded.fill(0);
    this.size = 0;
    this.words = [];
    this.forms = [];
  }

  /** It clears the stops. The processor sets them again when it sees a new `version`. */
  private change(): void {
    this.beforeChange?.();
    if (this.stops.length > 0) this.stopAt([]);
    this.version++;
  }

  private packedAt(offset: number): number {
    if (this.decoded[offset] & UNDECODED) this.decode(offset);
    return this.decoded[offset];
  }

  private decode(offset: number): void {
    const { decoder, start } = this;
    const address = start + offset;
    const word = this.instructionAt(address);
    const form = decoder.find(word);
    const isShort = decoder.expand?.((this.wordAt(address) >>> (8 * (offset & 2))) & 0xffff) !== undefined;
    const [op, a, b, c] = form ? decoder.decode(form, word, address, start) : RARE;
    this.forms[offset >> (this.grain >> 1)] = form;
    this.decoded[offset] &= ~UNDECODED;
    this.decoded[offset] |= op | (a << 8) | (b << 16) | (isShort ? SHORT : 0);
    this.decoded[offset + 1] = c;
  }
}
