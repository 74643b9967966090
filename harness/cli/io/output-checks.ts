/** What a command checks before it starts, so that neither a long run nor a file is lost to a slip in a name. */

import { accessSync, closeSync, constants, openSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "../../errors.ts";
import { CAUSES, causeOf, destinationOf, isFolder, statOf } from "./disk.ts";
import { nearestExisting, wouldBeOneFile } from "./paths.ts";

export interface Destination {
  /** Undefined if this output was not asked for. */
  path: string | undefined;
  isFolder?: boolean;
  /** Whether a read-only file is refused. Otherwise it is replaced, and stays read-only. */
  keepsReadOnly?: boolean;
}

/** Each can be written, and replaces neither an input nor another of them. */
export function checkOutputs(outputs: readonly Destination[], inputs: readonly string[] = []): void {
  const taken: string[] = [];
  for (const { path, isFolder, keepsReadOnly = false } of outputs) {
    if (path === undefined) continue;
    checkWritable(path, isFolder ? "folder" : "file", keepsReadOnly);
    refuseToReplace(path, inputs);
    if (isDevice(path)) continue;
    const destination = destinationOf(path);
    if (taken.some((each) => wouldBeOneFile(each, destination)))
      throw new UsageError(`cannot write two outputs to ${path}; give each a name of its own`);
    taken.push(destination);
  }
}

export function refuseToReplace(output: string, inputs: readonly string[]): void {
  const destination = destinationOf(output);
  const input = inputs.find((each) => destinationOf(each) === destination);
  if (input !== undefined)
    throw new UsageError(`cannot write ${output}: that would replace ${input}, which this command reads`);
}

/** Throws what `writeAtomically` would, as far as that can be known beforehand. It changes nothing. */
function checkWritable(path: string, kind: "file" | "folder", keepsReadOnly: boolean): void {
  const refuse = (cause: string): never => {
    throw new UsageError(`cannot write ${path}: ${cause}`);
  };
  if (path === "") throw new UsageError(`cannot write a ${kind} whose name is empty`);
  if (kind === "file" && (isFolder(path) || path.endsWith("/"))) refuse(CAUSES.EISDIR);
  const isWrittenInPlace = kind === "file" && isDevice(path);
  const folder = kind === "file" ? dirname(destinationOf(path)) : destinationOf(path);
  const nearest = nearestExisting(folder) ?? refuse("there is no such drive");
  if (!isWrittenInPlace && !isFolder(nearest)) refuse(CAUSES.ENOTDIR);
  try {
    accessSync(isWrittenInPlace ? path : nearest, constants.W_OK);
  } catch (error) {
    refuse(causeOf(error));
  }
  try {
    // Only opening a file shows that another program holds it.
    if (statOf(path)?.isFile()) closeSync(openSync(path, constants.O_WRONLY));
  } catch (error) {
    const isReadOnly = (error as NodeJS.ErrnoException).code === "EACCES";
    if (!isReadOnly || keepsReadOnly) refuse(causeOf(error));
  }
}

/** Or a pipe, or a terminal. */
function isDevice(path: string): boolean {
  return statOf(path)?.isFile() === false && !isFolder(path);
}
