import type { Fault } from "../../../cores/machine.ts";
import type { LayoutName, MemoryLayout } from "../../../cores/mars/memory-map.ts";
import type { Emulator } from "../../emulator/emulator.ts";
import type { Job } from "../../program/job.ts";
import type { NumberFormat, ShownRegister } from "./options.ts";

/** How a run ended. */
export type Ending = "exit" | "dropped off" | "step limit" | "fault" | "endless";

/** What sets the command line of MARS apart from that of RARS, which grew out of it. */
export interface Simulator {
  name: string;
  machine: string;
  banner: string;
  /** The first line of the help, and then the lines for options that the other lacks. */
  usage: string;
  ownHelp: string;
  /** The one-word switches that the other lacks. */
  ownSwitches: readonly string[];
  /** The machine's options that follow from them. Throws a `UsageError` for a switch that cannot be followed. */
  ownOptions(switches: ReadonlySet<string>): Job["options"];
  layoutOf(name: LayoutName): MemoryLayout;
  registerNamed(word: string): ShownRegister | undefined;
  /** Undefined where it prints nothing. `brief` is the switch `b`. */
  registerLine(emulator: Emulator, register: ShownRegister, format: NumberFormat, brief: boolean): string | undefined;
  exitServices: readonly number[];
  /** After one of these, the end of the program closes standard output. */
  closingServices: readonly number[];
  /** The instruction that prints the results so far. */
  breakWord?: number;
  /** Starts the count for `ic`, and returns a way to read it. */
  count(emulator: Emulator, layout: MemoryLayout): (ending?: Ending) => number;
  /** With the line that follows it. */
  faultReport(emulator: Emulator, fault: Fault): string;
  farewells: Partial<Record<Ending, string>>;
  /** A blank line stands before the registers and memory. */
  blankLine: boolean;
}
