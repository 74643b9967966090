// An LED or a backlight from its pin to ground. It is lit by a high level, or by any PWM duty.

import type { Wired } from "../wiring/wired.ts";
import type { Circuit, Part } from "./part.ts";

export class Led implements Part {
  readonly title = "LED";
  readonly wired: Wired;
  private readonly circuit: Circuit;

  constructor(wired: Wired, circuit: Circuit) {
    this.wired = wired;
    this.circuit = circuit;
  }

  get active(): boolean {
    const { level, duty } = this.circuit.pins.state[this.wired.pins.pin];
    return level === 1 || duty > 0;
  }
}
