/** The framing of GDB's remote serial protocol: `$TEXT#CHECKSUM`, with one character for each byte. */
import { hexDigits } from "../../cores/support/numerals.ts";
import { UsageError } from "../errors.ts";

/** The longest packet that GDB is told it may send. */
export const PACKET_SIZE = 0x4000;

const INTERRUPT = "\x03";
const ACKNOWLEDGEMENTS = "+-";

export type Received = { kind: "packet"; text: string } | { kind: "damaged" | "interrupt" };

export class PacketReader {
  private unread = "";

  /** Throws a `UsageError` at anything that GDB would not send, so that a web page's request is never obeyed. */
  *read(chunk: string): Generator<Received> {
    this.unread += chunk;
    while (this.unread !== "") {
      const [first] = this.unread;
      if (first === INTERRUPT || ACKNOWLEDGEMENTS.includes(first)) {
        this.unread = this.unread.slice(1);
        if (first === INTERRUPT) yield { kind: "interrupt" };
        continue;
      }
      if (first !== "$") throw new UsageError("the other program does not use GDB's protocol");
      const end = this.unread.indexOf("#");
      if ((end < 0 ? this.unread.length : end) > PACKET_SIZE + 1)
        throw new UsageError("the other program sent a packet that is too long");
      if (end < 0 || this.unread.length < end + 3) return;
      const [text, sum] = [this.unread.slice(1, end), this.unread.slice(end + 1, end + 3)];
      this.unread = this.unread.slice(end + 3);
      yield sum.toLowerCase() === checksum(text) ? { kind: "packet", text } : { kind: "damaged" };
    }
  }
}

/** None of our replies holds `$`, `#`, `}` or `*`, which would need escapes. */
export function packet(text: string): string {
  return `$${text}#${checksum(text)}`;
}

function checksum(text: string): string {
  return toHex([[...text].reduce((sum, character) => sum + character.charCodeAt(0), 0) & 0xff]);
}

export function toHex(bytes: ArrayLike<number>): string {
  return Array.from(bytes, (byte) => hexDigits(byte, 2)).join("");
}

export function fromHex(digits: string): Uint8Array {
  if (!/^([\da-f]{2})*$/i.test(digits)) throw new UsageError("these are not bytes in hexadecimal");
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** The first `count` numbers of a list such as "400000,4". */
export function hexNumbers(list: string, count: number): number[] {
  const parts = list.split(",").slice(0, count);
  if (parts.length < count || !parts.every((part) => /^[\da-f]{1,16}$/i.test(part)))
    throw new UsageError(`expected ${count} numbers in hexadecimal`);
  // GDB extends the sign of a MIPS address to 64 bits.
  return parts.map((part) => Number.parseInt(part.slice(-8), 16));
}
