/** `<stdio.h>`, on the console and the program's virtual files. Nothing is buffered. */

import { bytesOfCharacters, charactersOf } from "../../support/latin1.ts";
import { Exception } from "../cpu/exception.ts";
import { Errno } from "../linux/abi.ts";
import { closeFile, openFile, resultOf, writeBytes } from "../linux/files.ts";
import { textOf } from "../services/characters.ts";
import { accessOf } from "../services/file-system.ts";
import { read, waitsForInput } from "../services/files.ts";
import type { Call, Routine, Routines } from "./call.ts";
import { formatted } from "./format.ts";
import { allocate, release } from "./heap.ts";
import { EOF, type Input, scan } from "./scan.ts";

/** Where a `FILE` has its parts. picolibc's `feof` is a macro, which reads the flag itself. */
const File = { mark: 0, flags: 4, descriptor: 8, putBack: 12, bytes: 16 } as const;
const AT_END = 8;
const OPEN = 0x454c4946;
const CONSOLE_FILES = ["stdin", "stdout", "stderr"] as const;
const ERRORS: Readonly<Record<number, string | undefined>> = {
  0: "Success",
  [Errno.noFile]: "No such file or directory",
  [Errno.forbidden]: "Permission denied",
};

/** Thrown by a trial that needs input which has not come yet. */
export class MustWait extends Error {}

/** The routines that may have to wait. */
export const READERS: readonly string[] = ["scanf", "fscanf", "getchar", "getc", "fgetc", "fgets", "fread"];

class Stream implements Input {
  readonly descriptor: number;
  private readonly call: Call;
  private readonly address: number;
  /** One more than the byte that was put back, or 0. */
  private waiting: number;
  private readonly taken: number[] = [];

  constructor(call: Call, address = call.int()) {
    if (call.word(address + File.mark) !== OPEN) {
      const hint = "check that `fopen` did not give `NULL`, and that the file is not closed yet";
      throw new Exception("abort", "the C library was given a `FILE *` that is not an open file", hint);
    }
    this.call = call;
    this.address = address;
    this.descriptor = call.word(address + File.descriptor);
    this.waiting = call.word(address + File.putBack);
  }

  get atEnd(): boolean {
    return (this.call.word(this.address + File.flags) & AT_END) !== 0;
  }

  set atEnd(value: boolean) {
    this.call.setWord(this.address + File.flags, value ? AT_END : 0);
  }

  /** A trial leaves the input as it found it. Only the console can make a routine wait. */
  reading(work: (input: Input) => number): number {
    const { guest, isTrial } = this.call;
    if (isTrial && this.descriptor !== 0) return 0;
    try {
      return work(this);
    } finally {
      if (isTrial) guest.unreadInput = this.taken.concat(guest.unreadInput);
    }
  }

  take(): number {
    const { guest, isTrial } = this.call;
    const { waiting } = this;
    if (waiting) {
      this.putBack(EOF);
      return waiting - 1;
    }
    if (isTrial && waitsForInput(guest, this.descriptor, 1)) throw new MustWait();
    const bytes = read(guest, this.descriptor, 1);
    if (typeof bytes === "string" || bytes.length === 0) {
      this.atEnd = true;
      return EOF;
    }
    if (isTrial) this.taken.push(bytes[0]);
    else guest.delay(4);
    return bytes[0];
  }

  putBack(byte: number): void {
    this.waiting = byte + 1;
    this.call.setWord(this.address + File.putBack, this.waiting);
  }

  write(text: string): number {
    const count = writeBytes(this.call.guest, this.descriptor, bytesOfCharacters(text));
    return Math.max(count, EOF);
  }

  /** Gives the new position, or -1. */
  seek(offset: number, from: number): number {
    const back = from === 1 && this.waiting ? 1 : 0;
    const position = this.call.guest.files.moveTo(this.descriptor, offset - back, from);
    if (typeof position === "string") return -1;
    this.putBack(EOF);
    return position;
  }

  close(): number {
    this.call.setWord(this.address + File.mark, 0);
    const isConsoleFile = this.address < this.call.addressOf("__free_blocks");
    if (!isConsoleFile) release(this.call, this.address);
    return closeFile(this.call.guest, this.descriptor);
  }
}

export function openConsole(call: Call): void {
  for (const [descriptor, name] of CONSOLE_FILES.entries()) {
    const address = call.addressOf("__console_files") + descriptor * File.bytes;
    call.setWord(call.addressOf(name), makeFile(call, address, descriptor));
  }
}

function makeFile(call: Call, address: number, descriptor: number): number {
  for (const [index, word] of [OPEN, 0, descriptor, 0].entries()) call.setWord(address + 4 * index, word);
  return address;
}

function consoleOf(call: Call, name: (typeof CONSOLE_FILES)[number]): Stream {
  return new Stream(call, call.word(call.addressOf(name)));
}

/** A negative result is an error's number, which goes to `errno`. */
function succeeds(call: Call, result: number): boolean {
  if (result < 0) call.setWord(call.addressOf("errno"), -result);
  return result >= 0;
}

