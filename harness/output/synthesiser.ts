import type { MachineEvent, Note, Tune } from "../../cores/events.ts";
import { getOrAdd } from "../../cores/support/collections.ts";

interface Voice {
  name: string;
  tune: Tune;
  loop: boolean;
  atMs: number;
}

type SpeakerEvent = Extract<MachineEvent, { kind: "speaker" | "tone" }>;

const MAX_VOICES = 16;
const SPEAKER_GAIN = 0.25;
const TUNE_GAIN = 0.3;
/** Notes fade in and out over this long, or they would click. */
const FADE_MS = 4;
/** A speaker cone drifts back to rest, so a steady level is silent. */
const DRIFT = 0.995;

const WAVES: Readonly<Record<Note["wave"], (turns: number) => number>> = {
  square: (turns) => (turns % 1 < 0.5 ? 0.6 : -0.6),
  triangle: (turns) => 4 * Math.abs((turns % 1) - 0.5) - 1,
  sine: (turns) => Math.sin(2 * Math.PI * turns),
  sawtooth: (turns) => 1.4 * (turns % 1) - 0.7,
  noise: (turns) => ((Math.imul(Math.floor(turns * 8) ** 2, 0x9e3779b1) >>> 16) & 0xff) / 128 - 1,
};

/** One signal that drives the speaker. */
class Signal {
  changes: SpeakerEvent[] = [];
  private readonly sampleRate: number;
  private speaker: SpeakerEvent = { kind: "speaker", cycle: 0, level: 0 };
  private tonePhase = 0;
  private rest = 0;

  constructor(sampleRate: number) {
    this.sampleRate = sampleRate;
  }

  skip(): void {
    this.speaker = this.changes.at(-1) ?? this.speaker;
    this.changes = [];
  }

  /** Each sample is the mean level over its cycles, which keeps fast beeper music from aliasing. */
  addTo(samples: Float32Array, from: number, to: number): void {
    const span = (to - from) / samples.length;
    if (span <= 0) return;
    let next = 0;
    for (let index = 0; index < samples.length; index++) {
      const end = from + (index + 1) * span;
      let [at, area] = [end - span, 0];
      for (; this.changes[next]?.cycle < end; next++) {
        const cycle = Math.max(at, this.changes[next].cycle);
        area += this.level() * (cycle - at);
        [at, this.speaker] = [cycle, this.changes[next]];
      }
      const level = (area + this.level() * (end - at)) / span;
      if (this.speaker.kind === "tone") this.tonePhase = (this.tonePhase + this.speaker.hz / this.sampleRate) % 1;
      this.rest = level + (this.rest - level) * DRIFT;
      samples[index] += (level - this.rest) * SPEAKER_GAIN;
    }
  }

  private level(): number {
    const { speaker } = this;
    if (speaker.kind === "speaker") return speaker.level;
    return speaker.hz * 2 > this.sampleRate ? speaker.duty : Number(this.tonePhase < speaker.duty);
  }
}

/** Turns a machine's sound events into samples. */
export class Synthesiser {
  private readonly sampleRate: number;
  private voices: Voice[] = [];
  private readonly signals = new Map<string | undefined, Signal>();

  constructor(sampleRate: number) {
    this.sampleRate = sampleRate;
  }

  hear(event: MachineEvent): void {
    if (event.kind === "speaker" || event.kind === "tone") this.signalOf(event).changes.push(event);
    else if (event.kind === "stop") this.voices = this.voices.filter(({ name }) => name !== event.name);
    else if (event.kind === "play") {
      const others = this.voices.filter(({ name, loop }) => !(loop && name === event.name));
      this.voices = [
        ...others.slice(1 - MAX_VOICES),
        { name: event.name, tune: event.tune, loop: event.loop, atMs: 0 },
      ];
    }
  }

  /** The sound of the cycles from `from` to `to`, fitted into `ms` of real time. Tunes keep their own tempo. */
  render(from: number, to: number, ms: number): Float32Array<ArrayBuffer> {
    const samples = new Float32Array(Math.round((ms * this.sampleRate) / 1000));
    for (const signal of this.signals.values()) signal.addTo(samples, from, to);
    for (const voice of this.voices) this.renderVoice(samples, voice);
    this.skip((samples.length * 1000) / this.sampleRate);
    return samples.map(Math.tanh);
  }

  /** Lets real time pass unheard. */
  skip(ms: number): void {
    for (const signal of this.signals.values()) signal.skip();
    for (const voice of this.voices) voice.atMs = voice.loop ? (voice.atMs + ms) % voice.tune.ms : voice.atMs + ms;
    this.voices = this.voices.filter(({ atMs, tune }) => atMs < tune.ms);
  }

  private signalOf(event: SpeakerEvent): Signal {
    const source = event.kind === "speaker" ? event.source : undefined;
    return getOrAdd(this.signals, source, () => new Signal(this.sampleRate));
  }

  private renderVoice(samples: Float32Array, { tune, loop, atMs }: Voice): void {
    const perMs = this.sampleRate / 1000;
    const endMs = atMs + samples.length / perMs;
    for (let lap = 0; lap < endMs && (loop || lap === 0); lap += Math.max(1, tune.ms)) {
      for (const note of tune.notes) {
        const start = (lap + note.atMs - atMs) * perMs;
        const end = Math.min(samples.length, start + note.ms * perMs);
        for (let index = Math.max(0, Math.ceil(start)); index < end; index++) {
          const ms = (index - start) / perMs;
          const envelope = Math.min(1, ms / FADE_MS, (note.ms - ms) / FADE_MS) * (1 - (0.5 * ms) / note.ms);
          samples[index] += WAVES[note.wave]((ms * note.hz) / 1000) * envelope * note.volume * TUNE_GAIN;
        }
      }
    }
  }
}
