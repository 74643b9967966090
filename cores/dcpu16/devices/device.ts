import type { DeviceState } from "../../machine.ts";

/** What a device may touch while it carries out a command. */
export interface Computer {
  /** RAM and registers, laid out as in cells.ts. The array may be replaced between two commands. */
  readonly cells: Uint16Array;
  /** A slow command adds its cost. */
  cycles: number;
  write(address: number, value: number): void;
  raise(message: number): void;
}

export interface Command {
  name: string;
  /** Whether register B means anything to it. */
  takesB: boolean;
  run(b: number): void;
}

/** Anything with state of its own, kept as plain data so that a snapshot is a copy of it. */
export interface Peripheral {
  state: object;
  inspect(): DeviceState;
}

/** Hardware that a 1.7 program finds with HWQ and drives with HWI. */
export interface Device extends Peripheral {
  readonly name: string;
  readonly id: number;
  readonly version: number;
  readonly maker: number;
  /** By the value of register A. */
  readonly commands: Readonly<Record<number, Command>>;
  /** For a device that ignores A. */
  readonly anyCommand?: Command;
  /** It is set to raise interrupts. */
  readonly armed?: boolean;
}

export function commandOf({ commands, anyCommand }: Device, a: number): Command | undefined {
  return commands[a] ?? anyCommand;
}
