import { bytesOf, type Files, normalisePath } from "../../support/files.ts";

/** As in MARS, counting the console's three. */
const DESCRIPTORS = 32;
const FIRST_DESCRIPTOR = 3;
const MOST_WRITTEN_FILES = 256;
const MOST_WRITTEN_BYTES = 16 * 1024 * 1024;
const LONGEST_NAME = 1024;
export const Mode = { READ: 0, WRITE: 1, APPEND: 9 } as const;

/** What a descriptor may do with its file. */
export interface Access {
  readonly reads?: boolean;
  /** A file opened for "over" must exist and keeps its bytes. One for "afresh" starts empty. */
  readonly writes?: "over" | "afresh" | "at end";
}

const MODE_ACCESS: Readonly<Record<number, Access | undefined>> = {
  [Mode.READ]: { reads: true },
  [Mode.WRITE]: { writes: "afresh" },
  [Mode.APPEND]: { writes: "at end" },
};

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
}

/** The guest's files. It reads the disk that it was given, and what it writes stays here. A string says what failed. */
export class FileSystem {
  private readonly disk: Files;
  private readonly fromDisk = new Map<string, Uint8Array>();
  private opened = new Map<number, OpenFile>();
  private written = new Map<string, WrittenFile>();

  constructor(disk: Files) {
    this.disk = disk;
  }

  /** As in MARS, which opens no file twice. */
  open(path: string, mode: number): number | string {
    const access = MODE_ACCESS[mode];
    if (!access) return `mode ${mode} is not 0, 1 or 9`;
    const name = path.length > LONGEST_NAME ? undefined : normalisePath(path);
    if ([...this.opened.values()].some((file) => file.name === name)) return "it is open already";
    return this.openFor(path, access);
  }

  openFor(path: string, access: Access): number | string {
    if (path.length > LONGEST_NAME) return "the name is too long";
    const name = normalisePath(path);
    let descriptor = FIRST_DESCRIPTOR;
    while (this.opened.has(descriptor)) descriptor++;
    if (descriptor === DESCRIPTORS) return "too many files are open";

    const { writes } = access;
    if ((!writes || writes === "over") && !this.contents(name)) return "the program was given no such file";
    if (writes) {
      if (/^(\/|\.\.(\/|$)|[a-z]:|$)/i.test(name)) return "only files inside the program's folder can be written";
      if (!this.written.has(name) && this.written.size === MOST_WRITTEN_FILES) return "too many files were written";
      if (writes === "afresh") this.written.set(name, sharing(new Uint8Array()));
      else if (!this.written.has(name)) this.written.set(name, sharing(this.contents(name) ?? new Uint8Array()));
    }
    this.opened.set(descriptor, { ...access, name, position: 0 });
    return descriptor;
  }

  read(descriptor: number, count: number): Uint8Array | string {
    const file = this.opened.get(descriptor);
    if (!file?.reads) return "it is not open for reading";
    const bytes = this.contents(file.name)?.subarray(file.position, file.position + count) ?? new Uint8Array();
    this.opened.set(descriptor, { ...file, position: file.position + bytes.length });
    return bytes;
  }

  write(descriptor: number, bytes: Uint8Array): number | string {
    const open = this.opened.get(descriptor);
    const file = open?.writes && this.written.get(open.name);
    if (!file) return "it is not open for writing";
    const start = open.writes === "at end" ? file.size : open.position;
    const end = start + bytes.length;
    let total = Math.max(0, end - file.size);
    for (const { size } of this.written.values()) total += size;
    if (total > MOST_WRITTEN_BYTES) return `a program may write ${MOST_WRITTEN_BYTES >> 20} MB in all`;
    if (end > file.buffer.length || start < file.shared) {
      const own = new Uint8Array(end > file.buffer.length ? file.size + end : file.buffer.length);
      own.set(file.buffer.subarray(0, file.size));
      file.buffer = own;
      file.shared = 0;
    }
    file.buffer.set(bytes, start);
    file.size = Math.max(file.size, end);
    this.opened.set(descriptor, { ...open, position: end });
    return bytes.length;
  }

  /** `from` is 0 for the start, 1 for the present position and 2 for the end. */
  seek(descriptor: number, offset: number, from: number): number | string {
    const file = this.opened.get(descriptor);
    if (!file?.reads) return "it is not open for reading";
    const position = [0, file.position, this.contents(file.name)?.length ?? 0][from] + offset;
    if (!(position >= 0)) return "that is no position in the file";
    this.opened.set(descriptor, { ...file, position });
    return position;
  }

  exists(path: string): boolean {
    return path.length <= LONGEST_NAME && this.contents(normalisePath(path)) !== undefined;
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
      written: [...this.written].map(([name, { buffer, size }]) => [name, buffer.subarray(0, size)]),
    };
  }

  restore({ open, written }: FileSystemState): void {
    this.opened = new Map(open);
    this.written = new Map(written.map(([name, buffer]) => [name, sharing(buffer)]));
  }

  private contents(name: string): Uint8Array | undefined {
    const written = this.written.get(name);
    if (written) return written.buffer.subarray(0, written.size);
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
