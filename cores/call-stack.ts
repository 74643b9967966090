export interface CallFrame {
  /** The call instruction, or the one that an interrupt came before. */
  site: number;
  target: number;
  returnTo: number;
}

export interface CallStackState {
  depth: number;
  frames: Int32Array;
}

/** How many frames are remembered. */
export const CALL_FRAMES = 256;
/** How many abandoned calls a return may unwind. A return to anywhere else is a jump in disguise. */
export const UNWIND = 16;

/** The calls in progress, kept beside the guest's own stack, which has no layout that we could walk. */
export class CallStack {
  /** Counts past the capacity; only the innermost frames are remembered. */
  depth = 0;
  /** How many of the outermost frames the ring has overwritten. */
  forgotten = 0;
  private ring: Int32Array = new Int32Array(CALL_FRAMES * 3);

  /** Keeps its frames in this room from now on, where translated code can do as `enter` and `leave` do. */
  moveTo(room: Int32Array = new Int32Array(this.ring.length)): void {
    room.set(this.ring);
    this.ring = room;
  }

  enter(site: number, target: number, returnTo: number): void {
    const slot = (this.depth++ & (CALL_FRAMES - 1)) * 3;
    this.ring[slot] = site;
    this.ring[slot + 1] = target;
    this.ring[slot + 2] = returnTo;
    if (this.depth - this.forgotten > CALL_FRAMES) this.forgotten++;
  }

  leave(to: number): void {
    if (this.depth === this.forgotten) {
      if (this.depth > 0) this.forgotten = --this.depth;
      return;
    }
    const floor = Math.max(this.forgotten, this.depth - UNWIND);
    for (let level = this.depth - 1; level >= floor; level--) {
      if (this.ring[(level & (CALL_FRAMES - 1)) * 3 + 2] === (to | 0)) {
        this.depth = level;
        return;
      }
    }
  }

  /** A jump through a register is a return if it goes to where the innermost call comes back. */
  jump(to: number): void {
    const slot = ((this.depth - 1) & (CALL_FRAMES - 1)) * 3;
    if (this.depth > this.forgotten && this.ring[slot + 2] === (to | 0)) this.depth--;
  }

  /** The procedure that was entered last, of those in progress. */
  get innermostTarget(): number {
    return this.ring[((this.depth - 1) & (CALL_FRAMES - 1)) * 3 + 1] >>> 0;
  }

  /** Innermost first. */
  frames(): CallFrame[] {
    return Array.from({ length: this.depth - this.forgotten }, (_, index) => {
      const slot = ((this.depth - 1 - index) & (CALL_FRAMES - 1)) * 3;
      return { site: this.ring[slot] >>> 0, target: this.ring[slot + 1] >>> 0, returnTo: this.ring[slot + 2] >>> 0 };
    });
  }

  snapshot(): CallStackState {
    const frames = new Int32Array((this.depth - this.forgotten) * 3);
    for (let at = 0; at < frames.length; at++) frames[at] = this.ring[(this.forgotten * 3 + at) % this.ring.length];
    return { depth: this.depth, frames };
  }

  restore({ depth, frames }: CallStackState): void {
    this.depth = this.forgotten = depth - frames.length / 3;
    for (let at = 0; at < frames.length; at += 3) this.enter(frames[at], frames[at + 1], frames[at + 2]);
  }
}
