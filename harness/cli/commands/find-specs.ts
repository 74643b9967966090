import { join } from "node:path";
import { normalisePath } from "../../../cores/support/files.ts";
import { decodeText } from "../../../cores/support/text.ts";
import { UsageError } from "../../errors.ts";
import { isSpecPath } from "../../program/file-set.ts";
import { entriesOf, isFolder, readFile } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { type Stamp, stampOf } from "../io/watch.ts";
import { locate } from "../target.ts";

export interface FoundSpecs {
  paths: string[];
  /** The folders and YAML files that were looked into. A change to one may bring a spec, or take one away. */
  searched: Stamp[];
}

/** The specs that the names of files, folders and shipped specs stand for. No names stand for all that are shipped. */
export function findSpecs(names: readonly string[]): FoundSpecs {
  const host = new DiskHost();
  const searched: Stamp[] = [];
  const paths = names.length > 0 ? names.flatMap((name) => specsNamed(name, host, searched)) : host.shipped.values();
  return { paths: [...new Set(paths)], searched };
}

function specsNamed(name: string, host: DiskHost, searched: Stamp[]): string[] {
  if (isFolder(name)) {
    const found = specsUnder(name, searched);
    if (found.length > 0) return found;
    if (!host.shipped.has(name)) throw new UsageError(`there are no specs in ${name}`);
  }
  const path = locate(name, host);
  if (isSpecPath(path)) return [path];
  throw new UsageError(`${name} is not a spec; to test a program, name a spec and add --program ${name}`);
}

function specsUnder(folder: string, searched: Stamp[]): string[] {
  searched.push(stampOf(folder));
  const entries = entriesOf(folder).sort((a, b) => a.name.localeCompare(b.name));
  return entries.flatMap((entry) => {
    const path = normalisePath(join(folder, entry.name));
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    if (entry.isDirectory()) return specsUnder(path, searched);
    if (!isSpecPath(path)) return [];
    searched.push(stampOf(path));
    return hasSpecKey(decodeText(readFile(path) ?? "").text) ? [path] : [];
  });
}

/** A folder has other YAML too, so a spec is told by a key at its top level that only specs have. */
function hasSpecKey(yaml: string): boolean {
  const key = `["']?(machine|scenarios|program|extends)["']? *:`;
  const indent = /^( *)[^\s#-]/m.exec(yaml)?.[1] ?? "";
  return new RegExp(/^\s*\{/.test(yaml) ? key : `^${indent}${key}`, "m").test(yaml);
}
