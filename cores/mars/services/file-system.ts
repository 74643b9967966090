import { bytesOf, type Files, normalisePath } from "../../support/files.ts";

/** As in MARS, counting the console's three. */
const DESCRIPTORS = 32;
const FIRST_DESCRIPTOR = 3;
const MOST_WRITTEN_FILES = 256;
const MOST_WRITTEN_BYTES = 16 * 1024 * 1024;
const LONGEST_NAME = 1024;
export const Mode = { READ: 0, WRITE: 1, APPEND: 9 } as const;

interface OpenFile {
  readonly name: string;
  readonly writing: boolean;
  readonly position: number;
}

/** A file only ever grows, so snapshots can share the front of its buffer. */
interface WrittenFile {
  buffer: Uint8Array;
  size: number;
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

  open(path: string, mode: number): number | string {
    if (path.length > LONGEST_NAME) return "the name is too long";
    const name = normalisePath(path);
    if (mode !== Mode.READ && mode !== Mode.WRITE && mode !== Mode.APPEND) return `mode ${mode} is not 0, 1 or 9`;
    if ([...this.opened.values()].some((file) => file.name === name)) return "it is open already";
    let descriptor = FIRST_DESCRIPTOR;
    while (this.opened.has(descriptor)) descriptor++;
    if (descriptor === DESCRIPTORS) return "too many files are open";

    if (mode === Mode.READ) {
      if (!this.contents(name)) return "the program was given no such file";
    } else {
      if (/^(\/|\.\.(\/|$)|[a-z]:|$)/i.test(name)) return "only files inside the program's folder can be written";
      if (!this.written.has(name) && this.written.size === MOST_WRITTEN_FILES) return "too many files were written";
      const buffer = (mode === Mode.APPEND && this.contents(name)) || new Uint8Array();
      this.written.set(name, { buffer, size: buffer.length });
    }
    this.opened.set(descriptor, { name, writing: mode !== Mode.READ, position: 0 });
    return descriptor;
  }

  read(descriptor: number, count: number): Uint8Array | string {
    const file = this.opened.get(descriptor);
    if (!file || file.writing) return "it is not open for reading";
    const bytes = this.contents(file.name)?.subarray(file.position, file.position + count) ?? new Uint8Array();
    this.opened.set(descriptor, { ...file, position: file.position + bytes.length });
    return bytes;
  }

  write(descriptor: number, bytes: Uint8Array): number | string {
    const open = this.opened.get(descriptor);
    const file = open?.writing && this.written.get(open.name);
    if (!file) return "it is not open for writing";
    let total = bytes.length;
    for (const { size } of this.written.values()) total += size;
    if (total > MOST_WRITTEN_BYTES) return `a program may write ${MOST_WRITTEN_BYTES >> 20} MB in all`;
    if (file.size + bytes.length > file.buffer.length) {
      const larger = new Uint8Array(2 * file.size + bytes.length);
      larger.set(file.buffer.subarray(0, file.size));
      file.buffer = larger;
    }
    file.buffer.set(bytes, file.size);
    file.size += bytes.length;
    return bytes.length;
  }

  /** `from` is 0 for the start, 1 for the present position and 2 for the end. */
  seek(descriptor: number, offset: number, from: number): number | string {
    const file = this.opened.get(descriptor);
    if (!file || file.writing) return "it is not open for reading";
    const position = [0, file.position, this.contents(file.name)?.length ?? 0][from] + offset;
    if (!(position >= 0)) return "that is no position in the file";
    this.opened.set(descriptor, { ...file, position });
    return position;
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
    const line = ({ name, writing, position }: OpenFile): string =>
      writing ? `${name}, writing` : `${name}, reading at ${position}`;
    return Object.fromEntries([...this.opened].map(([descriptor, file]) => [`file ${descriptor}`, line(file)]));
  }

  snapshot(): FileSystemState {
    return {
      open: [...this.opened],
      written: [...this.written].map(([name, { buffer, size }]) => [name, buffer.subarray(0, size)]),
    };
  }

  /** A restored buffer is full, so the next write moves the file to a new one. */
  restore({ open, written }: FileSystemState): void {
    this.opened = new Map(open);
    this.written = new Map(written.map(([name, buffer]) => [name, { buffer, size: buffer.length }]));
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
