import type { DeviceState } from "../../machine.ts";
import type { Guest } from "../services/guest.ts";
import type { Tool } from "./tool.ts";

/** From the start of the devices. Each register is 64 bits, low word first. */
export const TIMER_REGISTERS = { time: 0x18, compare: 0x20, end: 0x28 } as const;

/** RARS's Timer Tool: milliseconds since power-on, and a value to compare them with. Each write to that arms one interrupt. */
export class Timer implements Tool {
  readonly name = "timer";
  readonly silencer = "do not write to its compare register";
  /** The time is put in memory only when it is read. */
  readonly awaitsLoad = true;
  /** The cycle of the armed interrupt. */
  private dueAt: number | undefined;
  private readonly guest: Guest;
  private readonly time: number;
  private readonly compare: number;

  constructor(guest: Guest) {
    const { start } = guest.memory.layout.devices;
    this.guest = guest;
    this.time = (start + TIMER_REGISTERS.time) | 0;
    this.compare = (start + TIMER_REGISTERS.compare) | 0;
  }

  get interrupting(): boolean {
    return this.dueAt !== undefined && this.guest.cycles >= this.dueAt;
  }

  get mayInterrupt(): boolean {
    return this.dueAt !== undefined;
  }

  acknowledge(): void {
    this.dueAt = undefined;
  }

  quietFor(): number {
    return this.dueAt === undefined || this.interrupting ? Number.POSITIVE_INFINITY : this.dueAt - this.guest.cycles;
  }

  loading(address: number): void {
    if ((address & ~4) !== this.time) return;
    const { memory, milliseconds } = this.guest;
    memory.poke(this.time, 4, milliseconds | 0);
    memory.poke(this.time + 4, 4, (milliseconds / 2 ** 32) | 0);
  }

  stored(address: number): void {
    if ((address & ~4) === this.compare) this.dueAt = Math.ceil((this.compareMs() * this.guest.clockHz) / 1000);
  }

  describe(): DeviceState {
    const interrupt = this.dueAt === undefined ? "not armed" : `at ${this.compareMs()} ms`;
    return { name: "Timer", values: { time: `${this.guest.milliseconds} ms`, interrupt } };
  }

  snapshot(): object {
    return { dueAt: this.dueAt };
  }

  private compareMs(): number {
    const { memory } = this.guest;
    return (memory.peek(this.compare + 4, 4) >>> 0) * 2 ** 32 + (memory.peek(this.compare, 4) >>> 0);
  }
}
