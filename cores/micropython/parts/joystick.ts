// A voltage that depends on which key is down: one axis of a joystick, or buttons on a ladder of resistors.
// With no keys it is a steady voltage, such as a battery's.

import { HALF_SCALE } from "../wiring/wired.ts";
import { Part } from "./part.ts";

export class Joystick extends Part {
  get title(): string {
    return this.wired.readings ? "Joystick" : "Steady voltage";
  }

  override get active(): boolean {
    return this.pushed !== undefined;
  }

  override reading(): number | undefined {
    const { pins, rest = HALF_SCALE } = this.wired;
    return pins.supply !== undefined && this.circuit.pins.level(pins.supply) === 0 ? undefined : (this.pushed ?? rest);
  }

  private get pushed(): number | undefined {
    return Object.entries(this.wired.readings ?? {}).find(([key]) => this.circuit.isDown(key))?.[1];
  }
}
