/**
 * The AY-3-8912 sound chip: three square waves, one noise and one envelope, each driven by a counter.
 * Its state changes only at a write. The sound in between is worked out from the time, and only for a listener.
 */
import type { DeviceState, Machine } from "../../machine.ts";
import type { AyImage } from "../formats/types.ts";
import { TIMING_128K } from "../timing.ts";

/** The bits that each of the 16 registers keeps. */
const REGISTER_MASKS = [0xff, 0x0f, 0xff, 0x0f, 0xff, 0x0f, 0x1f, 0xff, 0x1f, 0x1f, 0x1f, 0xff, 0xff, 0x0f, 0xff, 0xff];
/** Numbers of registers. Registers 0 to 5 hold the periods of the three tones, two bytes for each. */
const [NOISE_PERIOD, MIXER, VOLUME_A, ENVELOPE_PERIOD, SHAPE, PORT_A] = [6, 7, 8, 11, 13, 14];
/** A bit of the mixer. Its bits 0-2 turn the tones off, and bits 3-5 the noise. */
const PORT_A_IS_OUTPUT = 0x40;
/** What the chip's I/O port reads on a 128K with nothing plugged in. */
const PORT_A_PINS = 0xbf;
/** A bit of a volume register: the envelope sets the volume. */
const USES_ENVELOPE = 0x10;
/** The bits of the envelope's shape. */
const [HOLD, ALTERNATE, ATTACK, CONTINUE] = [1, 2, 4, 8];
const CHANNELS = ["A", "B", "C"];
const SOURCES = CHANNELS.map((name) => `AY ${name}`);
/** The counters after the three for tones. */
const [NOISE, ENVELOPE] = [3, 4];
/** In thousandths, as Matthew Westcott measured them. */
const VOLUMES = [0, 14, 20, 29, 42, 62, 85, 137, 169, 265, 353, 450, 570, 687, 848, 1000];
/** The level of a channel at full volume, where the beeper's level is 1. */
const LOUDEST = 0.6;
/** A tone that flips faster is above 22 kHz, and is heard as half its volume. */
const SHORTEST_HEARD_T = 5 * 16;
const NOISE_LENGTH = 2 ** 17 - 1;

/** It had made `ticks` ticks at cycle `since`, and makes one more every `period` T. */
interface Counter {
  period: number;
  since: number;
  ticks: number;
}

export interface AyState extends AyImage {
  counters: Counter[];
}

export class Ay {
  private readonly owner: Pick<Machine, "listener">;
  private readonly registers = new Uint8Array(16);
  private selected = 0;
  private counters: Counter[] = this.periods().map((period) => ({ period, since: 0, ticks: 0 }));
  /** What the listener has been told, which is not part of the state. */
  private heardUntil = 0;
  private readonly heard = [0, 0, 0];

  constructor(owner: Pick<Machine, "listener">) {
    this.owner = owner;
  }

  select(value: number): void {
    this.selected = value & 15;
  }

  read(): number {
    const { registers, selected } = this;
    if (selected !== PORT_A) return registers[selected];
    return registers[MIXER] & PORT_A_IS_OUTPUT ? registers[PORT_A] & PORT_A_PINS : PORT_A_PINS;
  }

  write(value: number, cycle: number): void {
    const { selected, counters } = this;
    this.soundUntil(cycle);
    this.registers[selected] = value & REGISTER_MASKS[selected];
    for (const [index, period] of this.periods().entries()) setPeriod(counters[index], period, cycle);
    if (selected === SHAPE) Object.assign(counters[ENVELOPE], { since: cycle, ticks: 0 });
  }

  /** Tells the listener of every change of each channel's level before `cycle`. */
  soundUntil(cycle: number): void {
    const { listener } = this.owner;
    for (let channel = 0; listener && channel < CHANNELS.length; channel++) {
      for (let at = this.heardUntil; at < cycle; at = this.nextChange(channel, at)) {
        const level = this.level(channel, at);
        if (level !== this.heard[channel]) listener({ kind: "speaker", source: SOURCES[channel], cycle: at, level });
        this.heard[channel] = level;
      }
    }
    this.heardUntil = cycle;
  }

  /** At power-on. */
  load({ selected, registers }: AyImage): void {
    for (const [register, value] of registers.entries()) {
      this.select(register);
      this.write(value, 0);
    }
    this.select(selected);
  }

  snapshot(): AyState {
    const counters = this.counters.map((counter) => ({ ...counter }));
    return { selected: this.selected, registers: this.registers.slice(), counters };
  }

  restore({ selected, registers, counters }: AyState, cycle: number): void {
    this.selected = selected;
    this.registers.set(registers);
    this.counters = counters.map((counter) => ({ ...counter }));
    this.heardUntil = cycle;
  }

