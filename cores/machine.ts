import type { Cpu, Probe } from "./cpu.ts";
import type { Display } from "./display.ts";
import type { MachineEvent } from "./events.ts";
import type { GuestConsole } from "./guest-console.ts";

/** `halted`: the program can never go on, though time still passes. `input`: it waits for the console. */
export type Status = "running" | "halted" | "exited" | "faulted" | "input";

export interface Fault {
  kind: string;
  /** Names the cause and the bad address or value. */
  message: string;
  /** Of the instruction that faulted. */
  address?: number;
  /** A machine without addresses gives the place itself; for the others it comes from the source map. */
  file?: string;
  line?: number;
  hint?: string;
}

export interface MachineDescription {
  /** As configured, for people: "DCPU-16 1.1". */
  title: string;
  clockHz: number;
  cyclesPerFrame: number;
  /**
   * Every name that `setKey` takes. A key that a PC has too is its printable character, or one of: space enter
   * backspace tab escape insert delete up down left right shift control.
   */
  keys: readonly string[];
  /** Other spellings that people use, in lower case, and the key that each means. */
  keyAliases?: Readonly<Record<string, string>>;
  /** `characters`: each press is one event, so a held key must be repeated. `switches`: the program polls levels. */
  keyboard: "characters" | "switches";
  /** How long a tap stays down, and then up, for an ordinary program to notice it. */
  tapMs: number;
}

/** What a device shows in the debugger. */
export interface DeviceState {
  name: string;
  values: Record<string, string>;
}

export const TAPE_ACTIONS = ["play", "stop", "rewind", "auto"] as const;

/** `auto` leaves the motor to the machine. `rewind` goes to the start of a block, by default the first. */
export interface TapeCommand {
  action: (typeof TAPE_ACTIONS)[number];
  /** Counted from 0. */
  block?: number;
}

export interface TapeEntry {
  name: string;
  detail: string;
}

/** A player with a tape in it. Its position and motor are part of the machine's state. */
export interface TapePlayer {
  readonly blocks: readonly TapeEntry[];
  /** The block that is playing or comes next. At the end of the tape it is the number of blocks. */
  readonly position: number;
  /** `auto`: it runs while the program listens to it. `playing` gives way to that where the tape stops itself. */
  readonly motor: "auto" | "playing" | "stopped";
  readonly moving: boolean;
  control(command: TapeCommand): void;
}

/** The parts on a chip's pins. */
export interface Wiring {
  chip: string;
  parts: {
    name: string;
    /** "4", or "SCK 18" where the part has several. */
    pins: string[];
    /** Those of `description.keys` that work it. */
    keys: string[];
    /** It is pressed, lit or sounding. */
    active: boolean;
    /** If it was worked out and not given: the part as the option `wiring` would give it. */
    guess?: string;
  }[];
}

export interface SourceLine {
  file: string;
  line: number;
}

/** For a machine with no CPU to look into. It gives each source line an address, and runs lines as a CPU does instructions. */
export interface LineTracer {
  /** Of the line that is running. It is the address of no line before the program has begun, and after its end. */
  readonly pc: number;
  readonly calls: { readonly depth: number };
  /** Only `execute` is called, as a line begins. */
  attach(probe: Probe | undefined): void;
  lineAt(address: number): SourceLine | undefined;
  /** Of that line, or of the next one that has code. */
  addressOf(line: SourceLine): number | undefined;
}

/** Numbers, strings, booleans, arrays, plain objects and typed arrays, sharing nothing mutable with the machine. */
export type Snapshot = object;

/**
 * A computer with a program in it: a pure function of that program, its options, the seed and timed input.
 * The state at a cycle count is the same however `runUntil` calls were cut, and whether a target or a probe ended them.
 */
export interface Machine {
  readonly description: MachineDescription;
  readonly display: Display;
  /** Since power-on. Every instruction costs at least one. */
  readonly cycles: number;
  readonly instructions: number;
  readonly status: Status;
  readonly exitCode: number | undefined;
  readonly fault: Fault | undefined;

  /**
   * Runs to the first instruction boundary at or after cycle `target`; a sleep may be cut at any cycle.
   * Returns early when the status leaves `running`, or when a probe says so. Once halted, it only passes time.
   * Exited, faulted or still waiting for input, it does nothing.
   */
  runUntil(target: number): void;
  /** `key` is one of `description.keys`. */
  setKey(key: string, down: boolean): void;
  snapshot(): Snapshot;
  /** Takes a snapshot of any machine started from the same program, and leaves that snapshot reusable. */
  restore(snapshot: Snapshot): void;
  /** Hears sounds and host calls as they happen. It is not part of the state. */
  listener: ((event: MachineEvent) => void) | undefined;

  readonly cpu?: Cpu;
  readonly lines?: LineTracer;
  readonly console?: GuestConsole;
  readonly tape?: TapePlayer;
  /** A machine without addresses gives the line that runs now, and then the lines that called it, in the user's files. */
  runningLines?(): SourceLine[];
  devices?(): DeviceState[];
  describeWiring?(): Wiring;
  /** What it has seen that might keep a screen blank, such as writes to a device that is not there. Lower-case clauses. */
  blankScreenClues?(): string[];
  /** The files that the guest has written, by name. */
  writtenFiles?(): Map<string, Uint8Array>;
  /** The value of an expression in the guest's own language, as it would print it. Leaves the state as it was. */
  evaluate?(expression: string): string;
  /**
   * The same, a little at each `next()`, for the moment of the first one. Between slices the machine is as it was, and
   * may run on. Undefined if there is no value within the machine's time limit.
   */
  evaluateInSlices?(expression: string): Generator<void, string | undefined>;
  /** Files that hold the present state for other emulators, by extension without the dot. */
  readonly exporters?: Readonly<Record<string, () => Uint8Array>>;
}
