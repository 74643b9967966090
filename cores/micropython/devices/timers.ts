// The ESP32's four hardware timers, and the further ones that a Pico or an ESP8266 makes in software.

import type { DeviceState } from "../../machine.ts";
import { type Callback, type Chip, CYCLES_PER_MS, CYCLES_PER_US } from "./chip.ts";

const [HARDWARE_TIMERS, MOST_TIMERS] = [4, 64];
/** Python could not keep up with a faster timer, and the host would do nothing but stop for it. */
const SHORTEST_PERIOD_US = 20;
const LONGEST_PERIOD_US = 2 ** 44;

/** Null while it is stopped. Times are in cycles. */
export type TimerState = { period: number; due: number; periodic: boolean; callback: Callback } | null;

export class Timers {
  state: TimerState[] = Array(HARDWARE_TIMERS).fill(null);
  private readonly chip: Chip;

  constructor(chip: Chip) {
    this.chip = chip;
  }

  get armed(): boolean {
    return this.state.some((timer) => timer?.callback.handler);
  }

  get nextDue(): number {
    let due = Number.POSITIVE_INFINITY;
    for (const timer of this.state) if (timer && timer.due < due) due = timer.due;
    return due;
  }

  /** A negative period stops it. */
  set(id: number, microseconds: number, periodic: boolean, callback: Callback): void {
    if (!Number.isInteger(id) || id < 0 || id >= MOST_TIMERS) return;
    while (this.state.length <= id) this.state.push(null);
    const period = Math.round(Math.min(Math.max(microseconds, SHORTEST_PERIOD_US), LONGEST_PERIOD_US) * CYCLES_PER_US);
    this.state[id] = microseconds >= 0 ? { period, due: this.chip.now() + period, periodic, callback } : null;
  }

  /** The number of a software timer that is not running, or -1. */
  unused(): number {
    const id = [...this.state, null].indexOf(null, HARDWARE_TIMERS);
    return id < MOST_TIMERS ? id : -1;
  }

  isRunningFor(id: number, argument: number): boolean {
    return this.state[id]?.callback.argument === argument;
  }

  stopAll(): void {
    this.state.fill(null);
  }

  elapsedMs(id: number): number {
    const timer = this.state[id];
    return timer ? Math.floor((this.chip.now() - timer.due + timer.period) / CYCLES_PER_MS) : 0;
  }

  /** Schedules the callbacks that are due, by time and then by number. */
  fire(): void {
    const now = this.chip.now();
    for (let due = this.nextDue; due <= now; due = this.nextDue) {
      this.state.forEach((timer, id) => {
        if (timer?.due !== due) return;
        if (timer.periodic) timer.due += timer.period;
        else this.state[id] = null;
        if (timer.callback.handler) this.chip.interrupt(timer.callback);
      });
    }
  }

  inspect(): DeviceState {
    const ms = (cycles: number): string => `${Number((cycles / CYCLES_PER_MS).toFixed(2))} ms`;
    const describe = (timer: TimerState): string => {
      if (!timer) return "off";
      const left = ms(Math.max(0, timer.due - this.chip.now()));
      return timer.periodic ? `every ${ms(timer.period)}, next in ${left}` : `once, in ${left}`;
    };
    const values = Object.fromEntries(this.state.map((timer, id) => [`Timer ${id}`, describe(timer)]));
    return { name: "Timers", values };
  }
}
