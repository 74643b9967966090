// Gives the main thread and one other their turns on the one interpreter. A turn ends when its thread has to wait, or
// after a millisecond at the first point where Python's data is in order. So it never depends on how a run is cut.

import { CYCLES_PER_MS } from "./devices/chip.ts";
import type { Interpreter } from "./interpreter.ts";
import { THREAD_SOURCE } from "./rom.ts";

const TURN_CYCLES = CYCLES_PER_MS;

/** A thread is held until this cycle: by a transfer, or by a sleep, which a callback cuts short. */
interface Wait {
  until: number;
  sleeping: boolean;
}

export interface Turns {
  /** Of the running thread. */
  wait?: Wait;
  /** The thread that is not running, and the cycle at which the running one's turn is over. */
  other?: { isMain: boolean; wait?: Wait; turnEnds: number };
  /** What Python has asked for. It is done once Python has paused. */
  request?: "start" | "end";
}

export class TurnTaker {
  private readonly interpreter: Interpreter;
  private readonly state: () => Turns;

  constructor(interpreter: Interpreter, state: () => Turns) {
    this.interpreter = interpreter;
    this.state = state;
  }

  /** The cycle by which `takeTurns` must be called. */
  get nextLook(): number {
    return Math.max(this.handOverAt, this.interpreter.cycles + 1);
  }

  request(request: Turns["request"]): void {
    this.state().request = request;
    this.interpreter.pause();
  }

  takeTurns(): void {
    const { interpreter } = this;
    const state = this.state();
    const { request, other, wait } = state;
    if (!request && !other) return;
    const turnEnds = interpreter.cycles + TURN_CYCLES;
    delete state.request;
    if (request === "start" && !other) {
      interpreter.startThread(THREAD_SOURCE);
      state.other = { isMain: true, turnEnds };
    } else if (request === "end" && other?.isMain) {
      interpreter.switchThread(true);
      // A sleep goes round again, and a program that has ended sees that it need wait no more.
      if (other.wait && !other.wait.sleeping) state.wait = other.wait;
      delete state.other;
    } else if (other && interpreter.cycles >= this.handOverAt && interpreter.settled) {
      interpreter.switchThread(false);
      state.other = { isMain: !other.isMain, wait, turnEnds };
      state.wait = other.wait;
    }
  }

  private get handOverAt(): number {
    const { other, wait } = this.state();
    if (!other) return Number.POSITIVE_INFINITY;
    const isWaiting = wait && wait.until > this.interpreter.cycles;
    return Math.max(other.wait?.until ?? 0, isWaiting ? 0 : other.turnEnds);
  }
}
