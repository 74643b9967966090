// The system calls of MicroPython's C library: a console, and the files in the board's flash.

import { normaliseLocalPath } from "../support/files.ts";
import type { Imports } from "./firmware/instance.ts";
import { type Change, type Flash, parentOf } from "./flash.ts";
import type { GuestMemory } from "./memory.ts";
import { ROM_FOLDER } from "./rom.ts";
import type { Serial } from "./serial.ts";

/** The C library passes these on unread, so they are the numbers of MicroPython's `errno` and not Emscripten's. */
const [EBADF, EEXIST, EINVAL, EISDIR, EMFILE, ENOENT] = [9, 17, 22, 21, 24, 2];
const [ENOSPC, ENOSYS, ENOTDIR, ENOTEMPTY, EROFS] = [28, 38, 20, 39, 30];
const [O_WRITE, O_CREAT, O_TRUNC, O_APPEND, O_DIRECTORY] = [0o3, 0o100, 0o1000, 0o2000, 0o200000];
/** A board's file systems give no permissions, and programs compare these whole. */
const [FILE_MODE, FOLDER_MODE] = [0o100000, 0o40000];
const LONGEST_PATH = 255;
const STAT = { mode: 4, size: 24, bytes: 96 };
const DIRENT = { length: 16, type: 18, name: 19, bytes: 280, file: 8, folder: 4 };

export const STDIN = 0;
const FIRST_FILE = 3;
const MAX_OPEN_FILES = 512;

export interface OpenFiles {
  /** By descriptor, from FIRST_FILE. In a folder, the position counts entries. */
  open: ({ path: string; position: number; flags: number } | null)[];
  workingFolder: string;
}

export class Filesystem {
  state: OpenFiles = { open: [], workingFolder: "" };
  private readonly flash: Flash;
  private readonly serial: Serial;
  private readonly memory: () => GuestMemory;

  constructor(flash: Flash, serial: Serial, memory: () => GuestMemory) {
    this.flash = flash;
    this.serial = serial;
    this.memory = memory;
  }

  /** Those named `fd_` return an error's number, and the others its negative. */
  imports(): Imports {
    const unsupported = (): number => -ENOSYS;
    return {
      __syscall_openat: (_folder: number, path: number, flags: number) => this.open(this.pathAt(path), flags),
      __syscall_stat64: (path: number, out: number) => this.stat(this.pathAt(path), out),
      __syscall_lstat64: (path: number, out: number) => this.stat(this.pathAt(path), out),
      __syscall_getdents64: (descriptor: number, out: number) => this.nextEntry(descriptor, out),
      __syscall_getcwd: (out: number) => {
        const path = new TextEncoder().encode(`/${this.state.workingFolder}\0`);
        this.memory().at(out, path.length).set(path);
        return path.length;
      },
      __syscall_mkdirat: (_folder: number, path: number) => this.makeFolder(this.pathAt(path)),
      __syscall_renameat: (_from: number, from: number, _to: number, to: number) =>
        this.rename(this.pathAt(from), this.pathAt(to)),
      __syscall_rmdir: (path: number) => this.remove(this.pathAt(path)),
      __syscall_unlinkat: (_folder: number, path: number) => this.remove(this.pathAt(path)),
      __syscall_chdir: (path: number) => this.enter(this.pathAt(path)),
      __syscall_fstat64: unsupported,
      __syscall_newfstatat: unsupported,
      __syscall_poll: unsupported,
      __syscall_statfs64: unsupported,
      fd_sync: () => 0,
      fd_close: (descriptor: number) => {
        if (this.state.open[descriptor - FIRST_FILE]) this.state.open[descriptor - FIRST_FILE] = null;
        return 0;
      },
      fd_seek: (descriptor: number, offset: bigint, whence: number, out: number) =>
        this.seek(descriptor, Number(offset), whence, out),
      fd_read: (descriptor: number, buffers: number, count: number, out: number) => {
        if (descriptor !== STDIN && !this.state.open[descriptor - FIRST_FILE]) return EBADF;
        return this.transfer(buffers, count, out, (buffer) => {
          const bytes = this.read(descriptor, buffer.length);
          buffer.set(bytes);
          return bytes.length;
        });
      },
      fd_write: (descriptor: number, buffers: number, count: number, out: number) => {
        if (descriptor >= FIRST_FILE) return this.write(descriptor, buffers, count, out);
        return this.transfer(buffers, count, out, (buffer) => {
          this.serial.write(buffer);
          return buffer.length;
        });
      },
    };
  }

