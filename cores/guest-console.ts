import { LIMITS } from "./limits.ts";

export interface ConsoleState {
  text: string;
  written: number;
  pending: string;
  closed: boolean;
}

/** A guest's text console: what it has printed, and the input that it has not read yet. */
export class GuestConsole {
  /** All output, or its end once there is more than `LIMITS.consoleCharacters`. */
  text = "";
  /** Characters printed since power-on, dropped ones included. */
  written = 0;
  pending = "";
  /** No more input will come. */
  closed = false;
  /** Hears all output as it is printed. It is not part of the state. */
  echo: ((text: string) => void) | undefined;

  write(text: string): void {
    this.echo?.(text);
    this.text += text;
    this.written += text.length;
    if (this.text.length > LIMITS.consoleCharacters) this.text = this.text.slice(-LIMITS.consoleCharacters / 2);
  }

  /** What was printed after `written` had the given value, as far as it is kept. */
  since(written: number): string {
    return written >= this.written ? "" : this.text.slice(written - this.written);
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
    return taken;
  }

  snapshot(): ConsoleState {
    return { text: this.text, written: this.written, pending: this.pending, closed: this.closed };
  }

  restore(state: ConsoleState): void {
    this.text = state.text;
    this.written = state.written;
    this.pending = state.pending;
    this.closed = state.closed;
  }
}