function takeUpTo(input: Input, most: number, last?: string): string {
  let text = "";
  while (text.length < most) {
    const byte = input.take();
    if (byte === EOF) break;
    text += String.fromCharCode(byte);
    if (String.fromCharCode(byte) === last) break;
  }
  return text;
}

function printers(rest: "dots" | "list", prefix: string): Routines {
  const into = (call: Call, address: number, room: number): number => {
    const text = formatted(call, rest);
    if (room > 0) call.storeString(address, text.slice(0, room - 1));
    return text.length;
  };
  return {
    [`${prefix}printf`]: (call) => consoleOf(call, "stdout").write(formatted(call, rest)),
    [`${prefix}fprintf`]: (call) => new Stream(call).write(formatted(call, rest)),
    [`${prefix}sprintf`]: (call) => into(call, call.int(), Number.POSITIVE_INFINITY),
    [`${prefix}snprintf`]: (call) => into(call, call.int(), call.unsigned()),
  };
}

export function stdioRoutines(): Routines {
  const put = (byte: number, stream: Stream): number => (stream.write(String.fromCharCode(byte)) < 0 ? EOF : byte);
  const putc: Routine = (call) => put(call.int() & 0xff, new Stream(call));
  const getc: Routine = (call) => new Stream(call).reading((input) => input.take());
  const path = (call: Call): string => textOf(bytesOfCharacters(call.string()));
  const open = (call: Call): number => openFile(call.guest, path(call), accessOf(call.string()));
  const seek = (stream: Stream, offset: number, from: number): number => {
    stream.atEnd = false;
    return Math.min(stream.seek(offset, from), 0);
  };
  const nothing: Routine = () => 0;
  return {
    ...printers("dots", ""),
    ...printers("list", "v"),
    putc,
    fputc: putc,
    putchar: (call) => put(call.int() & 0xff, consoleOf(call, "stdout")),
    puts: (call) => consoleOf(call, "stdout").write(`${call.string()}\n`),
    fputs(call) {
      const text = call.string();
      return new Stream(call).write(text);
    },
    fwrite(call) {
      const [address, size, count] = [call.int(), call.unsigned(), call.unsigned()];
      const stream = new Stream(call);
      return stream.write(charactersOf(call.guest.read(address, size * count))) > 0 ? count : 0;
    },
    perror(call) {
      const [label, number] = [call.string(), call.word(call.addressOf("errno"))];
      consoleOf(call, "stderr").write(`${label && `${label}: `}${ERRORS[number] ?? `Error ${number}`}\n`);
    },

    getc,
    fgetc: getc,
    getchar: (call) => consoleOf(call, "stdin").reading((input) => input.take()),
    scanf: (call) => consoleOf(call, "stdin").reading((input) => scan(call, input)),
    fscanf: (call) => new Stream(call).reading((input) => scan(call, input)),
    sscanf(call) {
      const text = call.string();
      let at = 0;
      call.guest.chargeSlowService();
      return scan(call, { take: () => (at < text.length ? text.charCodeAt(at++) : EOF), putBack: () => at-- });
    },
    ungetc(call) {
      const [byte, stream] = [call.int(), new Stream(call)];
      if (byte === EOF) return EOF;
      stream.putBack(byte & 0xff);
      stream.atEnd = false;
      return byte & 0xff;
    },
    fgets(call) {
      const [address, room] = [call.int(), call.int()];
      return new Stream(call).reading((input) => {
        const line = takeUpTo(input, room - 1, "\n");
        return line || room === 1 ? call.storeString(address, line) : 0;
      });
    },
    fread(call) {
      const [address, size, count] = [call.int(), call.unsigned(), call.unsigned()];
      return new Stream(call).reading((input) => {
        const text = takeUpTo(input, size * count);
        call.store(address, bytesOfCharacters(text));
        return size && Math.floor(text.length / size);
      });
    },

    fopen(call) {
      const descriptor = open(call);
      const address = succeeds(call, descriptor) ? allocate(call, File.bytes) : 0;
      return address && makeFile(call, address, descriptor);
    },
    freopen(call) {
      const [descriptor, address] = [open(call), call.int()];
      closeFile(call.guest, new Stream(call, address).descriptor);
      return succeeds(call, descriptor) ? makeFile(call, address, descriptor) : 0;
    },
    fclose: (call) => new Stream(call).close(),
    fseek: (call) => seek(new Stream(call), call.int(), call.int()),
    rewind: (call) => seek(new Stream(call), 0, 0),
    ftell: (call) => new Stream(call).seek(0, 1),
    feof: (call) => new Stream(call).atEnd,
    clearerr(call) {
      new Stream(call).atEnd = false;
    },
    remove: (call) => (succeeds(call, resultOf(call.guest.files.remove(path(call)))) ? 0 : -1),
    rename: (call) => (succeeds(call, resultOf(call.guest.files.rename(path(call), path(call)))) ? 0 : -1),
    ferror: nothing,
    fflush: nothing,
    setbuf: nothing,
    setvbuf: nothing,
  };
}
