// A push button to ground or to the supply, with a resistor that pulls the other way. It does not bounce.

import { Part } from "./part.ts";

export class Button extends Part {
  readonly title = "Button";

  override get active(): boolean {
    return this.circuit.isDown(this.wired.key ?? "");
  }

  override keysChanged(): void {
    const { pins, pressed = 0 } = this.wired;
    this.circuit.pins.connect(pins.pin, { resistor: 1 - pressed, forced: this.active ? pressed : null });
  }
}
