// A passive buzzer or a speaker. It follows its pin's level, or sounds at the frequency of the pin's PWM.
// The machine has one voice: of several buzzers, the last to change is heard, and another once that one is silent.

import { Part } from "./part.ts";

export class Buzzer extends Part {
  readonly title = "Buzzer";

  override get active(): boolean {
    const { hz, duty } = this.circuit.pins.state[this.wired.pins.pin];
    return hz > 0 && duty > 0 && duty < 1;
  }

  override pinChanged(): void {
    const { chip, pins, parts } = this.circuit;
    const heard = [this, ...parts].find(({ wired, active }) => wired.kind === "buzzer" && active);
    const { hz, duty, level } = pins.state[(heard ?? this).wired.pins.pin];
    const cycle = chip.now();
    chip.emit(heard ? { kind: "tone", cycle, hz, duty } : { kind: "speaker", cycle, level });
  }
}
