import type { DeviceState } from "../../machine.ts";
import type { Device } from "../cpu/memory.ts";

/** A device as the machine sees it. MARS calls these its tools. */
export interface Tool extends Device {
  /** The CPU tells the source of an interrupt by this. */
  readonly name: string;
  /** It is asking for an interrupt. */
  readonly interrupting?: boolean;
  /** It may ask for one later, even if the program does nothing but wait. */
  readonly mayInterrupt?: boolean;
  /** How a program keeps it from interrupting, as in "leave bit 1 of the control register clear". */
  readonly silencer?: string;
  /** Its interrupt is being taken. */
  acknowledge?(): void;
  /** How many instructions may run before it has something to do: at least one. */
  quietFor?(): number;
  /** Called after instructions have run, at the latest when `quietFor` said. */
  catchUp?(): void;
  setKey?(key: string, down: boolean): void;
  describe?(): DeviceState;
  /** Only what memory does not hold. */
  snapshot?(): object;
  /** Without it, the fields of the snapshot are copied back into the tool. */
  restore?(state: object): void;
}
