/** A cassette player that runs only while the program listens to it, so nobody has to press play or stop. */
import type { Z80 } from "../z80/cpu/z80.ts";
import type { DataBlock, Tape, TapeBlock } from "./formats/types.ts";
import { CLOCK_HZ } from "./timing.ts";

const MS_T = CLOCK_HZ / 1000;
/** A loader reads the port at least this often while it waits for an edge. */
const POLL_T = 500;
const POLLS_TO_START = 10;
/** How long the tape runs on after a loader's last read. */
const RUN_ON_T = 20 * MS_T;
const END_OF_BLOCK = -1;

export interface TapeDeckState {
  block: number;
  /** How many of the block's pulses have begun. */
  pulse: number;
  /** The signal now, and for the next pulse. */
  level: number;
  nextLevel: number;
  /** T-states left of the present pulse, as of `readAt`. */
  left: number;
  /** The cycle and the B register at the last read of the port, and how many in a row have looked like a loader's. */
  readAt: number;
  counter: number;
  polls: number;
  stopsAt: number;
}

export class TapeDeck {
  readonly tape: Tape;
  state: TapeDeckState;

  constructor(tape: Tape, block: number) {
    this.tape = tape;
    this.state = { block, pulse: 0, level: 0, nextLevel: 0, left: 0, readAt: 0, counter: 0, polls: 0, stopsAt: 0 };
  }

  isPlaying(cycle: number): boolean {
    return cycle < this.state.stopsAt && !this.isAtEnd();
  }

  /** The CPU reads the ULA's port. Returns the signal, 0 or 1, or undefined while the tape stands still. */
  listen(z: Z80, cycle: number): number | undefined {
    const { state } = this;
    this.roll(Math.min(cycle, state.stopsAt) - state.readAt);
    const counting = ((z.b - state.counter + 1) & 0xfd) === 0;
    const polling = cycle - state.readAt <= POLL_T && (counting || masksEar(z));
    state.polls = polling ? Math.min(state.polls + 1, POLLS_TO_START) : 0;
    if (polling && (state.polls === POLLS_TO_START || cycle < state.stopsAt)) state.stopsAt = cycle + RUN_ON_T;
    state.readAt = cycle;
    state.counter = z.b;
    return this.isPlaying(cycle) ? state.level : undefined;
  }

  /** Winds past the next block and returns its bytes, if it is one that the ROM could load. */
  takeStandardBlock(): Uint8Array | undefined {
    const { state, tape } = this;
    const current = tape[state.block];
    let index = state.block + Number(current?.kind === "data" && state.pulse > current.timing.pilotCount);
    while (index < tape.length && ["pause", "stop", "level"].includes(tape[index].kind)) index++;
    // Silence is left behind even if nothing is taken, so that asking again costs nothing.
    if (index !== state.block) this.cue(index, 0);
    const block = tape[index];
    if (block?.kind !== "data" || !block.standard) return undefined;
    this.cue(index, signalPulses(block));
    return block.bytes;
  }

  private isAtEnd(): boolean {
    return this.state.block === this.tape.length && this.state.left <= 0;
  }

  private cue(block: number, pulse: number): void {
    Object.assign(this.state, { block, pulse, left: 0, stopsAt: 0 });
  }

  private roll(tStates: number): void {
    const { state, tape } = this;
    if (tStates <= 0 || this.isAtEnd()) return;
    state.left -= tStates;
    while (state.left <= 0 && state.block < tape.length) {
      state.level = state.nextLevel;
      const length = this.beginPulse(tape[state.block], state.pulse++);
      if (length === END_OF_BLOCK) {
        state.block++;
        state.pulse = 0;
        // The edge that ends the tape's last pulse must be heard too.
        if (state.block === tape.length) state.left += MS_T;
      } else {
        // Even an empty pulse takes time, so that no tape can keep this loop going.
        state.left += Math.max(1, length);
        state.nextLevel = state.level ^ 1;
      }
    }
  }

  /** Returns the pulse's length. */
  private beginPulse(block: TapeBlock, index: number): number {
    switch (block.kind) {
      case "data": {
        const afterSignal = index - signalPulses(block);
        return afterSignal < 0 ? dataPulse(block, index) : this.beginSilence(block.pauseMs, afterSignal);
      }
      case "tone":
        return index < block.count ? block.pulse : END_OF_BLOCK;
      case "pulses":
        return index < block.pulses.length ? block.pulses[index] : END_OF_BLOCK;
      case "pause":
        return this.beginSilence(block.ms, index);
      case "level":
        this.state.nextLevel = Number(block.high);
        return END_OF_BLOCK;
      case "stop":
        return END_OF_BLOCK;
    }
  }

  private beginSilence(ms: number, index: number): number {
    if (ms === 0 || index > 1) return END_OF_BLOCK;
    if (index === 0) return MS_T;
    this.state.level = 0;
    return (ms - 1) * MS_T;
  }
}

function signalPulses({ timing, bytes, lastBits }: DataBlock): number {
  return timing.pilotCount + timing.sync.length + Math.max(0, (bytes.length - 1) * 8 + lastBits) * 2;
}

function dataPulse({ timing, bytes }: DataBlock, index: number): number {
  const afterPilot = index - timing.pilotCount;
  if (afterPilot < 0) return timing.pilotPulse;
  if (afterPilot < timing.sync.length) return timing.sync[afterPilot];
  const bit = (afterPilot - timing.sync.length) >> 1;
  return (bytes[bit >> 3] << (bit & 7)) & 0x80 ? timing.onePulse : timing.zeroPulse;
}

/** Whether the code after the read picks out the EAR bit: `and 40h`, `bit 6,a`, or `rra` and later `and 20h`. */
function masksEar({ bus, pc }: Z80): boolean {
  const mask = bus.peek(pc) === 0x1f ? 0x20 : 0x40;
  for (let at = pc; at < pc + 5; at++) {
    const pair = (bus.peek(at & 0xffff) << 8) | bus.peek((at + 1) & 0xffff);
    if (pair === (0xe600 | mask) || pair === 0xcb77) return true;
  }
  return false;
}
