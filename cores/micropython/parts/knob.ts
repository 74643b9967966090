// A potentiometer. It turns while one of its two keys is down, and stays where it is left.

import { CLOCK_HZ } from "../devices/chip.ts";
import { FULL_SCALE, HALF_SCALE, type Wired } from "../wiring/wired.ts";
import type { Circuit, Part } from "./part.ts";

/** From one end to the other. */
const SWEEP_CYCLES = CLOCK_HZ;

export class Knob implements Part {
  readonly title = "Knob";
  readonly wired: Wired;
  /** Where it was at that cycle, and which way it has been turning since. */
  readonly state: { value: number; cycle: number; direction: number };
  private readonly circuit: Circuit;

  constructor(wired: Wired, circuit: Circuit, state = { value: wired.rest ?? HALF_SCALE, cycle: 0, direction: 0 }) {
    this.wired = wired;
    this.circuit = circuit;
    this.state = state;
  }

  get active(): boolean {
    return this.state.direction !== 0;
  }

  keysChanged(): void {
    const { circuit, wired } = this;
    const direction = Number(circuit.isDown(wired.more ?? "")) - Number(circuit.isDown(wired.less ?? ""));
    if (direction === this.state.direction) return;
    Object.assign(this.state, { value: this.reading(), cycle: circuit.chip.now(), direction });
  }

  reading(): number {
    const { value, cycle, direction } = this.state;
    const turned = Math.round(((this.circuit.chip.now() - cycle) / SWEEP_CYCLES) * FULL_SCALE);
    return Math.max(0, Math.min(FULL_SCALE, value + direction * turned));
  }
}
