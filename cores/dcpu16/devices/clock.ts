/** The generic clock of spec 1.7. It keeps emulated time, counted from the end of the HWI that starts it. */
import type { DeviceState } from "../../machine.ts";
import { C } from "../cells.ts";
import type { Command, Computer, Device } from "./device.ts";

export const CLOCK_HZ = 100_000;
const TICKS_PER_SECOND = 60;

export class Clock implements Device {
  readonly name = "clock";
  readonly id = 0x12d0b402;
  readonly version = 1;
  readonly maker = 0;
  /** `announced` is the last tick that needs no interrupt any more. */
  state = { divider: 0, startedAt: 0, message: 0, announced: 0 };
  private readonly computer: Computer;

  readonly commands: readonly Command[] = [
    {
      name: "set rate",
      takesB: true,
      run: (divider) => Object.assign(this.state, { divider, startedAt: this.computer.cycles, announced: 0 }),
    },
    {
      name: "read ticks",
      takesB: false,
      run: () => {
        this.computer.cells[C] = this.ticks;
      },
    },
    {
      name: "set interrupt",
      takesB: true,
      run: (message) => Object.assign(this.state, { message, announced: this.ticks }),
    },
  ];

  constructor(computer: Computer) {
    this.computer = computer;
  }

  get armed(): boolean {
    return this.state.divider !== 0 && this.state.message !== 0;
  }

  /** The cycle of the next tick that interrupts. */
  get dueAt(): number {
    const { divider, startedAt, announced } = this.state;
    if (!this.armed) return Number.POSITIVE_INFINITY;
    return startedAt + Math.floor(((announced + 1) * divider * CLOCK_HZ) / TICKS_PER_SECOND);
  }

  /** Raises the interrupts that have fallen due. */
  catchUp(): void {
    for (; this.dueAt <= this.computer.cycles; this.state.announced++) this.computer.raise(this.state.message);
  }

  /** Lets ticks pass unheard, as they do while the CPU is halted. */
  discardTicks(): void {
    if (this.armed) this.state.announced = this.ticks;
  }

  inspect(): DeviceState {
    const { divider, message } = this.state;
    const rate = divider === 0 ? "stopped" : `${Number((TICKS_PER_SECOND / divider).toPrecision(3))} Hz`;
    const values = { rate, ticks: String(this.ticks & 0xffff), interrupt: message === 0 ? "off" : String(message) };
    return { name: "Clock", values };
  }

  /** Tick times are rounded down, so this counts those that fall before the end of the present cycle. */
  private get ticks(): number {
    const { divider, startedAt } = this.state;
    if (divider === 0) return 0;
    return Math.floor(((this.computer.cycles - startedAt + 1) * TICKS_PER_SECOND - 1) / (divider * CLOCK_HZ));
  }
}
