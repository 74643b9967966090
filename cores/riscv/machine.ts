import type { Architecture } from "../architecture.ts";
import type { Assembly, StartSetup } from "../backend.ts";
import type { Machine } from "../machine.ts";
import type { LinkedLibrary } from "../mars/c-library/contents.ts";
import { isCompiled } from "../mars/c-library/link.ts";
import { withCLibrary } from "../mars/c-library/services.ts";
import { Exception } from "../mars/cpu/exception.ts";
import { Memory } from "../mars/cpu/memory.ts";
import { badPcFault } from "../mars/faults.ts";
import { MarsMachine, type MarsWiring } from "../mars/machine.ts";
import { contains } from "../mars/memory-map.ts";
import type { Guest } from "../mars/services/guest.ts";
import type { Service, ServiceConvention, Services } from "../mars/services/service.ts";
import { commonSurroundings, type Surroundings } from "../mars/surroundings.ts";
import { cConvention } from "./assembler/c-library.ts";
import { riscvDecoder } from "./cpu/decode.ts";
import { RiscvProcessor } from "./cpu/processor.ts";
import { brasiliaSurroundings, fillFrame, type PixelBytes } from "./devices/brasilia.ts";
import { ripesSurroundings } from "./devices/ripes.ts";
import { allowsCompressed, type Dialect, layoutOf } from "./dialects.ts";
import { FAULT_READER, faultOf, unknownEcallHint } from "./faults.ts";
import { explain } from "./isa/explain.ts";
import { REGISTER_NAMES, Register } from "./isa/registers.ts";
import { RARS_SERVICES } from "./services/rars.ts";
import { GNU_SERVICES, RIPES_SERVICES } from "./services/ripes-and-gnu.ts";
import { Allocator, VENUS_SERVICES } from "./services/venus.ts";
import type { RiscvSettings } from "./setup.ts";

type Linked = Assembly & { entry: number; library?: LinkedLibrary };

const FA0 = 10;
const BRASILIA_MISA = 0x40001128;
const SERVICES: Readonly<Record<Dialect, Services>> = {
  rars: RARS_SERVICES,
  venus: VENUS_SERVICES,
  ripes: RIPES_SERVICES,
  gnu: GNU_SERVICES,
};

export const ECALLS: ServiceConvention = {
  instruction: "ecall",
  number: Register.a7,
  arguments: [Register.a0, Register.a1, Register.a2, Register.a3],
  result: Register.a0,
  floatArgument: FA0,
  floatResult: FA0,
  utf8: true,
  registerName: (register) => REGISTER_NAMES[register],
  unknown(guest, number) {
    throw new Exception("unknown-syscall", `there is no ${guest.callName}`, unknownEcallHint(number));
  },
};

const VENUS_ECALLS: ServiceConvention = {
  ...ECALLS,
  number: Register.a0,
  arguments: [Register.a1, Register.a2, Register.a3, Register.a4],
  unknown: (guest, number) => guest.console.write(`Invalid ecall ${number}`),
};

/** A program's own trap handler comes first. Without one, FPGRARS's ecalls 48 and 148 are there. */
function brasiliaEcalls(pixelBytes: PixelBytes): ServiceConvention {
  return {
    ...ECALLS,
    unknown(guest, number) {
      if (guest.interruptsOn || (number !== 48 && number !== 148)) ECALLS.unknown(guest, number);
      else fillFrame(guest, pixelBytes, guest.registers[Register.a0], guest.registers[Register.a1]);
    },
  };
}

/** RARS 1.6, Venus or Ripes, by the dialect. */
export function startRiscv(
  program: Linked,
  settings: RiscvSettings,
  architecture: Architecture,
  setup: StartSetup,
): Machine {
  const { platform, clockHz, host } = settings;
  const { dialect, brasilia } = platform;
  const layout = layoutOf(platform);
  const unmapped = dialect === "venus" || dialect === "ripes";
  const decoder = riscvDecoder(allowsCompressed(dialect));
  const memory = new Memory(layout, program.segments, settings.selfModifying || unmapped, decoder);
  memory.anyAddress = unmapped;
  // FPGRARS does not check, and games for it copy pictures a word at a time to any column.
  memory.misalignedAllowed = dialect !== "rars" || brasilia === true;
  const misa = brasilia ? BRASILIA_MISA : undefined;
  const processor = new RiscvProcessor(memory, { tiesAway: dialect === "rars", clockHz, misa });
  const { core } = processor;
  processor.goTo(program.entry);
  // No code is there, so returning from `main` ends the run.
  const afterMain = layout.text.end - 8;
  const mainReturns = (dialect === "gnu" || dialect === "venus") && program.entry === program.symbols.main;
  if (mainReturns) core.registers[Register.ra] = afterMain;
  const compiled = dialect === "gnu" && Object.values(program.sources).some(isCompiled);
  const named = compiled || (dialect !== "rars" && settings.arguments.length > 0);
  const convention = dialect === "venus" ? VENUS_ECALLS : brasilia ? brasiliaEcalls(settings.pixelBytes) : ECALLS;
  const scene = { processor, program, convention, ...FAULT_READER };
  const wiring: MarsWiring = {
    title: host === "console" ? "RISC-V" : `RISC-V with the ${host} host`,
    architecture,
    processor,
    convention,
    services: Object.fromEntries(
      Object.entries(SERVICES[dialect]).map(([number, service]) => [number, service && untrapped(service)]),
    ),
    arguments: named ? [Object.keys(program.sources)[0] ?? "program", ...settings.arguments] : settings.arguments,
    clockHz,
    handlerHint: "put its address in `utvec`",
    trapsBadPc: () => processor.enterHandler(new Exception("bad-pc", "")),
    exitCodeOnLeaving: () =>
      dialect === "gnu" && core.pc === afterMain ? core.registers[Register.a0] & (compiled ? 0xff : -1) : 0,
    surround(guest) {
      if (dialect !== "rars" || brasilia) moveHeapPastData(guest, program);
      return withCLibrary(surround(guest, settings), guest, cConvention(), program.library);
    },
    explain,
    faultOf: (exception) => faultOf(exception, scene),
    badPcFault: () => badPcFault(scene),
  };
  return new MarsMachine(wiring, setup);
}

function surround(guest: Guest, settings: RiscvSettings): Surroundings {
  const { host } = settings;
  if (host === "brasilia") return brasiliaSurroundings(guest, settings.pixelBytes);
  if (host === "leds") return ripesSurroundings(guest, settings.ledMatrix);
  const common = commonSurroundings(guest, host, settings);
  if (settings.platform.dialect !== "venus") return common;
  const allocator = new Allocator();
  return { ...common, tools: [...common.tools, allocator], services: allocator.services };
}

function moveHeapPastData(guest: Guest, { segments, sourceMap }: Assembly): void {
  const spans = segments.map(({ address, data }) => ({ address, size: data.length }));
  for (const { address, size } of [...sourceMap, ...spans]) {
    if (contains(guest.memory.layout.data, address))
      guest.heapEnd = Math.max(guest.heapEnd, (address + size + 15) & -16);
  }
}

/** In RARS a known ecall that fails ends the run, even where a load from the same address would trap. */
function untrapped(service: Service): Service {
  return {
    ...service,
    run(...args) {
      try {
        service.run(...args);
      } catch (thrown) {
        if (!(thrown instanceof Exception)) throw thrown;
        throw new Exception("syscall", thrown.message, thrown.hint, thrown.access);
      }
    },
  };
}
