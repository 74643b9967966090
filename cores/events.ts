export interface Note {
  /** From the start of the tune. */
  atMs: number;
  ms: number;
  hz: number;
  /** 0 to 1. */
  volume: number;
  wave: "square" | "triangle" | "sine" | "sawtooth" | "noise";
}

export interface Tune {
  ms: number;
  notes: readonly Note[];
}

/** Machines describe sound; one synthesiser outside them makes the samples. */
export type SoundEvent =
  /**
   * A speaker cone moves to a level from 0 to 1, and any `tone` ends. A `source` names another signal that is mixed in,
   * such as a sound chip's channel. Each source's events come in the order of their cycles.
   */
  | { kind: "speaker"; cycle: number; level: number; source?: string }
  /** The speaker is driven by a pulse wave; `duty` is 0 to 1. */
  | { kind: "tone"; cycle: number; hz: number; duty: number }
  | { kind: "play"; cycle: number; name: string; tune: Tune; loop: boolean }
  | { kind: "stop"; cycle: number; name: string };

/** The guest asked its host for a service: a syscall, or a command to a device. */
export interface HostCall {
  kind: "call";
  cycle: number;
  number: number;
  name: string;
  /** Those that the service takes, signed. */
  args: number[];
}

/** The guest did something that the hardware tolerates but its author would want to know about. */
export interface GuestWarning {
  kind: "warning";
  cycle: number;
  message: string;
  address?: number;
}

export type MachineEvent = SoundEvent | HostCall | GuestWarning;
