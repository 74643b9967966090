import type { Backend } from "../../cores/backend.ts";
import { LIMITS } from "../../cores/limits.ts";
import { BACKENDS, MACHINE_IDS } from "../../cores/registry.ts";
import { type Content, extensionOf } from "../../cores/support/files.ts";
import { didYouMean, listOf } from "../../cores/support/suggest.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { isZip, ZipError, zippedPaths } from "../../cores/support/zip.ts";
import { UsageError } from "../errors.ts";

export { MACHINE_IDS };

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
  const extensions =
    typeof content !== "string" && isZip(content) ? zippedExtensions(name, content) : [extensionOf(name)];
  const owners = new Set(extensions.map(soleOwnerOf).filter(Boolean));
  return owners.size === 1 ? [...owners][0] : recogniseMachine(content);
}

/** The machine whose language a text is in. Undefined when unsure. */
export function recogniseMachine(content: Content): string | undefined {
  if (looksBinary(content)) return undefined;
  const all = decodeText(content.slice(0, LIMITS.sourceBytes)).text.split("\n", LIMITS.sourceTokens);
  // A program may begin with thousands of lines of pictures or music, so a long one is sampled all the way through.
  const stride = Math.ceil(all.length / RECOGNISED_LINES);
  const lines = all
    .filter((_, index) => index % stride === 0 || index < RECOGNISED_LINES / 4)
    .map((line) => line.slice(0, 200));
  const [best, second] = BACKENDS.map((backend) => ({ id: backend.id, score: backend.recognise(lines) })).sort(
    (a, b) => b.score - a.score,
  );
  return best.score > 2 * second.score ? best.id : undefined;
}

function soleOwnerOf(extension: string): string | undefined {
  const claimants = BACKENDS.filter(({ extensions }) => extensions.includes(extension));
  return claimants.length === 1 ? claimants[0].id : undefined;
}

function zippedExtensions(name: string, bytes: Uint8Array): string[] {
  try {
    return zippedPaths(bytes).map(extensionOf);
  } catch (error) {
    throw error instanceof ZipError ? new UsageError(`${name}: ${error.message}`) : error;
  }
}