  /** A program may name its own folder as if it were one of several on the board: `/Pong/title.bin`. */
  private pathAt(address: number): string {
    const given = this.memory().cString(address);
    const path = normaliseLocalPath(given.startsWith("/") ? given : `/${this.state.workingFolder}/${given}`).slice(1);
    const [first, ...rest] = path.split("/");
    const isAlias = given.startsWith("/") && rest.length > 0 && first !== ".." && !this.flash.isFolder(first);
    return isAlias ? rest.join("/") : path;
  }

  private change(path: string, change: Change): number {
    if (path.split("/")[0] === ROM_FOLDER) return -EROFS;
    if (path === "" || path === ".." || path.length > LONGEST_PATH) return -EINVAL;
    if (!this.flash.isFolder(parentOf(path))) return -ENOENT;
    return this.flash.set(path, change) ? 0 : -ENOSPC;
  }

  private makeFolder(path: string): number {
    return this.flash.isFolder(path) || this.flash.file(path) ? -EEXIST : this.change(path, "folder");
  }

  private remove(path: string): number {
    if (!this.flash.isFolder(path) && !this.flash.file(path)) return -ENOENT;
    return this.flash.namesIn(path).length > 0 ? -ENOTEMPTY : this.change(path, "removed");
  }

  private rename(from: string, to: string): number {
    if (this.flash.isFolder(from) || this.flash.isFolder(to)) return -EISDIR;
    const file = this.flash.file(from);
    if (!file) return -ENOENT;
    return from === to ? 0 : this.change(to, file.slice()) || this.change(from, "removed");
  }

  private enter(path: string): number {
    if (!this.flash.isFolder(path)) return -ENOENT;
    this.state.workingFolder = path;
    return 0;
  }

  private open(path: string, flags: number): number {
    const isFolder = this.flash.isFolder(path);
    const file = isFolder || flags & O_TRUNC ? undefined : this.flash.file(path, !(flags & (O_DIRECTORY | O_CREAT)));
    if (!isFolder && !file && !(flags & O_CREAT)) return -ENOENT;
    if (isFolder !== Boolean(flags & O_DIRECTORY)) return isFolder ? -EISDIR : -ENOTDIR;
    const slot = [...this.state.open, null].indexOf(null);
    if (slot >= MAX_OPEN_FILES) return -EMFILE;
    const error = flags & O_WRITE ? this.change(path, file ?? new Uint8Array()) : 0;
    if (error) return error;
    this.state.open[slot] = { path, position: 0, flags };
    return FIRST_FILE + slot;
  }

  private write(descriptor: number, buffers: number, count: number, out: number): number {
    const open = this.state.open[descriptor - FIRST_FILE];
    const file = open && open.flags & O_WRITE ? this.flash.file(open.path) : undefined;
    if (!open || !file) return EBADF;
    if (open.flags & O_APPEND) open.position = file.length;
    let error = 0;
    this.transfer(buffers, count, out, (buffer) => {
      if (this.flash.write(open.path, open.position, buffer)) open.position += buffer.length;
      else error = ENOSPC;
      return buffer.length;
    });
    return error;
  }

  private stat(path: string, out: number): number {
    const file = this.flash.file(path);
    if (!file && !this.flash.isFolder(path)) return -ENOENT;
    const memory = this.memory();
    memory.at(out, STAT.bytes).fill(0);
    memory.setWord(out + STAT.mode, file ? FILE_MODE : FOLDER_MODE);
    memory.setWord(out + STAT.size, file?.length ?? 0);
    return 0;
  }

  private nextEntry(descriptor: number, out: number): number {
    const open = this.state.open[descriptor - FIRST_FILE];
    if (!open) return -EBADF;
    const name = this.flash.namesIn(open.path)[open.position++];
    if (name === undefined) return 0;
    const memory = this.memory();
    const entry = memory.at(out, DIRENT.bytes).fill(0);
    memory.view.setUint16(out + DIRENT.length, DIRENT.bytes, true);
    const path = normaliseLocalPath(`./${open.path}/${name}`);
    entry[DIRENT.type] = this.flash.isFolder(path) ? DIRENT.folder : DIRENT.file;
    new TextEncoder().encodeInto(name, entry.subarray(DIRENT.name, -1));
    return DIRENT.bytes;
  }

  private seek(descriptor: number, offset: number, whence: number, out: number): number {
    const open = this.state.open[descriptor - FIRST_FILE];
    if (!open) return EBADF;
    const position = offset + [0, open.position, this.flash.file(open.path, true)?.length ?? 0][whence];
    if (!(position >= 0)) return EINVAL;
    open.position = position;
    this.memory().view.setBigInt64(out, BigInt(position), true);
    return 0;
  }

  private read(descriptor: number, count: number): Uint8Array {
    const open = this.state.open[descriptor - FIRST_FILE];
    if (!open) return this.serial.read(count);
    const bytes = this.flash.file(open.path, true)?.subarray(open.position, open.position + count) ?? new Uint8Array();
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
