/** Linux's calls for files, on the program's virtual ones. Descriptors 0 to 2 are the console, which is a terminal. */
import { type Access, type FileSystem, REFUSALS } from "../services/file-system.ts";
import { read, waitsForInput } from "../services/files.ts";
import type { Guest } from "../services/guest.ts";
import { type Abi, Errno, type LinuxCall, readWords, writeWords } from "./abi.ts";
import type { Kernel } from "./kernel.ts";

const ERRORS = new Map<string, number>([
  [REFUSALS.missing, Errno.noFile],
  [REFUSALS.outside, Errno.forbidden],
  [REFUSALS.tooManyOpen, Errno.tooManyFiles],
  [REFUSALS.notReading, Errno.badDescriptor],
  [REFUSALS.notWriting, Errno.badDescriptor],
  [REFUSALS.tooManyWritten, Errno.noSpace],
  [REFUSALS.full, Errno.noSpace],
]);
const AccessMode = { read: 0, write: 1, bits: 3 } as const;
/** A call may do less than it was asked to. */
const LONGEST_TRANSFER = 4 * 1024 * 1024;
const MOST_PARTS = 1024;
const Kind = { file: 0o100644, terminal: 0o020620 } as const;
/** Of `struct statx`, in words. */
const Statx = { words: 64, known: 0, blockSize: 1, links: 4, mode: 7, size: 10 } as const;
const BASIC_FACTS = 0x7ff;
const BLOCK_BYTES = 4096;
const TERMINAL_SETTINGS_WORDS = 9;

/** `freopen` may have put a file in the console's place. */
export function isConsole({ files }: Guest, descriptor: number): boolean {
  return descriptor >= 0 && descriptor <= 2 && !files.isOpen(descriptor);
}

export function resultOf(outcome: number | string): number {
  return typeof outcome === "number" ? outcome : -(ERRORS.get(outcome) ?? Errno.invalid);
}

export function readInto(guest: Guest, descriptor: number, buffer: number, count: number): number {
  const bytes = count < 0 ? "" : read(guest, descriptor, Math.min(count, LONGEST_TRANSFER));
  if (typeof bytes === "string") return resultOf(bytes);
  guest.write(buffer, bytes);
  return bytes.length;
}

export function writeFrom(guest: Guest, descriptor: number, buffer: number, count: number): number {
  if (count < 0) return -Errno.invalid;
  return writeBytes(guest, descriptor, guest.read(buffer, Math.min(count, LONGEST_TRANSFER)));
}

export function writeBytes(guest: Guest, descriptor: number, bytes: Uint8Array): number {
  if (!isConsole(guest, descriptor))
    return resultOf(guest.files.write(descriptor, bytes, (copied) => guest.delay(copied >> 4)));
  guest.print(bytes);
  return bytes.length;
}

/** The program only learns a number, so its author is told why a file did not open. */
export function openFile(guest: Guest, path: string, access: Access): number {
  guest.chargeSlowService();
  const outcome = guest.files.openFor(path, access);
  const isSystemFile = /^\/(etc|usr|sys|proc|dev)\//.test(path);
  if (typeof outcome === "string" && !isSystemFile)
    guest.warn(`could not open ${JSON.stringify(path.slice(0, 200))}: ${outcome}`);
  return resultOf(outcome);
}

export function closeFile(guest: Guest, descriptor: number): number {
  const { files } = guest;
  if (!isConsole(guest, descriptor) && !files.isOpen(descriptor)) return -Errno.badDescriptor;
  files.close(descriptor);
  return 0;
}

function open({ guest }: Kernel, [address, flags]: readonly number[], { openFlags }: Abi): number {
  const path = guest.readString(address);
  const has = (flag: keyof Abi["openFlags"]): boolean => (flags & openFlags[flag]) !== 0;
  const exists = guest.files.exists(path);
  if (exists && has("create") && has("exclusive")) return -Errno.exists;
  const mode = flags & AccessMode.bits;
  const empty = exists ? has("truncate") : has("create");
  const writes = has("append") && (exists || empty) && !has("truncate") ? "at end" : empty ? "afresh" : "over";
  return openFile(guest, path, { reads: mode !== AccessMode.write, ...(mode !== AccessMode.read && { writes }) });
}

