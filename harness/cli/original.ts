// `--original`: fetches the game that a spec's program was modelled on, and keeps it for next time.
import { homedir } from "node:os";
import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { fetchFile, fileNameAt, hashOf } from "../program/fetch.ts";
import type { Spec } from "../spec/spec.ts";
import { readFile, writeAtomically } from "./io/disk.ts";
import { say } from "./io/terminal.ts";

/** The path of the original's file on this computer. */
export async function keptOriginal({ path, title, original }: Spec): Promise<string> {
  if (!original) throw new UsageError(`${path} names no original; --original needs a spec with an \`original\` entry`);
  const { credit, address, sha256 } = original;
  if (sha256 === undefined) {
    throw new UsageError(
      `The original of ${title} is a listing on a web page, not a file: ${address}\n` +
        "Copy the listing into a file, and give that file with --program.",
    );
  }
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const file = join(cache, "retrobench", "originals", sha256.slice(0, 16), fileNameAt(address));
  const kept = readFile(file);
  if (kept && hashOf(kept) === sha256) return file;

  say(`Fetching the original (${credit}) from ${address}`);
  const bytes = await fetchFile(original).catch((error: Error) => {
    throw new UsageError(`${error.message}\nIf you have a copy, give it with --program.`, { cause: error });
  });
  writeAtomically(file, bytes);
  say(`It is kept in ${file}`);
  return file;
}
