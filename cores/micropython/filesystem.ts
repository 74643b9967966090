// The system calls of MicroPython's C library: a console, and read-only files that are all in memory.

import { normalisePath } from "../support/files.ts";
import type { Imports } from "./interpreter.ts";
import type { GuestMemory } from "./memory.ts";

/** The C library passes these on unread, so they are the numbers of MicroPython's `errno` and not Emscripten's. */
const [EBADF, EINVAL, EISDIR, EMFILE, ENOENT, ENOSYS, ENOTDIR, EROFS] = [9, 22, 21, 24, 2, 38, 20, 30];
const [WRITING_FLAGS, O_DIRECTORY] = [0o3103, 0o200000];
const [FILE_MODE, FOLDER_MODE] = [0o100444, 0o40555];
const STAT = { mode: 4, size: 24, bytes: 96 };
const DIRENT = { length: 16, type: 18, name: 19, bytes: 280, file: 8, folder: 4 };

export const STDIN = 0;
const FIRST_FILE = 3;
const MAX_OPEN_FILES = 64;

export interface Terminal {
  write(bytes: Uint8Array): void;
  read(count: number): Uint8Array;
}

/** By descriptor, from FIRST_FILE. In a folder, the position counts entries. */
export type OpenFiles = ({ path: string; position: number } | null)[];

export class Filesystem {
  state: OpenFiles = [];
  private readonly files: ReadonlyMap<string, Uint8Array>;
  /** The names in each folder. The root is "". */
  private readonly folders = new Map<string, Set<string>>();
  private readonly terminal: Terminal;
  private readonly memory: () => GuestMemory;

  constructor(files: ReadonlyMap<string, Uint8Array>, terminal: Terminal, memory: () => GuestMemory) {
    this.files = files;
    this.terminal = terminal;
    this.memory = memory;
    for (const path of files.keys()) {
      path.split("/").forEach((name, depth, names) => {
        const folder = names.slice(0, depth).join("/");
        this.folders.set(folder, (this.folders.get(folder) ?? new Set<string>()).add(name));
      });
    }
  }

  /** Those named `fd_` return an error's number, and the others its negative. */
  imports(): Imports {
    const refuse = (error: number) => (): number => -error;
    return {
      __syscall_openat: (_folder: number, path: number, flags: number) => this.open(this.pathAt(path), flags),
      __syscall_stat64: (path: number, out: number) => this.stat(this.pathAt(path), out),
      __syscall_lstat64: (path: number, out: number) => this.stat(this.pathAt(path), out),
      __syscall_getdents64: (descriptor: number, out: number) => this.nextEntry(descriptor, out),
      __syscall_getcwd: (out: number) => {
        this.memory().at(out, 2).set(new TextEncoder().encode("/\0"));
        return 2;
      },
      __syscall_mkdirat: refuse(EROFS),
      __syscall_renameat: refuse(EROFS),
      __syscall_rmdir: refuse(EROFS),
      __syscall_unlinkat: refuse(EROFS),
      __syscall_chdir: refuse(ENOSYS),
      __syscall_fstat64: refuse(ENOSYS),
      __syscall_newfstatat: refuse(ENOSYS),
      __syscall_poll: refuse(ENOSYS),
      __syscall_statfs64: refuse(ENOSYS),
      fd_sync: () => 0,
      fd_close: (descriptor: number) => {
        if (this.state[descriptor - FIRST_FILE]) this.state[descriptor - FIRST_FILE] = null;
        return 0;
      },
      fd_seek: (descriptor: number, offset: bigint, whence: number, out: number) =>
        this.seek(descriptor, Number(offset), whence, out),
      fd_read: (descriptor: number, buffers: number, count: number, out: number) => {
        if (descriptor !== STDIN && !this.state[descriptor - FIRST_FILE]) return EBADF;
        return this.transfer(buffers, count, out, (buffer) => {
          const bytes = this.read(descriptor, buffer.length);
          buffer.set(bytes);
          return bytes.length;
        });
      },
      fd_write: (descriptor: number, buffers: number, count: number, out: number) => {
        if (descriptor >= FIRST_FILE) return EBADF;
        return this.transfer(buffers, count, out, (buffer) => {
          this.terminal.write(buffer);
          return buffer.length;
        });
      },
    };
  }

  private pathAt(address: number): string {
    return normalisePath(this.memory().cString(address)).replace(/^\//, "");
  }

  private open(path: string, flags: number): number {
    if (flags & WRITING_FLAGS) return -EROFS;
    const isFolder = this.folders.has(path);
    if (!isFolder && !this.files.has(path)) return -ENOENT;
    if (isFolder !== Boolean(flags & O_DIRECTORY)) return isFolder ? -EISDIR : -ENOTDIR;
    const slot = [...this.state, null].indexOf(null);
    if (slot >= MAX_OPEN_FILES) return -EMFILE;
    this.state[slot] = { path, position: 0 };
    return FIRST_FILE + slot;
  }

  private stat(path: string, out: number): number {
    const file = this.files.get(path);
    if (!file && !this.folders.has(path)) return -ENOENT;
    const memory = this.memory();
    memory.at(out, STAT.bytes).fill(0);
    memory.setWord(out + STAT.mode, file ? FILE_MODE : FOLDER_MODE);
    memory.setWord(out + STAT.size, file?.length ?? 0);
    return 0;
  }

  private nextEntry(descriptor: number, out: number): number {
    const open = this.state[descriptor - FIRST_FILE];
    if (!open) return -EBADF;
    const name = [...(this.folders.get(open.path) ?? [])][open.position++];
    if (name === undefined) return 0;
    const memory = this.memory();
    const entry = memory.at(out, DIRENT.bytes).fill(0);
    memory.view.setUint16(out + DIRENT.length, DIRENT.bytes, true);
    entry[DIRENT.type] = this.files.has(normalisePath(`./${open.path}/${name}`)) ? DIRENT.file : DIRENT.folder;
    new TextEncoder().encodeInto(name, entry.subarray(DIRENT.name, -1));
    return DIRENT.bytes;
  }

  private seek(descriptor: number, offset: number, whence: number, out: number): number {
    const open = this.state[descriptor - FIRST_FILE];
    if (!open) return EBADF;
    const position = offset + [0, open.position, this.files.get(open.path)?.length ?? 0][whence];
    if (!(position >= 0)) return EINVAL;
    open.position = position;
    this.memory().view.setBigInt64(out, BigInt(position), true);
    return 0;
  }

  private read(descriptor: number, count: number): Uint8Array {
    const open = this.state[descriptor - FIRST_FILE];
    if (!open) return this.terminal.read(count);
    const bytes = this.files.get(open.path)?.subarray(open.position, open.position + count) ?? new Uint8Array();
    open.position += bytes.length;
    return bytes;
  }

  /** Goes through a list of addresses and lengths, and stores the total that `move` reports. */
  private transfer(buffers: number, count: number, out: number, move: (buffer: Uint8Array) => number): number {
    const memory = this.memory();
    let total = 0;
    for (let at = buffers; at < buffers + count * 8; at += 8)
      total += move(memory.at(memory.word(at), memory.word(at + 4)));
    memory.setWord(out, total);
    return 0;
  }
}
