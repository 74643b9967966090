/** RV32 under Linux, and with semihosting for a C library that expects no system. RARS's other ecalls work too. */
import type { Architecture } from "../architecture.ts";
import type { StartSetup } from "../backend.ts";
import type { Machine } from "../machine.ts";
import { destination } from "../mars/cpu/slots.ts";
import type { Abi } from "../mars/linux/abi.ts";
import { linuxSurroundings, withLinuxErrors } from "../mars/linux/calls.ts";
import { Kernel } from "../mars/linux/kernel.ts";
import { LinuxMemory } from "../mars/linux/memory.ts";
import { type LoadedProgram, startProcess } from "../mars/linux/process.ts";
import { MarsMachine, type MarsWiring } from "../mars/machine.ts";
import { riscvDecoder } from "./cpu/decode.ts";
import { RiscvProcessor } from "./cpu/processor.ts";
import { withReportedKind } from "./faults.ts";
import { explain } from "./isa/explain.ts";
import { readField } from "./isa/fields.ts";
import type { InstructionForm } from "./isa/instructions.ts";
import { Register } from "./isa/registers.ts";
import { ECALLS } from "./machine.ts";
import { RARS_SERVICES } from "./services/rars.ts";
import { isSemihostingCall, Semihosting } from "./services/semihosting.ts";

const ABI: Abi = {
  // Newlib and RARS give number 62 three arguments, where a 32-bit kernel gives it five.
  // biome-ignore format: a plain list
  numbers: {
    dup3: 24, ioctl: 29, unlinkat: 35, faccessat: 48, openat: 56, close: 57, lseek: 62, read: 63, write: 64, readv: 65, writev: 66,
    readlinkat: 78, fstat: 80, fsync: 82, exit: 93, exit_group: 94, set_tid_address: 96, futex: 98, set_robust_list: 99,
    nanosleep: 101, clock_gettime: 113, kill: 129, tkill: 130, tgkill: 131, rt_sigaction: 134, rt_sigprocmask: 135,
    getrlimit: 163, gettimeofday: 169, getpid: 172, gettid: 178, sysinfo: 179, brk: 214, munmap: 215, mremap: 216, mmap: 222,
    mprotect: 226, madvise: 233, prlimit64: 261, renameat: 276, getrandom: 278, statx: 291, rseq: 293, clock_gettime64: 403,
    clock_nanosleep_time64: 407,
  },
  openFlags: { create: 0x40, exclusive: 0x80, truncate: 0x200, append: 0x400 },
  anonymousMapping: 0x20,
  terminalRequest: 0x5401,
  notImplemented: 38,
  fifthArgument: ({ registers }) => registers[Register.a4],
  answer: (guest, result) => guest.setResult(result),
};

/** `mstatus` and `mtvec`, which start-up code for a bare board sets. */
const MACHINE_CSRS = [0x300, 0x305];
const DECODER = riscvDecoder(true);

class LinuxProcessor extends RiscvProcessor {
  /** It returns false to wait. */
  semihost = (): boolean => true;

  protected override perform(form: InstructionForm | undefined, word: number, following: number): number | undefined {
    if (form?.name === "ebreak" && isSemihostingCall(this.memory.text, this.core.pc))
      return this.semihost() ? following : undefined;
    if (!form?.fields.includes("csr") || !MACHINE_CSRS.includes(readField("csr", word)))
      return super.perform(form, word, following);
    this.core.registers[destination(readField("rd", word))] = 0;
    return following;
  }
}

export function startLinux(program: LoadedProgram, architecture: Architecture, setup: StartSetup): Machine {
  const memory = new LinuxMemory(program.layout, program.assembly.segments, program.selfModifying, DECODER);
  memory.misalignedAllowed = true;
  const processor = new LinuxProcessor(memory, { tiesAway: false, clockHz: program.clockHz });
  const process = startProcess(processor, program, "a0");
  const wiring: MarsWiring = {
    ...process,
    title: "RISC-V with Linux",
    architecture,
    convention: withLinuxErrors(ECALLS, ABI),
    services: RARS_SERVICES,
    handlerHint: "put its address in `utvec`",
    surround(guest) {
      const semihosting = new Semihosting(guest, program.arguments);
      processor.semihost = () => semihosting.serve();
      const surroundings = linuxSurroundings(new Kernel(guest, memory), program, ABI);
      return { ...surroundings, tools: [...surroundings.tools, semihosting] };
    },
    explain,
    faultOf: (exception) => withReportedKind(process.faultOf(exception)),
  };
  return new MarsMachine(wiring, setup);
}