  describe(): DeviceState {
    const { registers, counters } = this;
    const values: Record<string, string> = { "selected register": String(this.selected) };
    for (const [channel, name] of CHANNELS.entries()) {
      const volume = registers[VOLUME_A + channel];
      const parts = [volume & USES_ENVELOPE ? `envelope ${registers[SHAPE]}` : `volume ${volume}`];
      if (this.hasTone(channel)) parts.push(`${Math.round(TIMING_128K.clockHz / (2 * counters[channel].period))} Hz`);
      if (this.hasNoise(channel)) parts.push("noise");
      values[name] = parts.join(", ");
    }
    return { name: "AY", values };
  }

  /** The period of each counter, in T-states. A period of 0 acts as 1. */
  private periods(): number[] {
    const { registers } = this;
    const word = (low: number): number => registers[low] | (registers[low + 1] << 8) || 1;
    return [word(0) * 16, word(2) * 16, word(4) * 16, (registers[NOISE_PERIOD] || 1) * 32, word(ENVELOPE_PERIOD) * 32];
  }

  private hasTone(channel: number): boolean {
    return (this.registers[MIXER] & (1 << channel)) === 0;
  }

  private hasNoise(channel: number): boolean {
    return (this.registers[MIXER] & (8 << channel)) === 0;
  }

  private volume(channel: number, cycle: number): number {
    const { registers } = this;
    const volume = registers[VOLUME_A + channel];
    return volume & USES_ENVELOPE ? envelopeVolume(registers[SHAPE], ticksAt(this.counters[ENVELOPE], cycle)) : volume;
  }

  private level(channel: number, cycle: number): number {
    const tone = this.counters[channel];
    const full = (VOLUMES[this.volume(channel, cycle)] / 1000) * LOUDEST;
    if (full === 0 || (this.hasNoise(channel) && !noiseBit(ticksAt(this.counters[NOISE], cycle)))) return 0;
    if (!this.hasTone(channel)) return full;
    return tone.period < SHORTEST_HEARD_T ? full / 2 : full * (ticksAt(tone, cycle) % 2);
  }

  /** When the channel's level may next change: the next tick of any counter that can be heard in it. */
  private nextChange(channel: number, cycle: number): number {
    const { counters, registers } = this;
    const envelope = counters[ENVELOPE];
    const repeats = (registers[SHAPE] & (CONTINUE | HOLD)) === CONTINUE;
    const envelopeMoves = registers[VOLUME_A + channel] & USES_ENVELOPE && (repeats || ticksAt(envelope, cycle) < 16);
    let next = envelopeMoves ? nextTick(envelope, cycle) : Number.POSITIVE_INFINITY;
    if (this.volume(channel, cycle) === 0) return next;
    if (this.hasNoise(channel)) next = Math.min(next, nextTick(counters[NOISE], cycle));
    const tone = counters[channel];
    return this.hasTone(channel) && tone.period >= SHORTEST_HEARD_T ? Math.min(next, nextTick(tone, cycle)) : next;
  }
}

function ticksAt({ period, since, ticks }: Counter, cycle: number): number {
  return ticks + Math.floor((cycle - since) / period);
}

function nextTick({ period, since }: Counter, cycle: number): number {
  return cycle + period - ((cycle - since) % period);
}

/** The count so far is kept, so a counter that is already past its new period ticks at once. */
function setPeriod(counter: Counter, period: number, cycle: number): void {
  if (period === counter.period) return;
  const counted = (cycle - counter.since) % counter.period;
  counter.ticks = ticksAt(counter, cycle);
  counter.since = cycle - Math.min(counted, period);
  counter.period = period;
}

/** A ramp has 16 steps. The shape's bits say which way the first goes, and what follows it. */
function envelopeVolume(shape: number, steps: number): number {
  const [ramp, step] = [Math.floor(steps / 16), steps % 16];
  if (ramp > 0 && !(shape & CONTINUE)) return 0;
  const holds = ramp > 0 && shape & HOLD;
  const turned = shape & ALTERNATE && (holds || ramp % 2 === 1);
  const rises = Boolean(shape & ATTACK) !== Boolean(turned);
  const along = holds ? 15 : step;
  return rises ? along : 15 - along;
}

let noiseBits: Uint8Array | undefined;

/** The noise is the low bit of a 17-bit shift register, which goes through every value but 0 and then repeats. */
function noiseBit(shifts: number): number {
  if (!noiseBits) {
    noiseBits = new Uint8Array(NOISE_LENGTH);
    for (let index = 0, register = 1; index < NOISE_LENGTH; index++) {
      noiseBits[index] = register & 1;
      register = (register >> 1) | (((register ^ (register >> 3)) & 1) << 16);
    }
  }
  return noiseBits[shifts % NOISE_LENGTH];
}
