/** A cassette player. Left to itself it runs only while the program listens to it, so nobody has to press play. */
import type { TapePlayer } from "../machine.ts";
import type { Z80 } from "../z80/cpu/z80.ts";
import type { Board } from "./board.ts";
import { bitsWanted } from "./ear-mask.ts";
import type { DataBlock, Tape, TapeBlock } from "./formats/types.ts";
import { TIMING_48K } from "./timing.ts";

const MS_T = TIMING_48K.clockHz / 1000;
/** A loader reads the port at least this often while it waits for an edge, and may be twice as slow between edges. */
const POLL_T = 500;
const POLLS_TO_START = 10;
/** How long the tape runs on after a loader's last read. */
const RUN_ON_T = 20 * MS_T;
const END_OF_BLOCK = -1;
/** Of the tape's sound, where the beeper is 1. */
const LOUDNESS = 0.3;

export interface TapeDeckState {
  motor: TapePlayer["motor"];
  block: number;
  /** How many of the block's pulses have begun. */
  pulse: number;
  /** The signal now, and for the next pulse. */
  level: number;
  nextLevel: number;
  /** T-states left of the present pulse, as of cycle `rolledTo`. */
  left: number;
  rolledTo: number;
  /** The cycle and the B register at the last read of the port, and how many in a row have looked like a loader's. */
  readAt: number;
  counter: number;
  polls: number;
  /** Until when a loader counts as listening. */
  stopsAt: number;
}

export class TapeDeck {
  readonly tape: Tape;
  state: TapeDeckState;
  private readonly board: Board;

  constructor(tape: Tape, block: number, board: Board) {
    this.tape = tape;
    this.board = board;
    const signal = { level: 0, nextLevel: 0, left: 0, rolledTo: 0 };
    this.state = { motor: "auto", block, pulse: 0, ...signal, readAt: 0, counter: 0, polls: 0, stopsAt: 0 };
  }

  isPlaying(cycle: number): boolean {
    const { motor } = this.state;
    return (motor === "playing" || (motor === "auto" && this.isAwaited(cycle))) && !this.isAtEnd();
  }

  /** Whether a loader is listening. */
  isAwaited(cycle: number): boolean {
    return cycle < this.state.stopsAt;
  }

  isAtEnd(): boolean {
    return this.state.block === this.tape.length && this.state.left <= 0;
  }

  /** The block that is playing, or the one after it once only its silence is left. */
  nextBlock(): number {
    const { block, pulse } = this.state;
    const current = this.tape[block];
    return block + Number(current?.kind === "data" && pulse > 0 && pulse >= signalPulses(current));
  }

  setMotor(motor: TapeDeckState["motor"]): void {
    this.state.motor = this.isAtEnd() && motor === "playing" ? "auto" : motor;
  }

  rewind(block: number): void {
    this.cue(block, 0);
  }

  /** The CPU reads the ULA's port. Returns the signal, 0 or 1, or undefined while the tape stands still. */
  listen(z: Z80, cycle: number): number | undefined {
    const { state } = this;
    this.rollTo(cycle);
    const [wait, counted] = [cycle - state.readAt, Math.abs(((z.b - state.counter) << 24) >> 24)];
    // A loader times an edge by counting in B, or else shows itself by picking out EAR alone.
    const isCounting = counted === 1 && wait <= POLL_T && state.polls > 0;
    const wanted = isCounting ? "ear" : wait <= 2 * POLL_T ? bitsWanted(z) : "keys";
    state.polls = wait <= POLL_T && (counted === 1 || wanted === "ear") ? Math.min(state.polls + 1, POLLS_TO_START) : 0;
    // It takes less to keep the tape going than to start it, but a scan of the keyboard must not be enough.
    const goesOn = wanted === "ear" || (wanted === "unknown" && counted <= 1);
    if (state.polls === POLLS_TO_START || (goesOn && this.isAwaited(cycle))) state.stopsAt = cycle + RUN_ON_T;
    state.readAt = cycle;
    state.counter = z.b;
    return this.isPlaying(cycle) ? state.level : undefined;
  }

  /** Winds past the next block and returns its bytes, if it is one that the ROM could load. */
  takeStandardBlock(cycle: number): Uint8Array | undefined {
    const { state, tape } = this;
    this.rollTo(cycle);
    if (state.motor === "stopped") return undefined;
    const current = tape[state.block];
    const isPast = current?.kind === "data" && state.pulse > current.timing.pilotCount;
    let index = state.block + Number(isPast);
    for (let next = tape[index]; next && !["data", "tone", "pulses"].includes(next.kind); next = tape[index]) {
      index = next.kind === "jump" ? next.to : index + 1;
    }
    // Silence is left behind even if nothing is taken, so that asking again costs nothing.
    if (index !== state.block || isPast) this.cue(index, 0);
    const block = tape[index];
    if (block?.kind !== "data" || !block.standard) return undefined;
    this.cue(index, signalPulses(block));
    // Otherwise the next block would go by while the program is busy with this one.
    state.motor = "auto";
    return block.bytes;
  }

  /** Lets the tape run up to `cycle`, for as long as its motor is on. */
  rollTo(cycle: number): void {
    const { state, tape } = this;
    const until = state.motor === "playing" ? cycle : Math.min(cycle, state.motor === "auto" ? state.stopsAt : 0);
    const tStates = until - state.rolledTo;
    state.rolledTo = cycle;
    if (tStates <= 0 || this.isAtEnd()) return;
    state.left -= tStates;
    while (state.left <= 0 && state.block < tape.length) {
      const [block, before, begins] = [tape[state.block], state.level, until + state.left];
      state.level = state.nextLevel;
      const length = this.beginPulse(block, state.pulse++);
      if (state.level !== before)
        this.board.listener?.({ kind: "speaker", source: "tape", cycle: begins, level: state.level * LOUDNESS });
      if (length !== END_OF_BLOCK) {
        // Even an empty pulse takes time, so that no tape can keep this loop going.
        state.left += Math.max(1, length);
        state.nextLevel = state.level ^ 1;
        continue;
      }
      state.block = block.kind === "jump" ? block.to : state.block + 1;
      state.pulse = 0;
      // The edge that ends the tape's last pulse must be heard too.
      if (state.block === tape.length) state.left += MS_T;
      else if (state.motor === "playing" && this.stopsTape(block)) {
        // A loader that is listening starts it again.
        Object.assign(state, { motor: "auto", left: 0, stopsAt: 0 });
        return;
      }
    }
    if (!this.isAtEnd()) return;
    state.left = 0;
    if (state.motor === "playing") state.motor = "auto";
  }

  private stopsTape(block: TapeBlock): boolean {
    return block.kind === "stop" && !(block.only48K && this.board.model.timing !== TIMING_48K);
  }

  private cue(block: number, pulse: number): void {
    Object.assign(this.state, { block, pulse, left: 0, stopsAt: 0 });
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
      case "jump":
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
