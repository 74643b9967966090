/** What the Spectrum's files hold, in no format's own layout. */
import { BANK_SIZE, bankStart, PAGING, RAM_SIZE, RAM_SIZE_128K, RAM_START, TOP_SLOT } from "../memory-map.ts";
import { TIMING_48K, TIMING_128K } from "../timing.ts";

/** A file that is cut short, damaged, of another format or for another machine. The message names the cause. */
export class FormatError extends Error {}

/** Pairs are 16-bit numbers with the first register in the high byte. `af2` is AF'. */
const REGISTER_PAIRS = ["af", "bc", "de", "hl", "af2", "bc2", "de2", "hl2", "ix", "iy", "sp", "pc"] as const;
export const REGISTER_NAMES = [...REGISTER_PAIRS, "i", "r", "memptr"] as const;

type RegisterName = (typeof REGISTER_NAMES)[number];
export type ImageRegisters = Record<RegisterName, number>;

export function registersFrom(read: (name: RegisterName) => number): ImageRegisters {
  return Object.fromEntries(REGISTER_NAMES.map((name) => [name, read(name)])) as ImageRegisters;
}

export interface AyImage {
  selected: number;
  /** All 16. */
  registers: Uint8Array;
}

/** A Spectrum, stopped between two instructions. */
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
  /** 48K from 0x4000, or a 128K's banks in `BANK_ORDER`. */
  ram: Uint8Array;
  /** The byte at port 0x7FFD. An image is of a 128K if it has this. */
  paging?: number;
  ay?: AyImage;
  issue2?: boolean;
  /** What the file was made on, where that is only like a 128K: "a Pentagon". */
  relative?: string;
}

/** The same state on a 128K, whose other banks are zeros. */
export function as128K(image: MachineImage, paging: number): MachineImage {
  const ram = new Uint8Array(RAM_SIZE_128K);
  ram.set(image.ram);
  return { ...image, ram, paging, ay: { selected: 0, registers: new Uint8Array(16) } };
}

export function bankOf({ ram }: MachineImage, bank: number): Uint8Array {
  return ram.subarray(bankStart(bank), bankStart(bank) + BANK_SIZE);
}

/** Where in `ram` the CPU finds an address. It is negative for the ROM. */
export function ramOffset({ paging = 0 }: MachineImage, address: number): number {
  return address < TOP_SLOT ? address - RAM_START : bankStart(paging & PAGING.BANK) + address - TOP_SLOT;
}

export function frameLength({ paging }: MachineImage): number {
  return paging === undefined ? TIMING_48K.frameT : TIMING_128K.frameT;
}

/** Zeroed RAM and registers, interrupts off, at the start of a frame. */
export function blankImage(): MachineImage {
  return {
    registers: registersFrom(() => 0),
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
  | { kind: "stop"; only48K?: true }
  /** The last block of a tape that repeats for ever. What it repeats takes some time. */
  | { kind: "jump"; to: number };

/** In playing order: loops, calls and all other jumps are already followed. */
export type Tape = readonly TapeBlock[];

export type SpectrumFile =
  | { kind: "snapshot"; image: MachineImage }
  | { kind: "screen"; screen: Uint8Array }
  | { kind: "tape"; tape: Tape; for128K?: boolean };

export interface CodeBlock {
  address: number;
  bytes: Uint8Array;
  /** On a 128K, the bank that all of it goes in. A 48K goes by the address alone. */
  bank?: number;
}