function seek({ guest }: Kernel, [descriptor, offset, from]: readonly number[]): number {
  return isConsole(guest, descriptor) ? -Errno.cannotSeek : resultOf(guest.files.moveTo(descriptor, offset, from));
}

/** `readv` and `writev` take a list of buffers. */
function inParts(transfer: typeof readInto): LinuxCall["run"] {
  return ({ guest }, [descriptor, list, count]) => {
    if (count < 0 || count > MOST_PARTS) return -Errno.invalid;
    const parts = readWords(guest, list, 2 * count);
    let total = 0;
    for (let at = 0; at < parts.length && total < LONGEST_TRANSFER; at += 2) {
      const done = transfer(guest, descriptor, parts[at], parts[at + 1]);
      if (done < 0) return total || done;
      total += done;
      if (done < parts[at + 1]) break;
    }
    return total;
  };
}

function describeFile({ guest }: Kernel, [descriptor, address]: readonly number[], abi: Abi): number {
  const path = guest.readString(address);
  const terminal = path === "" && isConsole(guest, descriptor);
  const size = terminal ? 0 : guest.files.sizeOf(path || descriptor);
  if (size === undefined) return path ? -Errno.noFile : -Errno.badDescriptor;
  const words = new Array<number>(Statx.words).fill(0);
  words[Statx.known] = BASIC_FACTS;
  words[Statx.blockSize] = BLOCK_BYTES;
  words[Statx.links] = 1;
  words[Statx.mode] = terminal ? Kind.terminal : Kind.file;
  words[Statx.size] = size;
  return writeWords(guest, abi.fifthArgument(guest), words);
}

type PathAction = (files: FileSystem, ...paths: string[]) => number | string;

const access: PathAction = (files, path) => (files.exists(path) ? 0 : REFUSALS.missing);
const unlink: PathAction = (files, path) => files.remove(path);
const rename: PathAction = (files, from, to) => files.rename(from, to);

/** `indices` say which arguments are paths. */
function onPaths(act: PathAction, ...indices: number[]): LinuxCall {
  return {
    args: Math.max(...indices) + 1,
    run({ guest }, args) {
      guest.chargeSlowService();
      return resultOf(act(guest.files, ...indices.map((index) => guest.readString(args[index]))));
    },
  };
}

const mustWait: LinuxCall["mustWait"] = (guest, descriptor, _, count) => waitsForInput(guest, descriptor, count);

export const FILE_CALLS: Readonly<Record<string, LinuxCall>> = {
  read: { args: 3, mustWait, run: ({ guest }, [descriptor, to, count]) => readInto(guest, descriptor, to, count) },
  write: { args: 3, run: ({ guest }, [descriptor, from, count]) => writeFrom(guest, descriptor, from, count) },
  readv: { args: 3, mustWait, run: inParts(readInto) },
  writev: { args: 3, run: inParts(writeFrom) },
  open: { args: 2, run: open },
  openat: { args: 3, run: (kernel, args, abi) => open(kernel, args.slice(1), abi) },
  close: { args: 1, run: ({ guest }, [descriptor]) => closeFile(guest, descriptor) },
  dup3: { args: 2, run: ({ guest }, [descriptor, to]) => resultOf(guest.files.copy(descriptor, to)) },
  lseek: { args: 3, run: seek },
  llseek: {
    args: 4,
    run(kernel, [descriptor, , offset, address], abi) {
      const position = seek(kernel, [descriptor, offset, abi.fifthArgument(kernel.guest)]);
      return position < 0 ? position : writeWords(kernel.guest, address, [position, 0]);
    },
  },
  statx: { args: 4, run: describeFile },
  ioctl: {
    args: 3,
    run: ({ guest }, [descriptor, request, address], { terminalRequest }) =>
      isConsole(guest, descriptor) && request === terminalRequest
        ? writeWords(guest, address, new Array(TERMINAL_SETTINGS_WORDS).fill(0))
        : -Errno.notTerminal,
  },
  access: onPaths(access, 0),
  unlink: onPaths(unlink, 0),
  rename: onPaths(rename, 0, 1),
  // These take a folder before each path. There is only the program's own.
  faccessat: onPaths(access, 1),
  unlinkat: onPaths(unlink, 1),
  renameat: onPaths(rename, 1, 3),
};
