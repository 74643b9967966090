/** MIPS32 release 2 under Linux, with the o32 calling convention. MARS's syscalls work too, as their numbers are lower. */

import type { Architecture } from "../architecture.ts";
import type { StartSetup } from "../backend.ts";
import type { Machine } from "../machine.ts";
import type { CConvention } from "../mars/c-library/call.ts";
import { withCLibrary } from "../mars/c-library/services.ts";
import { type Decoder, Op, RARE } from "../mars/cpu/decoded.ts";
import { destination, F0 } from "../mars/cpu/slots.ts";
import type { Abi, LinuxCall } from "../mars/linux/abi.ts";
import { linuxSurroundings, withLinuxErrors } from "../mars/linux/calls.ts";
import { Kernel } from "../mars/linux/kernel.ts";
import { LinuxMemory } from "../mars/linux/memory.ts";
import { type LoadedProgram, startProcess } from "../mars/linux/process.ts";
import { MarsMachine, type MarsWiring } from "../mars/machine.ts";
import { MARS_SERVICES } from "../mars/services/dispatch.ts";
import { NAN_2008_FLAG } from "./cpu/core.ts";
import { decode, MIPS_DECODER } from "./cpu/decode.ts";
import { exactOperations, exactTranslations } from "./cpu/exact-fpu.ts";
import { rd, rs, rt } from "./cpu/operation.ts";
import { MipsProcessor } from "./cpu/processor.ts";
import { THREAD } from "./cpu/register-file.ts";
import { explain } from "./isa/explain.ts";
import type { InstructionForm } from "./isa/instructions.ts";
import { Register } from "./isa/registers.ts";
import { SYSCALLS } from "./machine.ts";

const LAST_ERROR = 4095;
/** The stack has room for the four arguments that are in registers. */
const FIFTH_ARGUMENT = 16;

const ABI: Abi = {
  // biome-ignore format: a plain list
  numbers: {
    exit: 4001, read: 4003, write: 4004, open: 4005, close: 4006, unlink: 4010, time: 4013, lseek: 4019, getpid: 4020,
    access: 4033, kill: 4037, rename: 4038, brk: 4045, ioctl: 4054, getrlimit: 4076, gettimeofday: 4078, readlink: 4085,
    munmap: 4091, sysinfo: 4116, fsync: 4118, mprotect: 4125, llseek: 4140, readv: 4145, writev: 4146, nanosleep: 4166,
    mremap: 4167, rt_sigaction: 4194, rt_sigprocmask: 4195, mmap: 4210, old_mmap: 4090, madvise: 4218, gettid: 4222, tkill: 4236,
    futex: 4238, exit_group: 4246, set_tid_address: 4252, clock_gettime: 4263, clock_nanosleep: 4265, tgkill: 4266,
    set_thread_area: 4283, openat: 4288, unlinkat: 4294, renameat: 4295, readlinkat: 4298, faccessat: 4300,
    set_robust_list: 4309, dup3: 4327, prlimit64: 4338, getrandom: 4353, statx: 4366, rseq: 4367, clock_gettime64: 4403,
    clock_nanosleep_time64: 4407,
  },
  openFlags: { create: 0x100, exclusive: 0x400, truncate: 0x200, append: 0x8 },
  anonymousMapping: 0x800,
  terminalRequest: 0x540d,
  notImplemented: 89,
  fifthArgument: ({ memory, registers }) => memory.load(registers[Register.sp] + FIFTH_ARGUMENT, 4),
  /** `$a3` says whether `$v0` is a result or an error number. */
  answer({ registers }, result) {
    const failed = result < 0 && result >= -LAST_ERROR;
    registers[Register.v0] = failed ? -result : result;
    registers[Register.a3] = Number(failed);
  },
};

const C_CONVENTION: CConvention = {
  arguments: SYSCALLS.arguments,
  floatArguments: [12, 14],
  results: [Register.v0, Register.v1],
  argumentsHavePlaces: true,
  stackPointer: Register.sp,
  returnAddress: Register.ra,
  callee: Register.t9,
  saved: [...Array.from({ length: 8 }, (_, index) => Register.s0 + index), Register.gp, Register.fp],
  savedFloats: Array.from({ length: 12 }, (_, index) => F0 + 20 + index),
  timeBytes: 4,
};

const SET_THREAD_AREA: LinuxCall = {
  args: 1,
  run({ guest }, [address]) {
    guest.registers[THREAD] = address;
    return 0;
  },
};

/** Before 2008, MIPS marked a quiet NaN by a clear top bit in its fraction, and C libraries for it still do. */
const OLD_NAN = [0x7fbfffff, -1, 0x7ff7ffff];

const EXACT = { operations: exactOperations(), translations: exactTranslations() };

const DECODER: Decoder<InstructionForm> = {
  ...MIPS_DECODER,
  decode(form, word, address, origin) {
    // Code finds its own address with a call that is never taken, or one that only passes its delay slot.
    const links = form.name === "bltzal" || (form.name === "bgezal" && (word & 0xffff) === 1);
    if (links && rs(word) === Register.zero) return [Op.ori, Register.ra, Register.zero, (address + 8) | 0];
    // MARS's `mul` also sets `hi` and `lo`. No compiler counts on that, and qemu leaves them alone.
    if (form.name === "mul") return [Op.product, destination(rd(word)), rs(word), rt(word)];
    const isSlow = EXACT.operations.has(form.name) && !EXACT.translations.has(form.name);
    return isSlow ? RARE : decode(form, word, address, origin);
  },
  translate: (form, word, out) =>
    EXACT.translations.get(form.name)?.(out, word) ?? MIPS_DECODER.translate(form, word, out),
};

class LinuxProcessor extends MipsProcessor {
  /** A function works out `$gp` from its own address, which it expects in `$t9`. */
  override link(target: number, returnTo: number): void {
    super.link(target, returnTo);
    this.setRegister("t9", target);
  }

  protected override perform(form: InstructionForm | undefined, word: number, following: number): number | undefined {
    const isDone = form && EXACT.operations.get(form.name)?.(this.core, word);
    return isDone ? following : super.perform(form, word, following);
  }
}

export function startLinux(program: LoadedProgram, architecture: Architecture, setup: StartSetup): Machine {
  const memory = new LinuxMemory(program.layout, program.assembly.segments, program.selfModifying, DECODER);
  const processor = new LinuxProcessor(memory, true);
  if (!(program.flags & NAN_2008_FLAG)) processor.core.nan = OLD_NAN;
  const wiring: MarsWiring = {
    ...startProcess(processor, program, "v0"),
    title: "MIPS32 with Linux",
    architecture,
    convention: withLinuxErrors(SYSCALLS, ABI),
    services: MARS_SERVICES,
    handlerHint: "a Linux program cannot have a handler: check the device in a loop instead",
    surround(guest) {
      const linux = linuxSurroundings(new Kernel(guest, memory), program, ABI, { set_thread_area: SET_THREAD_AREA });
      return withCLibrary(linux, guest, C_CONVENTION, program.library);
    },
    explain,
  };
  return new MarsMachine(wiring, setup);
}
