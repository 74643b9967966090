import type { GuestConsole } from "../../cores/guest-console.ts";
import { LIMITS } from "../../cores/limits.ts";
import type { Budget } from "../emulator/emulator.ts";
import { type Expectations, flatten } from "../spec/expectations.ts";

/** A look at the screen, or into a guest's interpreter, costs as much as this many looks at a register. */
const SLOW_TRY = 200;
/** Up to this length, the console is read at every try. */
const SHORT_CONSOLE = 16 * 1024;

/** Decides when a wait tries its expectations, so that trying cannot take far longer than running. It uses no clock. */
export class Tries {
  private readonly every: number | undefined;
  private readonly console: GuestConsole | undefined;
  private readonly cost: number;
  private count = 0;
  private writtenAtTry = 0;
  private writtenAtStop = 0;

  constructor(until: Expectations, every: number | undefined, console: GuestConsole | undefined) {
    const all = flatten(until);
    this.every = every;
    this.console = all.some((each) => each.console !== undefined) ? console : undefined;
    const isSlow = all.some(
      ({ text, cells, picture, evaluate, files, code }) => text || cells || picture || evaluate || files || code,
    );
    this.cost = isSlow ? SLOW_TRY : 1;
  }

  /** The time to the next try. */
  get interval(): Budget {
    return this.every === undefined || this.isSpent ? { frames: 1 } : { cycles: this.every };
  }

  /** What the reader of a failure should know. */
  get remark(): string {
    if (this.every === undefined || !this.isSpent) return "";
    return ` (after ${Math.ceil(LIMITS.waitTries / this.cost)} tests, the condition was tested only once a frame)`;
  }

  /** Asked at each stop. While a long console is still growing, it is read again only once it has doubled. */
  isDue(): boolean {
    this.count++;
    if (!this.console) return true;
    const { written } = this.console;
    const isGrowing = written > this.writtenAtStop;
    this.writtenAtStop = written;
    const gap = Math.min(this.writtenAtTry, LIMITS.consoleCharacters / 2);
    if (isGrowing && written > SHORT_CONSOLE && written < this.writtenAtTry + gap) return false;
    if (written > SHORT_CONSOLE && written > this.writtenAtTry) this.count += written >> 6;
    this.writtenAtTry = written;
    return true;
  }

  private get isSpent(): boolean {
    return this.count * this.cost >= LIMITS.waitTries;
  }
}
