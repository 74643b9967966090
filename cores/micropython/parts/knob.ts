// A potentiometer. It turns while one of its two keys is down, and stays where it is left.

import { CLOCK_HZ } from "../devices/chip.ts";
import { FULL_SCALE, HALF_SCALE } from "../wiring/wired.ts";
import { Part } from "./part.ts";

/** From one end to the other. */
const SWEEP_CYCLES = CLOCK_HZ;

export class Knob extends Part {
  readonly title = "Knob";
  /** Where it was at that cycle, and which way it has been turning since. */
  override state = { value: this.wired.rest ?? HALF_SCALE, cycle: 0, direction: 0 };

  override get active(): boolean {
    return this.state.direction !== 0;
  }

  override keysChanged(): void {
    const { circuit, wired } = this;
    const direction = Number(circuit.isDown(wired.more ?? "")) - Number(circuit.isDown(wired.less ?? ""));
    if (direction === this.state.direction) return;
    Object.assign(this.state, { value: this.reading(), cycle: circuit.chip.now(), direction });
  }

  override reading(): number {
    const { value, cycle, direction } = this.state;
    const turned = Math.round(((this.circuit.chip.now() - cycle) / SWEEP_CYCLES) * FULL_SCALE);
    return Math.max(0, Math.min(FULL_SCALE, value + direction * turned));
  }
}
