// An LED or a backlight from its pin to ground. It is lit by a high level, or by any PWM duty.

import { Part } from "./part.ts";

export class Led extends Part {
  readonly title = "LED";

  override get active(): boolean {
    const { level, duty } = this.circuit.pins.state[this.wired.pins.pin];
    return level === 1 || duty > 0;
  }
}
