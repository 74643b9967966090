import { type PipelineSettings, PREDICTOR_STATES } from "./settings.ts";

/** A table of saturating counters, picked by the low bits of a branch's place in the program. It has no tags. */
export class Predictor {
  readonly counters: Uint8Array;
  /** The highest value of a counter. */
  readonly top: number;

  constructor({ branches, predictorEntries, predictorStart }: PipelineSettings) {
    const start = PREDICTOR_STATES.indexOf(predictorStart);
    this.top = branches === "2-bit" ? 3 : 1;
    this.counters = new Uint8Array(predictorEntries).fill(branches === "2-bit" ? start : start >> 1);
  }

  entryOf(address: number, instructionSize: number): number {
    return (address / instructionSize) & (this.counters.length - 1);
  }

  predictsTaken(counter: number): boolean {
    return counter > this.top / 2;
  }

  learn(entry: number, taken: boolean): void {
    this.counters[entry] = Math.max(0, Math.min(this.top, this.counters[entry] + (taken ? 1 : -1)));
  }
}
