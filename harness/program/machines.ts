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
const NUMBERS = /^\s*(?:\.(?:byte|word)\s+)?-?\d\w*\s*(?:,|$)/;
const DIRECTIVE = /^\s*(?:\w+:\s*)?\./;

export function backendOf(id: string): Backend {
  const backend = BACKENDS.find((each) => each.id === id);
  if (backend) return backend;
  throw new UsageError(
    `there is no machine "${id}"; ${didYouMean(id, MACHINE_IDS) ?? `use ${listOf(MACHINE_IDS, "or")}`}`,
  );
}

/** It belongs to a compiled program, and is never a program itself. */
export function isC(path: string): boolean {
  return [".c", ".cc", ".cpp"].includes(extensionOf(path));
}

/** An assembler may include a `.h` file too, so the name alone does not make it C. */
export function mayBeC(path: string): boolean {
  return isC(path) || [".h", ".hpp"].includes(extensionOf(path));
}

/** The machine that a file is for, by its content and its extension. Undefined when unsure. */
export function guessMachine(name: string, content: Content): string | undefined {
  const imageOf = typeof content === "string" ? undefined : BACKENDS.find((each) => each.recogniseImage?.(content));
  if (imageOf || isC(name)) return imageOf?.id;
  const extensions =
    typeof content !== "string" && isZip(content) ? zippedExtensions(name, content) : [extensionOf(name)];
  const owners = new Set(extensions.map(soleOwnerOf).filter(Boolean));
  if (owners.size !== 1) return recogniseMachine(content);
  const [owner] = owners;
  const lookalikes = BACKENDS.filter(
    (backend) => backend.looksLike === owner && backend.extensions.includes(extensionOf(name)),
  );
  const recognised = lookalikes.length > 0 ? recogniseMachine(content) : undefined;
  return lookalikes.some(({ id }) => id === recognised) ? recognised : owner;
}

/** The machine whose language a text is in. Undefined when unsure. */
export function recogniseMachine(content: Content): string | undefined {
  return machineOfLines(sampleOf(content));
}

/** The machine that a text reads like, if that is not the one that it was taken for. */
export function likelierMachine(content: Content, takenFor: string): string | undefined {
  const lines = sampleOf(content);
  const machine = machineOfLines(lines);
  // Lookalikes have the same directives, so only instructions tell them apart.
  const isAlike = machine === backendOf(takenFor).looksLike;
  const likelier = isAlike ? machineOfLines(lines.filter((line) => !DIRECTIVE.test(line))) : machine;
  return likelier === takenFor ? undefined : likelier;
}

/** A program may begin with thousands of lines of pictures or music, so a long one is sampled all the way through. */
function sampleOf(content: Content): string[] {
  if (looksBinary(content)) return [];
  const all = decodeText(content.slice(0, LIMITS.sourceBytes)).text.split("\n", LIMITS.sourceTokens);
  const lines = all.length > RECOGNISED_LINES ? all.filter((line) => !NUMBERS.test(line)) : all;
  const stride = Math.ceil(lines.length / RECOGNISED_LINES);
  return lines
    .filter((_, index) => index % stride === 0 || index < RECOGNISED_LINES / 4)
    .map((line) => line.slice(0, 200));
}

function machineOfLines(lines: readonly string[]): string | undefined {
  const found = BACKENDS.map((backend) => ({ backend, score: backend.recognise(lines) })).filter(({ score }) => score);
  const [best, second] = found
    .filter(({ backend }) => !found.some((other) => other.backend.looksLike === backend.id))
    .sort((a, b) => b.score - a.score);
  return best && best.score > 2 * (second?.score ?? 0) ? best.backend.id : undefined;
}

function soleOwnerOf(extension: string): string | undefined {
  const claimants = BACKENDS.filter(({ extensions }) => extensions.includes(extension));
  const owners = claimants.filter(({ looksLike }) => !claimants.some(({ id }) => id === looksLike));
  return owners.length === 1 ? owners[0].id : undefined;
}

function zippedExtensions(name: string, bytes: Uint8Array): string[] {
  try {
    return zippedPaths(bytes).map(extensionOf);
  } catch (error) {
    throw error instanceof ZipError ? new UsageError(`${name}: ${error.message}`) : error;
  }
}
