import { accessSync, constants, fstatSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { baseName } from "../../../cores/support/files.ts";
import { foldName } from "../../program/folder.ts";
import type { SpecHost } from "../../spec/spec.ts";
import { destinationOf, entriesOf, readFile, realPathOf, statOf } from "./disk.ts";
import { checkOutputs } from "./output-checks.ts";
import { shippedSpecs } from "./package.ts";
import { type Stamp, stampOf } from "./watch.ts";

/** Files that other packages install, by the name that options may give them. */
const INSTALLED: ReadonlyMap<string, string> = new Map([["opense", "/usr/share/spectrum-roms/opense.rom"]]);

/** A search of a folder for a program's data stops after this many names. */
const MOST_LISTED = 5000;

/** The path as the disk spells it. Programs written on Windows or macOS name their files in any letter case. */
function inAnyCase(path: string): string | undefined {
  if (statOf(path)) return path;
  const folder = dirname(path) === path ? undefined : inAnyCase(dirname(path));
  if (folder === undefined) return undefined;
  const same = entriesOf(folder).filter(({ name }) => foldName(name) === foldName(basename(path)));
  return same.length === 1 ? join(folder, same[0].name) : undefined;
}

function findFile(path: string): string | undefined {
  const found = statOf(path)?.isFile() ? path : (INSTALLED.get(baseName(path)) ?? inAnyCase(path));
  return found !== undefined && statOf(found)?.isFile() ? found : undefined;
}

/** The user's disk. It remembers what was asked for, which is what has to be watched, or sent to the viewer. */
export class DiskHost implements SpecHost {
  readonly shipped = shippedSpecs();
  readonly asked = new Map<string, Uint8Array | undefined>();
  /** Of each file, from just before it was read. */
  readonly stamps = new Map<string, Stamp>();
  private readonly outputs: readonly string[];

  /** `outputs` are the paths that the command writes to, where it was given them. They are not listed as a program's data. */
  constructor(outputs: readonly (string | undefined)[] = []) {
    this.outputs = outputs.flatMap((path) => path ?? []);
  }

  /** The files that have been read so far. */
  get inputs(): string[] {
    return [...this.asked].flatMap(([path, content]) => (content && findFile(path)) || []);
  }

  /** Call it when all has been read, and before anything is written. */
  checkOutputs(): void {
    checkOutputs(
      this.outputs.map((path) => ({ path })),
      this.inputs,
    );
  }

  read(path: string): Uint8Array | undefined {
    if (!this.asked.has(path)) {
      this.stamps.set(path, stampOf(path));
      const found = findFile(path);
      if (found !== undefined && found !== path) this.stamps.set(found, stampOf(found));
      this.asked.set(path, found === undefined ? undefined : readFile(found));
    }
    return this.asked.get(path);
  }

  realPath(path: string): string | undefined {
    const found = findFile(path);
    return found && realPathOf(found);
  }

  /** The nearest files come first. Links and hidden folders are not followed. */
  list(folder: string): Map<string, number> {
    const sizes = new Map<string, number>();
    const folders = [""];
    const outputs = this.outputs.map(destinationOf);
    const isOutput = (path: string): boolean =>
      outputs.some((each) => basename(each) === basename(path) && each === realPathOf(path));
    let listed = 0;
    for (const inner of folders) {
      for (const entry of entriesOf(folder + inner)) {
        if (++listed > MOST_LISTED) return sizes;
        const name = inner + entry.name;
        if (isOutput(folder + name)) continue;
        if (entry.isDirectory() && !entry.name.startsWith(".")) folders.push(`${name}/`);
        else if (entry.isFile() && isInput(folder + name)) sizes.set(name, Number(statOf(folder + name)?.size));
      }
    }
    return sizes;
  }
}

/** It can be read, and is not this command's own log, which would start a round of `--watch` with each line. */
function isInput(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    const { dev, ino } = statSync(path);
    return [fstatSync(1), fstatSync(2)].every((output) => !output.isFile() || output.dev !== dev || output.ino !== ino);
  } catch {
    return false;
  }
}
