import type { Assembly, StartSetup } from "../backend.ts";
import type { Machine } from "../machine.ts";
import { Exception } from "../mars/cpu/exception.ts";
import { Memory } from "../mars/cpu/memory.ts";
import { badPcFault, returnedFromMain } from "../mars/faults.ts";
import { MarsMachine, type MarsWiring } from "../mars/machine.ts";
import { LAYOUTS, type LayoutName } from "../mars/memory-map.ts";
import type { RunSettings } from "../mars/options.ts";
import { READ_ONE_CHARACTER } from "../mars/services/console.ts";
import { MARS_SERVICES } from "../mars/services/dispatch.ts";
import type { ServiceConvention } from "../mars/services/service.ts";
import { commonSurroundings, type ToolSettings } from "../mars/surroundings.ts";
import { hex } from "../support/numerals.ts";
import { mipsArchitecture } from "./architecture.ts";
import { MARS_DECODER, MIPS_DECODER } from "./cpu/decode.ts";
import { MipsProcessor } from "./cpu/processor.ts";
import { FAULT_READER, faultOf, unknownSyscallHint } from "./faults.ts";
import { explain } from "./isa/explain.ts";
import { REGISTER_NAMES, Register } from "./isa/registers.ts";
import type { HOST_NAMES } from "./options.ts";
import { TetrisGame } from "./tetris/services.ts";

export interface MipsSettings extends ToolSettings, RunSettings {
  host: (typeof HOST_NAMES)[number];
  /** The ids of the first Tetris blocks. */
  blocks: readonly number[];
  layout: LayoutName;
  delaySlots: boolean;
  /**
   * The CPU has release 2's instructions, the code that the run began in may end it with `jr $ra`, and syscall 12 takes
   * one character, not a line.
   */
  likeSpim: boolean;
}

export const SYSCALLS: ServiceConvention = {
  instruction: "syscall",
  number: Register.v0,
  arguments: [Register.a0, Register.a1, Register.a2, Register.a3],
  result: Register.v0,
  floatArgument: 12,
  floatResult: 0,
  registerName: (register) => `$${REGISTER_NAMES[register]}`,
  unknown(guest, number) {
    throw new Exception("syscall", `there is no ${guest.callName}`, unknownSyscallHint(number));
  },
};

/** MARS 4.5. */
export function startMips(program: Assembly & { entry: number }, settings: MipsSettings, setup: StartSetup): Machine {
  const { host, likeSpim } = settings;
  const layout = LAYOUTS[settings.layout];
  const memory = new Memory(layout, program.segments, settings.selfModifying, likeSpim ? MIPS_DECODER : MARS_DECODER);
  const processor = new MipsProcessor(memory, settings.delaySlots);
  processor.goTo(program.entry);
  const scene = { processor, program, convention: SYSCALLS, ...FAULT_READER };
  const wiring: MarsWiring = {
    title: host === "console" ? "MIPS32" : `MIPS32 with the ${host} host`,
    architecture: mipsArchitecture(settings.layout, likeSpim),
    processor,
    convention: SYSCALLS,
    services: likeSpim ? { ...MARS_SERVICES, 12: READ_ONE_CHARACTER } : MARS_SERVICES,
    arguments: settings.arguments,
    clockHz: settings.clockHz,
    handlerHint: `put one at \`.ktext ${hex(layout.exceptionHandler)}\``,
    surround: (guest) =>
      host === "tetris"
        ? new TetrisGame(memory, setup.seed, settings.blocks)
        : commonSurroundings(guest, host, settings),
    explain,
    faultOf: (exception) => faultOf(exception, scene),
    badPcFault: () => (likeSpim && returnedFromMain(scene) ? undefined : badPcFault(scene)),
  };
  return new MarsMachine(wiring, setup);
}
