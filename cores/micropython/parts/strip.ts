// A chain of NeoPixels (WS2812). Each takes its green, red and blue, then any white, and passes the rest on.

import { MOST_LEDS, type Wired } from "../wiring/wired.ts";
import { Part, type Picture } from "./part.ts";

const SMALLEST_SQUARE = 16;
const LONGEST_ROW = 20;

export class Strip extends Part {
  /** 0xRRGGBB for each. Unless it is described, the chain is as long as the longest write. */
  override state: number[] = Array(this.wired.count ?? 0).fill(0);

  get title(): string {
    return `${this.state.length} NeoPixels`;
  }

  override get asFound(): Wired {
    return { ...this.wired, count: this.state.length };
  }

  override get active(): boolean {
    return this.state.some(Boolean);
  }

  override fromOneWire(bytes: Uint8Array, bytesEach: number): void {
    const count = Math.min(Math.floor(bytes.length / bytesEach), this.wired.count ?? MOST_LEDS);
    for (let led = 0; led < count; led++) {
      const [green, red, blue, white = 0] = bytes.subarray(led * bytesEach, (led + 1) * bytesEach);
      const lit = (part: number): number => Math.min(255, part + white);
      this.state[led] = (lit(red) << 16) | (lit(green) << 8) | lit(blue);
    }
    this.circuit.redraw();
  }

  override picture(): Picture | undefined {
    const { state, wired } = this;
    if (state.length === 0) return undefined;
    const side = Math.sqrt(state.length);
    const isSquare = Number.isInteger(side) && state.length >= SMALLEST_SQUARE;
    const columns = wired.columns ?? (isSquare ? side : Math.min(state.length, LONGEST_ROW));
    const ledAt = (x: number, y: number): number => y * columns + (wired.serpentine && y % 2 ? columns - 1 - x : x);
    return {
      columns,
      rows: Math.ceil(state.length / columns),
      ofLeds: true,
      cell: (x, y) => state[ledAt(x, y)] ?? 0,
      facts: (x, y) => ({ LED: `${ledAt(x, y)}` }),
    };
  }
}
