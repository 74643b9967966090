// A push button to ground or to the supply, with a resistor that pulls the other way. It does not bounce.

import type { Wired } from "../wiring/wired.ts";
import type { Circuit, Part } from "./part.ts";

export class Button implements Part {
  readonly title = "Button";
  readonly wired: Wired;
  private readonly circuit: Circuit;

  constructor(wired: Wired, circuit: Circuit) {
    this.wired = wired;
    this.circuit = circuit;
  }

  get active(): boolean {
    return this.circuit.isDown(this.wired.key ?? "");
  }

  keysChanged(): void {
    const { pins, pressed = 0 } = this.wired;
    this.circuit.pins.connect(pins.pin, { resistor: 1 - pressed, forced: this.active ? pressed : null });
  }
}
