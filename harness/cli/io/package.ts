import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { normalisePath } from "../../../cores/support/files.ts";

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

/** Where Retrobench itself is installed. */
const PACKAGE_ROOT = findRoot(dirname(fileURLToPath(import.meta.url)));
/** Where the built command is. */
export const BUILD_FOLDER = join(PACKAGE_ROOT, "dist", "command");

export function packageVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")).version;
}

/** Paths by name. */
export function shippedSpecs(subfolder = ""): Map<string, string> {
  const folder = join(PACKAGE_ROOT, "specs", subfolder);
  const files = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
  return new Map(files.sort().map((name) => [name.slice(0, -".yaml".length), normalisePath(join(folder, name))]));
}
