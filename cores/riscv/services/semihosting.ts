/** Semihosting: the calls that a program for a bare board makes to its debugger. picolibc's console and files use them. */
import type { Code } from "../../mars/cpu/code.ts";
import { Exception } from "../../mars/cpu/exception.ts";
import type { Tool } from "../../mars/devices/tool.ts";
import { readWords, writeWords } from "../../mars/linux/abi.ts";
import { closeFile, isConsole, openFile, readInto, resultOf, writeFrom } from "../../mars/linux/files.ts";
import { accessOf } from "../../mars/services/file-system.ts";
import { read, waitsForInput } from "../../mars/services/files.ts";
import type { Guest } from "../../mars/services/guest.ts";
import { Register } from "../isa/registers.ts";

// biome-ignore format: a plain list
const Op = {
  open: 1, close: 2, writeCharacter: 3, writeString: 4, write: 5, read: 6, readCharacter: 7, isError: 8, isTerminal: 9,
  seek: 0xa, length: 0xc, remove: 0xe, rename: 0xf, clock: 0x10, time: 0x11, errno: 0x13, commandLine: 0x15, exit: 0x18,
  exitWithCode: 0x20, elapsed: 0x30, tickRate: 0x31,
} as const;
/** `slli zero, zero, 31` and `srai zero, zero, 7`, which stand round the `ebreak`. */
const [BEFORE, AFTER] = [0x01f01013, 0x40705013];
const NORMAL_EXIT = 0x20026;
/** A file of this name says what the debugger can do. Ours takes an exit code. */
const FEATURES = { name: ":semihosting-features", descriptor: 100, bytes: new TextEncoder().encode("SHFB\x01") };
/** Each has two numbers: one for text, and the next for binary. */
const MODES = ["r", "r+", "w", "w+", "a", "a+"];
const MOST_READS_AT_END = 1000;
const TICKS_PER_SECOND = 1e6;

export function isSemihostingCall(code: Code, pc: number): boolean {
  return code.instructionAt(pc - 4) === BEFORE && code.instructionAt(pc + 4) === AFTER;
}

export class Semihosting implements Tool {
  readonly name = "semihosting";
  private readonly guest: Guest;
  private readonly args: readonly string[];
  private errno = 0;
  private featuresRead = 0;
  private readsAtEnd = 0;

  constructor(guest: Guest, args: readonly string[]) {
    this.guest = guest;
    this.args = args;
  }

  /** `a0` chooses the call, and `a1` points to its arguments. False if it must wait for input. */
  serve(): boolean {
    const { guest } = this;
    const [op, block] = [guest.registers[Register.a0], guest.registers[Register.a1]];
    const [descriptor, , count] = op === Op.read ? readWords(guest, block, 3) : [0, 0, 1];
    if ((op === Op.read || op === Op.readCharacter) && waitsForInput(guest, descriptor, count)) return false;
    guest.setResult(this.carryOut(op, block));
    return true;
  }

  snapshot(): object {
    return { errno: this.errno, featuresRead: this.featuresRead, readsAtEnd: this.readsAtEnd };
  }

  private carryOut(op: number, block: number): number {
    const { guest } = this;
    const { files } = guest;
    const arg = (index: number): number => readWords(guest, block + 4 * index, 1)[0];
    const ticks = Math.floor((guest.cycles * TICKS_PER_SECOND) / guest.clockHz);
    // biome-ignore format: one call to a line
    switch (op) {
      case Op.open: return this.checked(this.open(guest.readString(arg(0)), arg(1)));
      case Op.close: return arg(0) === FEATURES.descriptor ? 0 : this.checked(closeFile(guest, arg(0)));
      case Op.writeCharacter: return writeFrom(guest, 1, block, 1);
      case Op.writeString: return writeFrom(guest, 1, block, guest.memory.stringLength(block));
      // These two give the number of bytes that are left.
      case Op.write: return arg(2) - Math.max(0, this.checked(writeFrom(guest, arg(0), arg(1), arg(2))));
      case Op.read: return arg(2) - Math.max(0, this.checked(this.read(arg(0), arg(1), arg(2))));
      case Op.readCharacter: return this.readCharacter();
      case Op.isError: return Number(arg(0) < 0);
      case Op.isTerminal: return Number(isConsole(guest, arg(0)));
      case Op.seek: return Math.min(0, this.checked(resultOf(files.moveTo(arg(0), arg(1), 0))));
      case Op.length: return arg(0) === FEATURES.descriptor ? FEATURES.bytes.length : (files.sizeOf(arg(0)) ?? -1);
      case Op.remove: return this.checked(resultOf(files.remove(guest.readString(arg(0)))));
      case Op.rename: return this.checked(resultOf(files.rename(guest.readString(arg(0)), guest.readString(arg(2)))));
      case Op.clock: return Math.floor(guest.milliseconds / 10);
      case Op.time: return Math.floor(guest.milliseconds / 1000);
      case Op.elapsed: return writeWords(guest, block, [ticks, ticks / 2 ** 32]);
      case Op.tickRate: return TICKS_PER_SECOND;
      case Op.errno: return this.errno;
      case Op.commandLine: return this.commandLine(block, arg(0), arg(1));
      case Op.exit: guest.endProcess(block === NORMAL_EXIT ? 0 : 1); return 0;
      case Op.exitWithCode: guest.endProcess(arg(0) === NORMAL_EXIT ? arg(1) : 1); return 0;
      default: return -1;
    }
  }

  private checked(result: number): number {
    if (result < 0) this.errno = -result;
    return Math.max(-1, result);
  }

  private open(path: string, mode: number): number {
    if (path === ":tt") return mode >> 2;
    if (path === FEATURES.name) {
      this.featuresRead = 0;
      return FEATURES.descriptor;
    }
    return openFile(this.guest, path, accessOf(MODES[mode >> 1] ?? "r"));
  }

  private read(descriptor: number, buffer: number, count: number): number {
    if (descriptor !== FEATURES.descriptor) return readInto(this.guest, descriptor, buffer, count);
    const bytes = FEATURES.bytes.subarray(this.featuresRead, this.featuresRead + Math.max(0, count));
    this.featuresRead += bytes.length;
    this.guest.write(buffer, bytes);
    return bytes.length;
  }

  /** picolibc takes the -1 for the character 255, so a loop that waits for `EOF` would never end. */
  private readCharacter(): number {
    const [byte] = read(this.guest, 0, 1);
    if (typeof byte === "number") return byte;
    if (++this.readsAtEnd <= MOST_READS_AT_END) return -1;
    const hint =
      "with `--oslib=semihost`, `getchar` never gives `EOF`; build with Linux's system calls, as docs/c.md shows";
    throw new Exception("syscall", "the program keeps reading after the end of its input", hint);
  }

  /** picolibc supplies the program's name itself. */
  private commandLine(block: number, buffer: number, room: number): number {
    const { guest } = this;
    const bytes = guest.encode(`${this.args.slice(1).join(" ")}\0`);
    if (bytes.length > room) return -1;
    guest.write(buffer, bytes);
    return writeWords(guest, block + 4, [bytes.length - 1]);
  }
}
