import type { Assembly, StartSetup } from "../backend.ts";
import { Exception } from "../mars/cpu/exception.ts";
import { Memory } from "../mars/cpu/memory.ts";
import { badPcFault, returnedFromMain } from "../mars/faults.ts";
import { MarsMachine, type Wiring } from "../mars/machine.ts";
import { LAYOUTS, type LayoutName } from "../mars/memory-map.ts";
import { READ_ONE_CHARACTER } from "../mars/services/console.ts";
import { MARS_SERVICES } from "../mars/services/dispatch.ts";
import type { ServiceConvention } from "../mars/services/service.ts";
import { hex } from "../support/numerals.ts";
import { mipsArchitecture } from "./architecture.ts";
import { MARS_DECODER, MIPS_DECODER } from "./cpu/decode.ts";
import { MipsProcessor } from "./cpu/processor.ts";
import { faultOf, sceneOf, unknownSyscallHint } from "./faults.ts";
import { type HostSettings, surround } from "./hosts/create.ts";
import { explain } from "./isa/explain.ts";
import { REGISTER_NAMES, Register } from "./isa/registers.ts";

export interface MipsSettings extends HostSettings {
  layout: LayoutName;
  delaySlots: boolean;
  selfModifying: boolean;
  /**
   * The CPU has release 2's instructions, the code that the run began in may end it with `jr $ra`, and syscall 12 takes
   * one character, not a line.
   */
  likeSpim: boolean;
  arguments: readonly string[];
  clockHz: number;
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
export class MipsMachine extends MarsMachine {
  constructor(program: Assembly & { entry: number }, settings: MipsSettings, setup: StartSetup) {
    super(wire(program, settings, setup.seed), setup);
  }
}

function wire(program: Assembly & { entry: number }, settings: MipsSettings, seed: number): Wiring {
  const layout = LAYOUTS[settings.layout];
  const memory = new Memory(
    layout,
    program.segments,
    settings.selfModifying,
    settings.likeSpim ? MIPS_DECODER : MARS_DECODER,
  );
  const processor = new MipsProcessor(memory, settings.delaySlots);
  processor.goTo(program.entry);
  const scene = sceneOf({ processor, program, convention: SYSCALLS });
  return {
    title: settings.host === "console" ? "MIPS32" : `MIPS32 with the ${settings.host} host`,
    architecture: mipsArchitecture(settings.layout, settings.likeSpim),
    processor,
    convention: SYSCALLS,
    services: settings.likeSpim ? { ...MARS_SERVICES, 12: READ_ONE_CHARACTER } : MARS_SERVICES,
    arguments: settings.arguments,
    clockHz: settings.clockHz,
    handlerHint: `put one at \`.ktext ${hex(layout.exceptionHandler)}\``,
    instructionAlignment: 4,
    accepts: () => processor.interruptsOn,
    surround: (guest) => surround(guest, settings, seed),
    explain: (services) => explain(processor, services, SYSCALLS),
    faultOf: (exception) => faultOf(exception, scene),
    badPcFault: () => (settings.likeSpim && returnedFromMain(scene) ? undefined : badPcFault(scene, 4)),
  };
}
