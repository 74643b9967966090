/** The Linux system calls that a static C library makes. There is one process, with one thread, and time is virtual. */
import { LIMITS } from "../../limits.ts";
import { Exception } from "../cpu/exception.ts";
import type { Guest } from "../services/guest.ts";
import type { Service, ServiceConvention, Services } from "../services/service.ts";
import { commonSurroundings, type Surroundings } from "../surroundings.ts";
import { type Abi, Errno, type LinuxCall, readWords, writeWords } from "./abi.ts";
import { FILE_CALLS } from "./files.ts";
import type { Kernel } from "./kernel.ts";
import type { LoadedProgram } from "./process.ts";

const PROCESS_ID = 1;
const ABORT_SIGNAL = 6;
const FIXED_MAPPING = 0x10;
const STACK_RESOURCE = 3;
const MOST_RANDOM_BYTES = 256;
/** Far from the numbers that programs give MARS's generators. */
const RANDOM_STREAM = 2 ** 32 + 1;

const giving = (result: number): LinuxCall => ({ args: 0, run: () => result });
/** A C library tries these, and does without. */
const declined: LinuxCall = { args: 0, run: (_kernel, _args, abi) => -abi.notImplemented };

const exit: LinuxCall = {
  args: 1,
  run(kernel, [code]) {
    kernel.guest.endProcess(code);
    return code;
  },
};

/** Here and below, `index` says which argument the call is about: the signal, or the address of a time. */
function signalling(index: number): LinuxCall {
  return {
    args: index + 1,
    run(_, args) {
      if (args[index] === 0) return 0;
      const hint = "a failed `assert` does that, and so does `free` when it is given a bad pointer";
      if (args[index] === ABORT_SIGNAL) throw new Exception("abort", "the program called `abort`", hint);
      throw new Exception("abort", `the program sent itself signal ${args[index]}`, "signal handlers are never run");
    },
  };
}

/** `words` is the size of the seconds, and `parts` how many of the smaller unit make one. */
function clock(index: number, words: 1 | 2, parts: number): LinuxCall {
  return {
    args: index + 1,
    run({ guest }, args) {
      const { cycles, clockHz } = guest;
      const time = [Math.floor(cycles / clockHz), Math.floor(((cycles % clockHz) * parts) / clockHz)];
      return args[index] === 0 ? 0 : writeWords(guest, args[index], words === 1 ? time : [time[0], 0, time[1], 0]);
    },
  };
}

function sleep(index: number, words: 1 | 2): LinuxCall {
  return {
    args: index + 1,
    run({ guest }, args) {
      const time = readWords(guest, args[index], 2 * words);
      const untilThen = index > 0 && (args[1] & 1) !== 0;
      if (time[0] < 0 || time[words] < 0) return -Errno.invalid;
      guest.sleep(1000 * time[0] + time[words] / 1e6 - (untilThen ? guest.milliseconds : 0));
      return 0;
    },
  };
}

function limitOf({ memory }: Guest, resource: number): number {
  const { start, end } = memory.layout.stack;
  return resource === STACK_RESOURCE ? end - start : LIMITS.linuxMemoryBytes;
}

const mmap: LinuxCall = {
  args: 4,
  run(kernel, [, size, , flags], { anonymousMapping }) {
    if (!(flags & anonymousMapping)) return -Errno.noDevice;
    if (size === 0 || flags & FIXED_MAPPING) return -Errno.invalid;
    kernel.guest.chargeSlowService();
    return kernel.map(size >>> 0) ?? -Errno.noMemory;
  },
};

const CALLS: Readonly<Record<string, LinuxCall>> = {
  ...FILE_CALLS,
  exit,
  exit_group: exit,
  brk: { args: 1, run: (kernel, [end]) => kernel.moveHeapEnd(end >>> 0) },
  mmap,
  old_mmap: mmap,
  munmap: {
    args: 2,
    run(kernel, [address, size]) {
      kernel.guest.chargeSlowService();
      kernel.unmap(address >>> 0, size >>> 0);
      return 0;
    },
  },
  mremap: giving(-Errno.noMemory),
  time: {
    args: 1,
    run({ guest }, [address]) {
      const seconds = Math.floor(guest.milliseconds / 1000);
      if (address !== 0) writeWords(guest, address, [seconds]);
      return seconds;
    },
  },
  gettimeofday: clock(0, 1, 1e6),
  clock_gettime: clock(1, 1, 1e9),
  clock_gettime64: clock(1, 2, 1e9),
  nanosleep: sleep(0, 1),
  clock_nanosleep: sleep(2, 1),
  clock_nanosleep_time64: sleep(2, 2),
  getrandom: {
    args: 2,
    run({ guest }, [address, size]) {
      const random = guest.randoms.get(RANDOM_STREAM);
      const bytes = Uint8Array.from({ length: Math.min(size >>> 0, MOST_RANDOM_BYTES) }, () => random.nextInt());
      guest.chargeSlowService();
      guest.write(address, bytes);
      return bytes.length;
    },
  },
  getrlimit: {
    args: 2,
    run: ({ guest }, [resource, address]) =>
      writeWords(guest, address, [limitOf(guest, resource), limitOf(guest, resource)]),
  },
  kill: signalling(1),
  tkill: signalling(1),
  tgkill: signalling(2),
  getpid: giving(PROCESS_ID),
  gettid: giving(PROCESS_ID),
  set_tid_address: giving(PROCESS_ID),
  readlink: giving(-Errno.noFile),
  readlinkat: giving(-Errno.noFile),
  ...Object.fromEntries(
    ["mprotect", "madvise", "rt_sigaction", "rt_sigprocmask", "futex", "fsync"].map((name) => [name, giving(0)]),
  ),
  ...Object.fromEntries(["set_robust_list", "rseq", "prlimit64", "fstat"].map((name) => [name, declined])),
  sysinfo: {
    args: 1,
    // glibc's `qsort` asks, and keeps equal items in order only if there is memory to spare.
    run: ({ guest }, [address]) =>
      writeWords(guest, address, [0, 0, 0, 0, 2 ** 30, 2 ** 30, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0]),
  },
};

/** MARS's devices, and Linux's calls with any that only this CPU has. */
export function linuxSurroundings(
  kernel: Kernel,
  program: LoadedProgram,
  abi: Abi,
  own: Record<string, LinuxCall> = {},
): Surroundings {
  const common = commonSurroundings(kernel.guest, program.host, program);
  const serviceOf = (name: string, call: LinuxCall): Service => ({
    ...call,
    name,
    run: (guest, ...args) => abi.answer(guest, call.run(kernel, args, abi)),
  });
  const services: Services = Object.fromEntries(
    Object.entries(abi.numbers).map(([name, number]) => [number, serviceOf(name, own[name] ?? CALLS[name])]),
  );
  return { ...common, tools: [...common.tools, kernel], services };
}

/** As in Linux, a call that is not there fails, and the program carries on. */
export function withLinuxErrors(convention: ServiceConvention, abi: Abi): ServiceConvention {
  return {
    ...convention,
    utf8: true,
    unknown(guest) {
      guest.chargeSlowService();
      guest.warn(`${guest.callName} is not one of the Linux system calls that Retrobench has, so it failed`);
      abi.answer(guest, -abi.notImplemented);
    },
  };
}
