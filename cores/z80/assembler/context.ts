import type { Pass } from "../../asm/assemble.ts";
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { addressValue, type Value } from "../../asm/expression.ts";
import { Cursor, type Line, splitAt, type Token } from "../../asm/tokens.ts";
import type { SourceSpan } from "../../backend.ts";
import { hex } from "../../support/numerals.ts";
import { Arithmetic } from "./arithmetic.ts";
import { type Device, SLOT_SIZE, slotOf } from "./banks.ts";
import { Defines } from "./defines.ts";
import { type Reading, Signs, type Z80Dialect } from "./dialect.ts";
import { Names } from "./names.ts";

export const MEMORY_SIZE = 0x10000;

/** A line, or the part of one between colons. */
export interface Statement {
  label: Token | undefined;
  word: Token;
  args: Line;
}

export interface Directive {
  /** Its spellings, with spaces between. */
  names: string;
  syntax: string;
  summary: string;
  run(context: Context, statement: Statement): void;
}

/** Between `least` and `most` operands. */
export function operandsOf({ word, args }: Statement, least: number, most = Number.POSITIVE_INFINITY): Token[][] {
  const parts = splitAt(args, ",");
  if (parts.length < least)
    throw new SourceError(word, `\`${word.text}\` needs ${least === 1 ? "an operand" : `${least} operands`}`);
  if (parts.length > most) throw new SourceError(parts[most][0] ?? word, `too many operands for \`${word.text}\``);
  return parts;
}

export function nameAfter({ word, args }: Statement): Token {
  return new Cursor(args, word).nextOf("name", "a name");
}

/** What every statement of one pass works on: the address, the names and the arithmetic. */
export class Context {
  readonly pass: Pass;
  readonly reading: Reading;
  readonly dialect: Z80Dialect | undefined;
  readonly signs = new Signs();
  readonly names: Names;
  readonly defines = new Defines(this);
  readonly arithmetic: Arithmetic;
  device: Device | undefined;
  /** Where the next byte goes. */
  position: number;
  /** Inside `disp`: how far from there the code will run. */
  displacement: number | undefined;
  /** The value of `$`. */
  here = 0;
  /** Only a jump reads `1B` as a label and not as a binary number. */
  inJump = false;
  /** `sub a,b` is one instruction, as after sjasmplus's `opt --syntax=a`. */
  explicitAccumulator = false;
  /** Defines and macros' parameters also replace the parts of a name between underscores. */
  replacesParts: boolean;
  /** Counts what has gone wrong, so that a repeat can give up. */
  failures = 0;
  entry: number | undefined;
  /** The directive that named the entry. */
  entryWord: Token | undefined;
  /** The page in the last slot when a snapshot was saved. */
  savedPage: number | undefined;

  constructor(pass: Pass, origin: number, reading: Reading, previous?: Context) {
    this.pass = pass;
    this.reading = reading;
    this.dialect = reading.dialect;
    this.replacesParts = reading.dialect === "sjasmplus";
    this.names = new Names(pass, reading, this.signs, previous?.names);
    this.position = origin;
    this.arithmetic = new Arithmetic(this);
  }

  get address(): number {
    return this.position + (this.displacement ?? 0);
  }

  /** A label for the address, or for one a few bytes on. Returns its full name. */
  defineLabel(label: Token, offset = 0): string {
    const { address, position, device } = this;
    const name = this.names.define(label, "label", addressValue(address + offset));
    if (device) this.names.locate(name, device.pageAt(position), device.bankAt(address));
    return name;
  }

  emit(bytes: ArrayLike<number>, kind: SourceSpan["kind"], place: Place): void {
    if (this.device) this.emitBySlots(this.device, Uint8Array.from(bytes), kind, place);
    else this.store(bytes, kind, place);
  }

  /** All of `tokens` as one expression. `place` is blamed if there are none. */
  value(tokens: Line, place: Place): Value {
    return this.arithmetic.whole(tokens, place, false);
  }

  /** The same where only its truth matters. */
  condition(tokens: Line, place: Place): Value {
    return this.arithmetic.whole(tokens, place, true);
  }

  /** A value that decides the layout. Out of range it is reported, and `least` stands in. */
  bounded(tokens: Line, place: Place, what: string, least: number, most: number): number {
    const { number, known } = this.value(tokens, place);
    if (known && number >= least && number <= most) return number;
    if (known) this.pass.diagnostics.error(tokens[0], `${what} must be from ${least} to ${most}, not ${number}`);
    return least;
  }

  /** pasmo has no negative numbers: its -1 is 65535. */
  fitsIn(bits: number, number: number): boolean {
    return (
      bits === 32 || number >> bits === 0 || number >> bits === -1 || (this.dialect === "pasmo" && number >= 0xff00)
    );
  }

  isDefined(name: Token): boolean {
    return this.defines.has(name) || this.names.definedSoFar(name);
  }

  private store(bytes: ArrayLike<number>, kind: SourceSpan["kind"], place: Place, bank?: number): void {
    if (this.position + bytes.length <= MEMORY_SIZE) this.pass.emit(this.position, bytes, kind, place, bank);
    else {
      this.failures++;
      this.pass.sources.charge(bytes.length >> 3, place);
      if (this.position <= MEMORY_SIZE) {
        this.pass.diagnostics.error(place, `this runs past the end of memory at ${hex(MEMORY_SIZE - 1)}`);
      }
    }
    this.position += bytes.length;
  }

  private emitBySlots(device: Device, bytes: Uint8Array, kind: SourceSpan["kind"], place: Place): void {
    for (let done = 0; done < bytes.length; ) {
      const { position } = this;
      const piece = bytes.subarray(done, done + SLOT_SIZE - (position % SLOT_SIZE));
      if (position < MEMORY_SIZE) device.write(position, piece);
      this.store(piece, kind, place, device.bankAt(position));
      done += piece.length;
      if (this.position % SLOT_SIZE === 0) this.leaveSlot(device, slotOf(position), done < bytes.length, place);
    }
  }

  private leaveSlot(device: Device, slot: number, goesOn: boolean, place: Place): void {
    const overrun = device.overruns[slot];
    const page = device.pages[slot] + 1;
    if (overrun === "n" && (goesOn || page < device.pageCount)) {
      device.map(slot, page, place);
      this.position -= SLOT_SIZE;
    } else if (overrun && goesOn) {
      this.pass.diagnostics[overrun === "e" ? "error" : "warn"](place, `this runs past the end of slot ${slot}`);
    }
  }
}
