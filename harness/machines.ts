import type { Backend } from "../cores/backend.ts";
import { type Content, extensionOf } from "../cores/files.ts";
import { BACKENDS } from "../cores/registry.ts";
import { didYouMean, listOf } from "../cores/suggest.ts";
import { decodeText, looksBinary } from "../cores/text.ts";
import { isZip, unzip, ZipError } from "../cores/zip.ts";
import { UsageError } from "./errors.ts";

export const MACHINE_IDS: readonly string[] = BACKENDS.map(({ id }) => id);

const RECOGNISED_LINES = 2000;

export function backendOf(id: string): Backend {
  const backend = BACKENDS.find((each) => each.id === id);
  if (backend) return backend;
  throw new UsageError(
    `there is no machine "${id}"; ${didYouMean(id, MACHINE_IDS) ?? `use ${listOf(MACHINE_IDS, "or")}`}`,
  );
}

/** The machine that a file is for, by its extension or else its content. Undefined when unsure. */
export function guessMachine(name: string, content: Content): string | undefined {
  const extensions = typeof content !== "string" && isZip(content) ? zippedExtensions(content) : [extensionOf(name)];
  const claimants = BACKENDS.filter((backend) => extensions.some((each) => backend.extensions.includes(each)));
  if (claimants.length === 1) return claimants[0].id;
  if (looksBinary(content)) return undefined;

  const lines = decodeText(content)
    .text.split("\n", RECOGNISED_LINES)
    .map((line) => line.slice(0, 200));
  const [best, second] = BACKENDS.map((backend) => ({ id: backend.id, score: backend.recognise(lines) })).sort(
    (a, b) => b.score - a.score,
  );
  return best.score > 2 * second.score ? best.id : undefined;
}

function zippedExtensions(bytes: Uint8Array): string[] {
  const extensions: string[] = [];
  try {
    unzip(bytes, (path) => extensions.push(extensionOf(path)) < 0);
  } catch (error) {
    throw error instanceof ZipError ? new UsageError(error.message) : error;
  }
  return extensions;
}
