import { GuestConsole } from "../guest-console.ts";
import { printable } from "../support/printable.ts";

/** What is kept of a traceback or a value. */
const MAX_CAPTURED = 1024 * 1024;
const TRACEBACK = "Traceback (most recent call last):";

export interface SerialState {
  /** The first bytes of a character that is not all written yet, and the last of one that is not all read. */
  unwritten: number[];
  unread: number[];
  /** While it is not null, output goes here instead of to the console. */
  captured: string | null;
  /** How the present line of a traceback begins. Null outside one. */
  tracebackLine: string | null;
}

/** The board's serial port: bytes of UTF-8 on Python's side, and text on the console's. */
export class Serial {
  readonly console = new GuestConsole();
  state: SerialState = { unwritten: [], unread: [], captured: null, tracebackLine: null };
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  get canRead(): boolean {
    return this.state.unread.length > 0 || this.console.pending !== "" || this.console.closed;
  }

  write(given: Uint8Array): void {
    const { state } = this;
    const bytes = state.unwritten.length > 0 ? Uint8Array.from([...state.unwritten, ...given]) : given;
    const whole = wholeCharacters(bytes);
    state.unwritten = [...bytes.subarray(whole)];
    // What the interpreter prints for itself, such as a callback's traceback, has a terminal's line ends.
    const text = this.withSafeTraceback(this.decoder.decode(bytes.subarray(0, whole)).replaceAll("\r\n", "\n"));
    if (state.captured === null) this.console.write(text);
    else if (state.captured.length < MAX_CAPTURED) state.captured += text;
  }

  /** At most a line. */
  read(count: number): Uint8Array {
    const { console, state } = this;
    if (state.unread.length === 0) {
      const line = console.read(console.pending.indexOf("\n") + 1 || console.pending.length);
      state.unread = [...new TextEncoder().encode(line)];
    }
    return Uint8Array.from(state.unread.splice(0, count));
  }

  capture(): void {
    this.state.captured = "";
  }

  endCapture(): string {
    const text = this.state.captured ?? "";
    this.state.captured = null;
    return text;
  }

  /** An exception's message may hold anything, and must not steer the terminal. Its line ends the traceback. */
  private withSafeTraceback(text: string): string {
    const { state } = this;
    if (text.startsWith(TRACEBACK)) state.tracebackLine = "";
    if (state.tracebackLine === null) return text;
    const lines = (state.tracebackLine + text).split("\n");
    const begun = lines.pop() ?? "";
    const ended = lines.some((line) => !line.startsWith(" ") && !line.startsWith(TRACEBACK));
    state.tracebackLine = ended ? null : begun.slice(0, TRACEBACK.length);
    return text.split("\n").map(printable).join("\n");
  }
}

/** How many of the bytes come before a character that is cut short. */
function wholeCharacters(bytes: Uint8Array): number {
  for (let have = 1; have <= Math.min(3, bytes.length); have++) {
    const byte = bytes[bytes.length - have];
    if (byte < 0x80) break;
    const needed = Math.clz32(~byte << 24);
    if (needed > 1) return needed > have ? bytes.length - have : bytes.length;
  }
  return bytes.length;
}
