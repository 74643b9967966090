import { bytesOf, type Files, normaliseLocalPath } from "../../support/files.ts";

/** As in MARS, counting the console's three. */
const DESCRIPTORS = 32;
const FIRST_DESCRIPTOR = 3;
const MOST_WRITTEN_FILES = 256;
const MOST_WRITTEN_BYTES = 16 * 1024 * 1024;
const LONGEST_NAME = 1024;

export const REFUSALS = {
  missing: "the program was given no such file",
  outside: "only files inside the program's folder can be written",
  tooManyOpen: "too many files are open",
  tooManyWritten: "too many files were written",
  full: `a program may write ${MOST_WRITTEN_BYTES >> 20} MB in all`,
  notReading: "it is not open for reading",
  notWriting: "it is not open for writing",
  longName: "the name is too long",
} as const;

/** What a descriptor may do with its file. */
export interface Access {
  readonly reads?: boolean;
  /** A file opened for "over" must exist and keeps its bytes. One for "afresh" starts empty. */
  readonly writes?: "over" | "afresh" | "at end";
}

const WRITES: Readonly<Record<string, Access["writes"]>> = { w: "afresh", a: "at end" };

/** What a mode of C's `fopen` means, such as "r" or "w+". */
export function accessOf(mode: string): Access {
  const both = mode.includes("+");
  return { reads: mode[0] === "r" || both, writes: WRITES[mode[0]] ?? (both ? "over" : undefined) };
}

/** By their numbers in MARS. */
const MODES: Readonly<Record<number, string | undefined>> = { 0: "r", 1: "w", 9: "a" };

interface OpenFile extends Access {
  readonly name: string;
  readonly position: number;
}

interface WrittenFile {
  buffer: Uint8Array;
  size: number;
  /** So many bytes at the front of the buffer also belong to a snapshot or to the disk, and must not change. */
  shared: number;
}

export interface FileSystemState {
  open: [descriptor: number, file: OpenFile][];
  written: [name: string, bytes: Uint8Array][];
  removed: string[];
}

/** The guest's files. It reads the disk that it was given, and what it writes stays here. A string says what failed. */
export class FileSystem {
  private readonly disk: Files;
  private readonly fromDisk = new Map<string, Uint8Array>();
  private opened = new Map<number, OpenFile>();
  private written = new Map<string, WrittenFile>();
  /** Files of the disk that the program no longer sees. */
  private removed = new Set<string>();

  constructor(disk: Files) {
    this.disk = disk;
  }

  /** As in MARS, which opens no file twice. */
  open(path: string, mode: number): number | string {
    const letter = MODES[mode];
    if (!letter) return `mode ${mode} is not 0, 1 or 9`;
    const name = path.length > LONGEST_NAME ? undefined : normaliseLocalPath(path);
    if ([...this.opened.values()].some((file) => file.name === name)) return "it is open already";
    return this.openFor(path, accessOf(letter));
  }

  openFor(path: string, access: Access): number | string {
    if (path.length > LONGEST_NAME) return REFUSALS.longName;
    const name = normaliseLocalPath(path);
    let descriptor = FIRST_DESCRIPTOR;
    while (this.opened.has(descriptor)) descriptor++;
    if (descriptor === DESCRIPTORS) return REFUSALS.tooManyOpen;

    const { writes } = access;
    if ((!writes || writes === "over") && !this.contents(name)) return REFUSALS.missing;
    const refusal = writes && this.put(name, (writes !== "afresh" && this.contents(name)) || new Uint8Array());
    if (refusal) return refusal;
    this.opened.set(descriptor, { ...access, name, position: 0 });
    return descriptor;
  }

  read(descriptor: number, count: number): Uint8Array | string {
    const file = this.opened.get(descriptor);
    if (!file?.reads) return REFUSALS.notReading;
    const bytes = this.contents(file.name)?.subarray(file.position, file.position + count) ?? new Uint8Array();
    this.opened.set(descriptor, { ...file, position: file.position + bytes.length });
    return bytes;
  }

  /** `copied` hears how many bytes had to be moved for a write that is not at the end. */
  write(descriptor: number, bytes: Uint8Array, copied?: (count: number) => void): number | string {
    const open = this.opened.get(descriptor);
    const file = open?.writes && this.written.get(open.name);
    if (!file) return REFUSALS.notWriting;
    const start = open.writes === "at end" ? file.size : open.position;
    const end = start + bytes.length;
    let total = Math.max(0, end - file.size);
    for (const { size } of this.written.values()) total += size;
    if (total > MOST_WRITTEN_BYTES) return REFUSALS.full;
    if (end > file.buffer.length || start < file.shared) {
      const own = new Uint8Array(end > file.buffer.length ? file.size + end : file.buffer.length);
      own.set(file.buffer.subarray(0, file.size));
      if (start !== file.size) copied?.(own.length);
      file.buffer = own;
      file.shared = 0;
    }
    file.buffer.set(bytes, start);
    file.size = Math.max(file.size, end);
    this.opened.set(descriptor, { ...open, position: end });
    return bytes.length;
  }

