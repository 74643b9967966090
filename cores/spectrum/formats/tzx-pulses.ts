// The .tzx blocks that describe a signal and not bytes: recordings and generalised data.
import { unzlibSync } from "fflate";
import { Reader } from "./reader.ts";
import { FormatError, type TapeBlock } from "./types.ts";

/** In one file: about an hour of signal. */
const MAX_PULSES = 12_000_000;
const CLOCK_HZ = 3_500_000;

/** Gathers stretches of signal into pulses, joining those with no edge between them. */
export class Signal {
  private budget = MAX_PULSES;
  private lengths: number[] = [];
  private startsHigh: boolean | undefined;
  private high = false;

  spend(steps: number): void {
    this.budget -= steps;
    if (this.budget < 0) throw new FormatError(`the tape has more than ${MAX_PULSES} pulses`);
  }

  /** `level` is "flip" for an edge, "same" for none, or the level that is wanted. */
  add(length: number, level: boolean | "flip" | "same"): void {
    const first = this.lengths.length === 0;
    if (first && typeof level === "boolean") this.startsHigh = level;
    const high = typeof level === "boolean" ? level : this.high !== (level === "flip");
    if (first || high !== this.high) {
      this.spend(1);
      this.lengths.push(length);
    } else this.lengths[this.lengths.length - 1] += length;
    this.high = high;
  }

  take(pauseMs: number): TapeBlock[] {
    const blocks: TapeBlock[] = this.startsHigh === undefined ? [] : [{ kind: "level", high: this.startsHigh }];
    blocks.push({ kind: "pulses", pulses: Uint32Array.from(this.lengths) });
    if (pauseMs > 0) blocks.push({ kind: "pause", ms: pauseMs });
    this.lengths = [];
    this.startsHigh = undefined;
    return blocks;
  }
}

const bitAt = (bytes: Uint8Array, index: number): number => (bytes[index >> 3] >> (7 - (index & 7))) & 1;

export function directRecording(reader: Reader, signal: Signal): TapeBlock[] {
  const [sampleT, pauseMs, lastBits] = [reader.word(), reader.word(), reader.byte()];
  const samples = reader.bytes(reader.number(3));
  const count = (samples.length - 1) * 8 + Math.min(lastBits, 8);
  for (let at = 0; at < count; at++) signal.add(sampleT, bitAt(samples, at) === 1);
  return signal.take(pauseMs);
}

export function squareWave(block: Reader, signal: Signal): TapeBlock[] {
  const [pauseMs, rate, compression, count] = [block.word(), block.number(3), block.byte(), block.number(4)];
  if (rate === 0) throw new FormatError(`${block.part} is damaged: its sample rate is 0`);
  let data = block.bytes(block.left);
  if (compression === 2) {
    signal.spend(count + 100 * data.length);
    try {
      data = unzlibSync(data, { out: new Uint8Array(count * 5) });
    } catch (error) {
      throw new FormatError(`${block.part} does not unpack (${(error as Error).message})`);
    }
  }
  const runs = new Reader(data, block.part);
  while (runs.left > 0) signal.add(Math.round(((runs.byte() || runs.number(4)) * CLOCK_HZ) / rate), "flip");
  return signal.take(pauseMs);
}

export function generalisedData(block: Reader, signal: Signal): TapeBlock[] {
  const pauseMs = block.word();
  const [pilot, data] = [0, 1].map(() => ({
    total: block.number(4),
    pulses: block.byte(),
    symbols: block.byte() || 256,
  }));
  const readSymbols = ({ pulses, symbols }: typeof pilot): ((index: number) => void) => {
    const table = Array.from({ length: symbols }, () => ({
      start: (["flip", "same", false, true] as const)[block.byte() & 3],
      lengths: Array.from({ length: pulses }, () => block.word()),
    }));
    return (index) => {
      if (index >= symbols) throw new FormatError(`${block.part} is damaged: it uses a symbol that it does not define`);
      const { start, lengths } = table[index];
      signal.spend(1);
      for (let at = 0; lengths[at] > 0; at++) signal.add(lengths[at], at === 0 ? start : "flip");
    };
  };
  if (pilot.total > 0) {
    const play = readSymbols(pilot);
    for (let entry = 0; entry < pilot.total; entry++) {
      const symbol = block.byte();
      for (let left = block.word(); left > 0; left--) play(symbol);
    }
  }
  if (data.total > 0) {
    const play = readSymbols(data);
    const width = Math.ceil(Math.log2(data.symbols));
    const stream = block.bytes(Math.ceil((width * data.total) / 8));
    for (let index = 0; index < data.total; index++) {
      let symbol = 0;
      for (let bit = 0; bit < width; bit++) symbol = symbol * 2 + bitAt(stream, index * width + bit);
      play(symbol);
    }
  }
  return signal.take(pauseMs);
}
