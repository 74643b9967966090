/** A file that is cut short, damaged, of another format or for another machine. The message names the cause. */
export class FormatError extends Error {}

export const RAM_START = 0x4000;
export const RAM_SIZE = 0xc000;
export const SCREEN_SIZE = 6912;
export const FRAME_T_STATES = 69888;

/** Pairs are 16-bit numbers with the first register in the high byte. `af2` is AF'. */
export interface ImageRegisters {
  af: number;
  bc: number;
  de: number;
  hl: number;
  af2: number;
  bc2: number;
  de2: number;
  hl2: number;
  ix: number;
  iy: number;
  sp: number;
  pc: number;
  i: number;
  r: number;
  memptr: number;
}

/** A 48K Spectrum, stopped between two instructions. */
export interface MachineImage {
  registers: ImageRegisters;
  iff1: boolean;
  iff2: boolean;
  /** 0, 1 or 2. */
  im: number;
  /** Waiting in a `halt`. `pc` is then the address after it. */
  halted: boolean;
  /** The last instruction was `ei`, so no interrupt is taken before the next one. */
  afterEi: boolean;
  border: number;
  /** Since the start of the frame. */
  tState: number;
  /** 48K, from 0x4000. */
  ram: Uint8Array;
}

/** Zeroed RAM and registers, interrupts off, at the start of a frame. */
export function blankImage(): MachineImage {
  const main = { af: 0, bc: 0, de: 0, hl: 0, ix: 0, iy: 0, sp: 0, pc: 0, i: 0, r: 0, memptr: 0 };
  return {
    registers: { ...main, af2: 0, bc2: 0, de2: 0, hl2: 0 },
    iff1: false,
    iff2: false,
    im: 0,
    halted: false,
    afterEi: false,
    border: 0,
    tState: 0,
    ram: new Uint8Array(RAM_SIZE),
  };
}

/** Pulse lengths in T-states. Each bit is two equal pulses. */
export interface DataTiming {
  pilotPulse: number;
  pilotCount: number;
  /** Two pulses, or none in a block of pure data. */
  sync: readonly number[];
  zeroPulse: number;
  onePulse: number;
}

export interface DataBlock {
  kind: "data";
  /** In the ROM's format: the flag, the payload and the checksum. */
  bytes: Uint8Array;
  /** How many bits of the last byte are played, from the top. */
  lastBits: number;
  timing: DataTiming;
  /** It has the ROM's format and about its speed, so a fast loader may take it whole. */
  standard: boolean;
  /** Silence after it. */
  pauseMs: number;
}

/** A pulse holds the signal for its length in T-states, and then flips it. */
export type TapeBlock =
  | DataBlock
  | { kind: "tone"; pulse: number; count: number }
  | { kind: "pulses"; pulses: Uint32Array }
  /** Sets the signal for the next pulse. */
  | { kind: "level"; high: boolean }
  /** The signal stays for a millisecond, so that the last edge is heard, and is then low. */
  | { kind: "pause"; ms: number }
  /** The player stops until it is started again. */
  | { kind: "stop" };

/** In playing order: loops, jumps and calls are already followed. */
export type Tape = readonly TapeBlock[];

export type SpectrumFile =
  { kind: "snapshot"; image: MachineImage } | { kind: "screen"; screen: Uint8Array } | { kind: "tape"; tape: Tape };

export interface CodeBlock {
  address: number;
  bytes: Uint8Array;
}

/** What a tape's BASIC loader would do, for starting it without BASIC. */
export interface LoadPlan {
  /** The operand of CLEAR: the stack goes just below it. */
  clear?: number;
  /** The operand of USR; without one, the start of the last code block outside the screen. */
  entry: number;
  /** To be put in memory in this order. They include the BASIC program itself, which may hold code, and its POKEs. */
  blocks: CodeBlock[];
  /** The index of the first tape block that BASIC would not have loaded. The program may load the rest itself. */
  nextBlock: number;
  border?: number;
  /** The colours that the loader set, as an attribute byte. */
  attribute?: number;
}
