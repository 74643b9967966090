// A passive buzzer or a speaker. It follows its pin's level, or sounds at the frequency of the pin's PWM.
// The machine has one voice: of several buzzers, the last to change is heard, and another once that one is silent.

import type { Wired } from "../wiring/wired.ts";
import type { Circuit, Part } from "./part.ts";

export class Buzzer implements Part {
  readonly title = "Buzzer";
  readonly wired: Wired;
  private readonly circuit: Circuit;

  constructor(wired: Wired, circuit: Circuit) {
    this.wired = wired;
    this.circuit = circuit;
  }

  get active(): boolean {
    const { hz, duty } = this.circuit.pins.state[this.wired.pins.pin];
    return hz > 0 && duty > 0 && duty < 1;
  }

  pinChanged(pin: number): void {
    const { chip, pins, parts } = this.circuit;
    const heard = [this, ...parts].find(({ wired, active }) => wired.kind === "buzzer" && active);
    const { hz, duty, level } = pins.state[heard?.wired.pins.pin ?? pin];
    const cycle = chip.now();
    chip.emit(heard ? { kind: "tone", cycle, hz, duty } : { kind: "speaker", cycle, level });
  }
}
