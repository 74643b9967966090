import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { LIMITS } from "../../../cores/limits.ts";
import type { Machine } from "../../../cores/machine.ts";
import { baseName, type Content, type Files } from "../../../cores/support/files.ts";
import { UsageError } from "../../errors.ts";
import type { SpecHost } from "../../spec/spec.ts";
import { shippedSpecs } from "./package.ts";
import { say } from "./terminal.ts";

/** Files that other packages install, by the name that options may give them. */
const INSTALLED: ReadonlyMap<string, string> = new Map([["opense", "/usr/share/spectrum-roms/opense.rom"]]);

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  ENOENT: "there is no such folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  EEXIST: "a part of the path is not a folder",
  EROFS: "the disk is read-only",
};

export function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** Undefined unless it is a plain file: reading a device or a pipe might never end. */
export function readFile(path: string): Uint8Array | undefined {
  const stat = statOf(path);
  if (!stat?.isFile()) return undefined;
  if (stat.size > LIMITS.fileBytes) throw new UsageError(`${path} is over the limit of ${LIMITS.fileBytes >> 20} MB`);
  try {
    // A plain array, because a Buffer's `slice` does not copy.
    return new Uint8Array(readFileSync(path));
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/** Programs written on Windows or macOS name their includes in any letter case. */
function readInAnyCase(path: string): Uint8Array | undefined {
  const wanted = basename(path).toLowerCase();
  if (!wanted.includes(".")) return undefined;
  let names: string[];
  try {
    names = readdirSync(dirname(path)).filter((name) => name.toLowerCase() === wanted);
  } catch {
    return undefined;
  }
  return names.length === 1 ? readFile(join(dirname(path), names[0])) : undefined;
}

/** The user's disk. It remembers what was asked for, which is what has to be watched, or sent to the viewer. */
export class DiskHost implements SpecHost {
  readonly shipped = shippedSpecs();
  readonly asked = new Map<string, Uint8Array | undefined>();

  read(path: string): Uint8Array | undefined {
    if (!this.asked.has(path)) {
      const installed = INSTALLED.get(baseName(path));
      this.asked.set(path, readFile(path) ?? (installed ? readFile(installed) : readInAnyCase(path)));
    }
    return this.asked.get(path);
  }
}

/** A reader sees the old file or the new one, and never a part. */
export function writeAtomically(path: string, content: Content): void {
  const target = statOf(path)?.isFile() ? realpathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target).slice(0, 100)}.${process.pid}.tmp`);
  try {
    // Renaming over a device, such as /dev/stdout, would replace it.
    if (statOf(path) && !statOf(path)?.isFile()) {
      writeFileSync(path, content);
      return;
    }
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, content);
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new UsageError(`cannot write ${path}: ${causeOf(error)}`);
  }
}

/** The one folder that a guest may read and write. Links that lead out of it are not followed. */
export class GuestFolder implements Files {
  private readonly root: string;

  constructor(folder: string) {
    if (!isFolder(folder)) throw new UsageError(`${folder} is not a folder`);
    this.root = realpathSync(folder);
  }

  read(path: string): Uint8Array | undefined {
    try {
      const inside = this.locate(path);
      return inside === undefined ? undefined : readFile(inside);
    } catch {
      return undefined;
    }
  }

  /** Returns the names that were refused for being outside. */
  save(files: ReadonlyMap<string, Uint8Array>): string[] {
    const refused: string[] = [];
    for (const [name, content] of files) {
      const inside = this.locate(name);
      if (inside === undefined) refused.push(name);
      else writeAtomically(inside, content);
    }
    return refused;
  }

  private locate(name: string): string | undefined {
    if (name.includes("\0")) return undefined;
    const path = resolve(this.root, name);
    let existing = path;
    while (!existsSync(existing)) existing = dirname(existing);
    const way = relative(this.root, realpathSync(existing));
    return way.split(sep)[0] === ".." || isAbsolute(way) ? undefined : path;
  }
}

/** In the place of a `GuestFolder`. MARS would open the file, so whoever left out `--dir` is told. */
export function noFolder(): Files {
  let said = false;
  return {
    read(name) {
      if (!said) say(`not opened: ${JSON.stringify(name)}; a program can open files only inside --dir`);
      said = true;
      return undefined;
    },
  };
}

/** Keeps what the guest wrote, and says what could not be kept. */
export function saveGuestFiles(machine: Machine, folder: GuestFolder | undefined): void {
  const written = machine.writtenFiles?.() ?? new Map<string, Uint8Array>();
  for (const name of folder ? folder.save(written) : written.keys()) {
    say(`not saved: ${JSON.stringify(name)}; a program's files are kept only inside --dir`);
  }
}
