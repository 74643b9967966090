import type { MachineEvent } from "../../cores/events.ts";
import { Synthesiser } from "./synthesiser.ts";

const SAMPLE_RATE = 44_100;
const HEADER_BYTES = 44;
/** Ten minutes, which is 53 MB. */
const MOST_SAMPLES = 600 * SAMPLE_RATE;

/** Makes a WAV file, 16-bit mono, of what a machine plays. */
export class WavRecorder {
  /** The limit was reached, and later sound was left out. */
  truncated = false;
  private readonly synthesiser = new Synthesiser(SAMPLE_RATE);
  private readonly parts: Int16Array[] = [];
  private sampleCount = 0;
  private cycles = 0;

  get isSilent(): boolean {
    return this.parts.every((part) => part.every((sample) => sample === 0));
  }

  hear(event: MachineEvent): void {
    if (!this.truncated) this.synthesiser.hear(event);
  }

  /** Records up to this moment of the machine's time. A tune begins at the capture before it, so capture every frame. */
  capture({ cycles, ms }: { cycles: number; ms: number }): void {
    const due = Math.round((ms * SAMPLE_RATE) / 1000) - this.sampleCount;
    const count = Math.min(due, MOST_SAMPLES - this.sampleCount);
    this.truncated ||= count < due;
    if (count <= 0) return;
    const end = this.cycles + ((cycles - this.cycles) * count) / due;
    const samples = this.synthesiser.render(this.cycles, end, (count * 1000) / SAMPLE_RATE);
    this.parts.push(new Int16Array(samples.map((sample) => Math.round(sample * 0x7fff))));
    this.sampleCount += count;
    this.cycles = cycles;
  }

  finish(): Uint8Array {
    const bytes = new Uint8Array(HEADER_BYTES + 2 * this.sampleCount);
    const view = new DataView(bytes.buffer);
    const tag = (at: number, text: string): void => bytes.set(new TextEncoder().encode(text), at);
    tag(0, "RIFF");
    view.setUint32(4, bytes.length - 8, true);
    tag(8, "WAVEfmt ");
    view.setUint32(16, 16, true); // the size of this chunk
    view.setUint16(20, 1, true); // plain samples
    view.setUint16(22, 1, true); // channels
    view.setUint32(24, SAMPLE_RATE, true);
    view.setUint32(28, 2 * SAMPLE_RATE, true); // bytes a second
    view.setUint16(32, 2, true); // bytes a sample
    view.setUint16(34, 16, true); // bits a sample
    tag(36, "data");
    view.setUint32(40, 2 * this.sampleCount, true);
    let at = HEADER_BYTES;
    for (const part of this.parts) {
      for (let index = 0; index < part.length; index++, at += 2) view.setInt16(at, part[index], true);
    }
    return bytes;
  }
}