  /** As in RARS, only in a file that is being read. */
  seek(descriptor: number, offset: number, from: number): number | string {
    return this.opened.get(descriptor)?.reads ? this.moveTo(descriptor, offset, from) : REFUSALS.notReading;
  }

  /** `from` is 0 for the start, 1 for the present position and 2 for the end. */
  moveTo(descriptor: number, offset: number, from: number): number | string {
    const file = this.opened.get(descriptor);
    if (!file) return REFUSALS.notReading;
    const position = [0, file.position, this.contents(file.name)?.length ?? 0][from] + offset;
    if (!(position >= 0)) return "that is not a position in the file";
    this.opened.set(descriptor, { ...file, position });
    return position;
  }

  exists(path: string): boolean {
    return path.length <= LONGEST_NAME && this.contents(normaliseLocalPath(path)) !== undefined;
  }

  /** Of a path or a descriptor. Undefined if there is no such file. */
  sizeOf(file: string | number): number | undefined {
    const name = typeof file === "string" ? normaliseLocalPath(file) : this.opened.get(file)?.name;
    return name === undefined ? undefined : this.contents(name)?.length;
  }

  remove(path: string): 0 | string {
    const name = normaliseLocalPath(path);
    if (!this.exists(path)) return REFUSALS.missing;
    this.written.delete(name);
    if (this.contents(name)) this.removed.add(name);
    return 0;
  }

  rename(from: string, to: string): 0 | string {
    if (from.length > LONGEST_NAME || to.length > LONGEST_NAME) return REFUSALS.longName;
    const [name, newName] = [normaliseLocalPath(from), normaliseLocalPath(to)];
    const bytes = this.contents(name);
    if (!bytes) return REFUSALS.missing;
    return name === newName ? 0 : (this.put(newName, bytes) ?? this.remove(name));
  }

  /** Gives an open file a second descriptor, which then has a position of its own. It may be one of the console's. */
  copy(descriptor: number, to: number): number | string {
    const file = this.opened.get(descriptor);
    if (!file || to < 0 || to >= DESCRIPTORS) return REFUSALS.notReading;
    this.opened.set(to, file);
    return to;
  }

  isOpen(descriptor: number): boolean {
    return this.opened.has(descriptor);
  }

  atEnd(descriptor: number): boolean {
    const file = this.opened.get(descriptor);
    return file !== undefined && file.position >= (this.contents(file.name)?.length ?? 0);
  }

  close(descriptor: number): void {
    this.opened.delete(descriptor);
  }

  writtenFiles(): Map<string, Uint8Array> {
    return new Map(
      [...this.written].map(([name, { buffer, size }]) => [name, new Uint8Array(buffer.subarray(0, size))]),
    );
  }

  describe(): Record<string, string> {
    const line = ({ name, reads, writes, position }: OpenFile): string =>
      reads ? `${name}, reading${writes ? " and writing" : ""} at ${position}` : `${name}, writing`;
    return Object.fromEntries([...this.opened].map(([descriptor, file]) => [`file ${descriptor}`, line(file)]));
  }

  snapshot(): FileSystemState {
    for (const file of this.written.values()) file.shared = file.size;
    return {
      open: [...this.opened],
      removed: [...this.removed],
      written: [...this.written].map(([name, { buffer, size }]) => [name, buffer.subarray(0, size)]),
    };
  }

  restore({ open, written, removed }: FileSystemState): void {
    this.opened = new Map(open);
    this.written = new Map(written.map(([name, buffer]) => [name, sharing(buffer)]));
    this.removed = new Set(removed);
  }

  /** Makes these bytes the file's contents, or says why not. */
  private put(name: string, bytes: Uint8Array): string | undefined {
    if (/^(\/|\.\.(\/|$)|[a-z]:|$)/i.test(name)) return REFUSALS.outside;
    const old = this.written.get(name);
    if (!old && this.written.size === MOST_WRITTEN_FILES) return REFUSALS.tooManyWritten;
    // A file that is only opened again keeps the room that it has to grow in.
    if (old?.buffer.buffer !== bytes.buffer) this.written.set(name, sharing(bytes));
    return undefined;
  }

  private contents(name: string): Uint8Array | undefined {
    const written = this.written.get(name);
    if (written) return written.buffer.subarray(0, written.size);
    if (this.removed.has(name)) return undefined;
    if (!this.fromDisk.has(name)) {
      const content = this.disk.read(name);
      if (content !== undefined) this.fromDisk.set(name, bytesOf(content));
    }
    return this.fromDisk.get(name);
  }
}

/** Its buffer is full and shared, so the next write moves the file to a new one. */
function sharing(buffer: Uint8Array): WrittenFile {
  return { buffer, size: buffer.length, shared: buffer.length };
}
