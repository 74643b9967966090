// An LED or a backlight from its pin to ground. It is lit by a high level, or by any PWM duty.

import { Connected, type Part } from "./part.ts";

export class Led extends Connected implements Part {
  readonly title = "LED";

  get active(): boolean {
    const { level, duty } = this.circuit.pins.state[this.wired.pins.pin];
    return level === 1 || duty > 0;
  }
}
