import { LIMITS } from "./limits.ts";

/** Input that the guest read when it had printed `at` characters. */
interface Reading {
  readonly at: number;
  readonly text: string;
}

/** A stretch of a console, as a terminal would show it. `unread` has been typed, but the guest has not taken it yet. */
export interface Passage {
  kind: "printed" | "typed" | "unread";
  text: string;
}

const JOINED_PIECES = 256;
const KEPT_READINGS = 300;
const KEPT_READING_CHARACTERS = 12_000;

export interface ConsoleState {
  readings: Reading[];
  text: string;
  written: number;
  pending: string;
  closed: boolean;
}

/** A guest's text console: what it has printed, and the input that it has not read yet. */
export class GuestConsole {
  /** Characters printed since power-on, dropped ones included. */
  written = 0;
  pending = "";
  /** No more input will come. */
  closed = false;
  /** Hears all output as it is printed. It is not part of the state. */
  echo: ((text: string) => void) | undefined;
  /** The latest. They are part of the state, so a replay or a step back shows the same transcript. */
  private readings: Reading[] = [];
  private joined = "";
  /** Printed after `joined`. Adding each to it at once would make a long chain of strings for the collector to copy. */
  private pieces: string[] = [];
  /** Of both together. */
  private length = 0;

  /** All output, or its end once there is more than `LIMITS.consoleCharacters`. */
  get text(): string {
    if (this.pieces.length > 0) this.join();
    return this.joined;
  }

  write(text: string): void {
    this.echo?.(text);
    this.written += text.length;
    this.length += text.length;
    if (this.pieces.push(text) === JOINED_PIECES) this.join();
    if (this.length > LIMITS.consoleCharacters) this.keep(this.text.slice(-LIMITS.consoleCharacters / 2));
  }

  /** What was printed after `written` had the given value, as far as it is kept. */
  since(written: number): string {
    return written >= this.written ? "" : this.text.slice(written - this.written);
  }

  /** The last `characters` of the output, with each piece of input at the place where the guest read it. */
  transcript(characters: number): Passage[] {
    const text = this.text.slice(-characters);
    const start = this.written - text.length;
    const passages: Passage[] = [];
    let shown = 0;
    for (const reading of this.readings.filter(({ at }) => at >= start)) {
      passages.push({ kind: "printed", text: text.slice(shown, reading.at - start) });
      passages.push({ kind: "typed", text: reading.text });
      shown = reading.at - start;
    }
    passages.push({ kind: "printed", text: text.slice(shown) });
    // Closed input came from a file, which nobody typed ahead.
    if (!this.closed) passages.push({ kind: "unread", text: this.pending.slice(0, characters) });
    return passages.filter((each) => each.text !== "");
  }

  feed(text: string): void {
    this.pending += text;
  }

  /** The next line without its ending, or undefined until it is whole. Closing ends the last one. */
  readLine(): string | undefined {
    const end = this.pending.indexOf("\n");
    if (end < 0 && !(this.closed && this.pending)) return undefined;
    return this.read(end < 0 ? this.pending.length : end + 1).replace(/\r?\n$/, "");
  }

  read(count: number): string {
    const taken = this.pending.slice(0, count);
    this.pending = this.pending.slice(count);
    this.noteReading(taken);
    return taken;
  }

  snapshot(): ConsoleState {
    const { text, written, pending, closed, readings } = this;
    return { text, written, pending, closed, readings: [...readings] };
  }

  restore(state: ConsoleState): void {
    this.keep(state.text);
    this.written = state.written;
    this.pending = state.pending;
    this.closed = state.closed;
    this.readings = [...state.readings];
  }

  private join(): void {
    this.keep(this.joined + this.pieces.join(""));
  }

  private keep(text: string): void {
    this.joined = text;
    this.pieces = [];
    this.length = text.length;
  }

  private noteReading(taken: string): void {
    const { readings, written } = this;
    const earlier = readings.at(-1)?.at === written ? readings.pop() : undefined;
    const text = (earlier?.text ?? "") + taken;
    const tooLong = text.length > 2 * KEPT_READING_CHARACTERS;
    readings.push({ at: written, text: tooLong ? text.slice(-KEPT_READING_CHARACTERS) : text });
    if (readings.length > 2 * KEPT_READINGS) readings.splice(0, KEPT_READINGS);
  }
}
