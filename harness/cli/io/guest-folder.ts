import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Machine } from "../../../cores/machine.ts";
import type { Files } from "../../../cores/support/files.ts";
import { UsageError } from "../../errors.ts";
import { ifPossible } from "../../if-possible.ts";
import { isFolder, readFile, writeAtomically } from "./disk.ts";
import { isWithin, nearestExisting, sharesRoot } from "./paths.ts";
import { say } from "./terminal.ts";

/** The one folder that a guest may read and write. Links that lead out of it are not followed. */
export class GuestFolder implements Files {
  private readonly root: string;

  constructor(folder: string) {
    if (!isFolder(folder)) throw new UsageError(`${folder} is not a folder`);
    this.root = realpathSync(folder);
  }

  read(path: string): Uint8Array | undefined {
    const inside = ifPossible(() => this.locate(path));
    return inside === undefined ? undefined : ifPossible(() => readFile(inside));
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
    const path = resolve(this.root, name);
    // A path to another drive or server is refused without a look at it.
    if (name.includes("\0") || !sharesRoot(this.root, path)) return undefined;
    const existing = nearestExisting(path);
    return existing !== undefined && isWithin(this.root, realpathSync(existing)) ? path : undefined;
  }
}

/** What a guest opens under a command: a file in `--dir`, or else one of `own`. Whoever left out `--dir` is told why not. */
export function guestFiles(folder: GuestFolder | undefined, own: Files, rule: string): Files {
  let said = false;
  return {
    read(name) {
      const content = folder?.read(name) ?? own.read(name);
      if (content !== undefined || folder || said) return content;
      say(`not opened: ${JSON.stringify(name)}; ${rule}`);
      said = true;
      return undefined;
    },
    list: own.list,
  };
}

/** Keeps what the guest wrote, and says what could not be kept. */
export function saveGuestFiles(machine: Machine, folder: GuestFolder | undefined): void {
  const written = machine.writtenFiles?.() ?? new Map<string, Uint8Array>();
  for (const name of folder ? folder.save(written) : written.keys()) {
    say(`not saved: ${JSON.stringify(name)}; a program's files are kept only inside --dir`);
  }
}
