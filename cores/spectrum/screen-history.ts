import { SCREEN_SIZE } from "./memory-map.ts";

/** The border's colour is logged as if it were one more byte of the screen. */
export const BORDER_OFFSET = SCREEN_SIZE;
/** The next byte says which of a 128K's two screens is shown, and the second screen comes after that. */
export const SHOWN_OFFSET = BORDER_OFFSET + 1;
export const SHADOW_OFFSET = SHOWN_OFFSET + 1;
/** More than fit in a frame: the quickest writer, `push`, stores two bytes in 11 T. */
export const MOST_CHANGES = 16384;

/** What one frame did to the screen, in order. */
export class Changes {
  count = 0;
  /** Two words a change: its T-state, then its offset into the screen above the byte that was there. */
  private readonly log = new Int32Array(MOST_CHANGES * 2);

  add(t: number, offset: number, before: number): void {
    const at = this.count++ << 1;
    this.log[at] = t;
    this.log[at + 1] = (offset << 8) | before;
  }

  timeOf(index: number): number {
    return this.log[index * 2];
  }

  offsetOf(index: number): number {
    return this.log[index * 2 + 1] >> 8;
  }

  /** Takes `screen` back to the start of the frame. `written` gets the byte that each change wrote. */
  undo(screen: Uint8Array, written: Uint8Array): void {
    for (let index = this.count - 1; index >= 0; index--) {
      const offset = this.offsetOf(index);
      written[index] = screen[offset];
      screen[offset] = this.log[index * 2 + 1] & 0xff;
    }
  }

  snapshot(): Int32Array {
    return this.log.slice(0, this.count * 2);
  }

  restore(log: Int32Array): void {
    this.count = log.length >> 1;
    this.log.set(log);
  }
}

/**
 * The changes to the screen in this frame and the last. From them and from memory as it stands, the display works out
 * what the beam drew, so a run that nobody watches draws nothing.
 */
export class ScreenHistory {
  current = new Changes();
  previous = new Changes();
  /** Moves whenever the last whole frame may have become a different one. */
  revision = 0;

  endFrame(): void {
    const spare = this.previous;
    this.previous = this.current;
    this.current = spare;
    spare.count = 0;
    this.revision++;
  }
}
